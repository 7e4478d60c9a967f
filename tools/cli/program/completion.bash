# shellcheck shell=bash
# Completion of ogive for bash 4 or later, as `ogive completion bash` prints it.

# For the words of a command so far, sets `next` to the words that may follow, or else sets `arguments`, and adds to
# `flags`. A flag with a value is written --name=VALUE.
_ogive_look_up() {
  next='' arguments=()
  flags=(@FLAGS@)
  case $1 in
@COMMANDS@
  esac
}

# Sets `words` to the words up to the cursor. Bash has split them at = and : too.
_ogive_read_words() {
  local line=${COMP_LINE:0:COMP_POINT} index blanks piece
  for ((index = 0; index <= COMP_CWORD; index++)); do
    blanks=${line%%[![:space:]]*}
    line=${line#"$blanks"}
    piece=${line:0:${#COMP_WORDS[index]}}
    line=${line#"$piece"}
    if [[ -n $blanks ]] || ((index == 0)); then
      words+=("$piece")
    else
      words[${#words[@]} - 1]+=$piece
    fi
  done
}

# Sets `value` to what the flag takes; to nothing for a switch.
_ogive_value_of() {
  local flag
  value=''
  for flag in "${flags[@]}"; do
    [[ $flag != "$1="* ]] || value=${flag#*=}
  done
}

_ogive_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_ogive() {
  local next command='' value='' word given=0
  local -a words=() flags arguments
  COMPREPLY=()
  _ogive_read_words
  _ogive_look_up ''
  for word in "${words[@]:1:${#words[@]}-2}"; do
    if [[ -n $value ]]; then
      value=''
    elif [[ $word == -* ]]; then
      _ogive_value_of "$word"
    elif [[ -z $next ]]; then
      given=$((given + 1))
    elif [[ $command$word != help ]]; then
      command+=${command:+ }$word
      _ogive_look_up "$command"
    fi
  done

  local current=${words[${#words[@]} - 1]}
  if [[ -z $value && $current == --*=* ]]; then
    _ogive_value_of "${current%%=*}"
    current=${current#*=}
  elif [[ -z $value && $current != -* ]]; then
    value=${arguments[given]-}
    [[ ${arguments[*]-} != *... ]] || value=${value:-${arguments[${#arguments[@]} - 1]}}
  fi

  if [[ $value == *FILE* ]]; then
    compopt -o default  # Readline's own completion of file names, which quotes them.
  elif [[ $value == *'|'* ]]; then
    _ogive_offer "${value//|/ }" "$current"
  elif [[ -z $value && -n $next && $current != -* ]]; then
    _ogive_offer "$next" "$current"
  elif [[ -z $value ]]; then
    _ogive_offer "${flags[*]%%=*}" "$current"
  fi
}

complete -F _ogive ogive
