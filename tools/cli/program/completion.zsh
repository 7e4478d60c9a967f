#compdef ogive
# Completion of ogive for zsh, as `ogive completion zsh` prints it. Save it as _ogive in a folder of $fpath, or source
# it after compinit.

# For the words of a command so far, sets `next_words` to the words that may follow, and `specs` for _arguments.
_ogive_look_up() {
  next_words=()
  specs=(@FLAGS@)
  case $1 in
@COMMANDS@
  esac
}

_ogive() {
  local command='' word
  local -a next_words specs
  local -i index=2
  _ogive_look_up ''
  # The command's own words are taken out of the line, so that _arguments sees only flags and arguments.
  while (( index < CURRENT && $#next_words )); do
    word=$words[index]
    if [[ $word == -* ]]; then
      (( index += ${specs[(I)${(b)word}=*]} ? 2 : 1 ))
    else
      [[ $command$word == help ]] || command+=${command:+ }$word
      _ogive_look_up "$command"
      words[index]=()
      (( CURRENT-- ))
    fi
  done
  (( $#next_words )) && specs+=(':command: _describe command next_words')
  _arguments -S : $specs
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _ogive "$@"
else
  compdef _ogive ogive
fi
