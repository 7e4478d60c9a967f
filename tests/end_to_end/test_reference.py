"""The help, docs/reference, the man page and the completion scripts agree, and work in man, bash and zsh."""

import re
import shlex
import shutil
import subprocess

import pytest

from harness import BINARY, ROOT
from program import Ogive
from help_text import all_commands, common_flags
from serving import SPEC
from terminal import Terminal
from write_reference import FOLDER, reference_pages


@pytest.fixture(scope="module")
def commands():
    """Every command that --help lists, with what its own --help says."""
    found = all_commands()
    by_name = {command.name: command for command in found}
    assert len(by_name) == len(found) > 50
    return by_name


@pytest.fixture(scope="module")
def flags(commands):
    """The long flags that each command takes."""
    common = common_flags()
    return {name: set(re.findall(r"--[\w-]+", " ".join(command.flags | common))) for name, command in commands.items()}


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def test_the_generated_pages_are_up_to_date(commands):
    written = {page.name: page.read_text(encoding="utf-8") for page in FOLDER.iterdir()}
    pages = reference_pages(list(commands.values()), SPEC)
    stale = [name for name in pages | written if pages.get(name) != written.get(name)]
    assert not stale, "run tools/write_reference.py"


def test_every_example_is_a_valid_use_of_its_command(ogive, commands):
    for name, command in commands.items():
        example = re.split(" [|>] ", command.example)[0]
        assert f"{example} ".startswith(f"ogive {name} ")
        # Parsing comes first and ends in status 2 too, so only a line that parses gets as far as this complaint.
        assert '--threads is "0"' in ogive.error(*shlex.split(example)[1:], "--threads", "0", status=2), example


@pytest.mark.parametrize("words", ["manual", "completion bash", "completion zsh"])
def test_the_output_depends_on_neither_terminal_nor_database(ogive, words):
    ogive.database.write_text("not a database")
    text = ogive.text(*words.split())
    assert text.isascii()
    assert ogive.json(*words.split()) == {"content": text}
    with Terminal([BINARY, *words.split()], ogive.folder, {"TERM": "xterm"}, columns=45) as terminal:
        assert terminal.read() == text
    assert [(path, path.read_text()) for path in ogive.folder.iterdir()] == [(ogive.database, "not a database")]


@pytest.mark.parametrize("width", ["60n", "78n"])
def test_groff_has_no_warning_for_the_man_page(ogive, width):
    need("groff")
    result = subprocess.run(["groff", "-man", "-ww", "-z", "-Tutf8", f"-rLL={width}"], input=ogive.text("manual"),
                            capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_man_page_has_every_command_flag_example_and_variable(ogive, commands, flags):
    need("groff")
    page = subprocess.run(["groff", "-man", "-Tascii", "-P-cbou", "-rLL=400n"], input=ogive.text("manual"),
                          capture_output=True, text=True, check=True).stdout
    parts = dict(re.findall(r"^([A-Z][A-Z ]+)\n((?: .*\n|\n)+)", page, re.MULTILINE))
    assert list(parts) == ["NAME", "SYNOPSIS", "DESCRIPTION", "OPTIONS", "COMMANDS", "ENVIRONMENT", "EXIT STATUS",
                           "FILES", "SEE ALSO"]
    entries = re.findall(r"^ +ogive (.*?)Example: (.*?)$", parts["COMMANDS"], re.MULTILINE | re.DOTALL)
    for (name, command), (entry, example) in zip(commands.items(), entries, strict=True):
        assert entry.startswith(name) and example == command.example
        assert set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", entry + parts["OPTIONS"], re.MULTILINE)) == flags[name]

    sources = [path for folder in ("irt", "data", "analytics", "engine", "tools")
               for path in (ROOT / folder).rglob("*.[ch]pp")]
    variables = {name for path in sources for name in re.findall(r'getenv\("(\w+)"', path.read_text())}
    assert "OGIVE_DB" in variables
    assert variables <= set(re.findall(r"\w+", parts["ENVIRONMENT"]))


# Ctrl-T prints the line as it stands, and clears it. Ctrl-O lists the candidates.
BASH = r"""
source <(ogive completion bash)
show_line() { printf '<<%s>>\n' "$READLINE_LINE"; READLINE_LINE=; }
bind -x '"\C-t": show_line'
bind '"\C-o": possible-completions'
bind 'set completion-query-items 0'
bind 'set completion-display-width 0'
"""
ZSH = r"""
autoload -U compinit && compinit -u -D
show_line() { print -r -- "<<$BUFFER>>"; BUFFER= }
zle -N show_line
bindkey -e '^T' show_line '^O' list-choices
LISTMAX=1000
zstyle ':completion:*' list-grouped false
unsetopt always_last_prompt
"""
SHELLS = {"bash": BASH, "zsh from fpath": "fpath=(~ $fpath)" + ZSH, "zsh sourced": ZSH + "source ~/_ogive"}


class Shell:
    def __init__(self, terminal):
        self.terminal = terminal

    def press(self, keys):
        self.terminal.type(keys + "\x14")
        return self.terminal.read(until=">>")

    def completed(self, line):
        return re.search("<<(.*)>>", self.press(line + "\t"))[1]

    def offered(self, line):
        """The first word on each line of the listing."""
        listing = re.sub(r"\x1b\[[?\d;]*\w|\r", "", self.press(line + "\x0f"))
        return set(re.findall(r"^([a-z-][\w-]*)(?: +-- .*)?$", listing, re.MULTILINE))


@pytest.fixture(scope="module", params=SHELLS)
def shell(request, tmp_path_factory):
    program = request.param.split()[0]
    need(program)
    home, folder = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("files")
    (home / "ogive").symlink_to(BINARY)
    (home / "_ogive").write_text(Ogive(home).text("completion", "zsh"))
    (home / "start").write_text(SHELLS[request.param] + "\nPS1='$ '; echo 'set up'\n")
    for name in ("my bank.csv", "log.csv"):
        (folder / name).touch()
    environment = {"HOME": str(home), "PATH": f"{home}:/usr/bin:/bin", "TERM": "xterm", "INPUTRC": "/dev/null"}
    command = [shutil.which(program), "--norc" if program == "bash" else "-f", "-i"]
    with Terminal(command, folder, environment, columns=200) as terminal:
        terminal.type("source ~/start\n")
        terminal.read(until="set up\r\n")
        terminal.type("\n")
        terminal.read(until="$ ")
        yield Shell(terminal)


@pytest.mark.parametrize("typed, added", [
    ("ogive read", "iness "),
    ("ogive session sta", "rt "),
    ("ogive help session sta", "rt "),
    ("ogive --db status --json session --exam=a:b sta", "rt "),
    ("ogive --exam 'a b' --seed=1 item set", "-key "),
    ("ogive --js", "on "),
    ("ogive session start --learner ada --js", "on "),
    ("ogive session start --shuf", "fle-options "),
    ("ogive status --shuf", ""),
    ("ogive calibrate --model ra", "sch "),
    ("ogive calibrate --model=ra", "sch "),
    ("ogive exam --mode=mock --select me", "pv "),
    ("ogive --db my", r"\ bank.csv "),
    ("ogive status --db=my", r"\ bank.csv "),
    ("ogive report bank -o lo", "g.csv "),
    (r"ogive import questions log.csv --dry-run my\ b", "ank.csv "),
    ('ogive import questions "my b', 'ank.csv" '),
    ("ogive score --method eap log.csv lo", "g.csv "),
    ("ogive score log.csv log.csv lo", ""),
    ("ogive exam --learner lo", ""),
    ("ogive session show lo", ""),
])
def test_tab_completes(shell, typed, added):
    assert shell.completed(typed) == typed + added


def test_every_command_and_flag_is_offered(shell, commands, flags):
    first_words = {name.split()[0] for name in commands}
    assert shell.offered("ogive ") == first_words
    for word in first_words - set(commands):
        assert shell.offered(f"ogive {word} ") == {name.split()[1] for name in commands if name.startswith(word + " ")}
    for name, command in commands.items():
        assert shell.offered(f"ogive {name} --") == flags[name]
