"""The libraries serve every front end, so their messages name no flag, command or route."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
# "var(--ink)" and "--ink:" are CSS.
FRONT_END_WORDS = re.compile(r"(?<!var\()(?<![\w!-])--[a-z][a-z-]*(?![a-z:-])|(`|<code>|\\\")ogive [a-z]|/v1/")


def front_end_words(source):
    literals = (found.group() for found in COMMENT_OR_LITERAL.finditer(source) if not found.group().startswith("//"))
    return [literal for literal in literals if FRONT_END_WORDS.search(literal)]


@pytest.mark.parametrize("library", ["irt", "data", "analytics", "engine"])
def test_no_message_of_a_library_names_a_flag_or_a_command(library):
    sources = sorted((ROOT / library).rglob("*.?pp"))
    assert sources
    assert [(path.name, words) for path in sources for words in front_end_words(path.read_text())] == []


def test_nothing_that_reaches_a_page_or_the_api_names_a_flag_or_a_command():
    tools = ROOT / "tools"
    sources = [path for folder in ("operations", "json", "server", "web") for path in (tools / folder).rglob("*")
               if path.suffix in (".cpp", ".hpp", ".js", ".json", ".html")]
    sources.remove(tools / "server/http/listener.cpp")  # It speaks to whoever starts the server.
    assert len(sources) > 100
    # A CSS property follows a quote or "(".
    named = re.compile(r"""(?<![\w!("'`-])--[a-z][a-z-]+(?!\w)|[`“]ogive [a-z]+[ `”]""")
    assert [(path.name, line) for path in sources for line in path.read_text().splitlines()
            if named.search(line) and not line.lstrip().startswith(("//", "*", "/*"))] == []

    # Routes and parameters belong in a refusal's `hint`, which no page shows.
    advice, _, hints = (tools / "server/advice.cpp").read_text().partition("http_hint")
    assert re.search(r"/v1/|\w=\w", hints) and not re.search(r"/v1/|\w=\w", advice)


def test_the_search_finds_flags_and_commands_in_literals_alone():
    for source in ['f("add --dry-run.");', 'f("Run `ogive audit`");', 'f(R"(<code>ogive item retire</code>)");']:
        assert front_end_words(source)
    for source in ['--count; f("an ogive database");', '// "--dry-run"', 'f("fill: var(--ink)");']:
        assert not front_end_words(source)
