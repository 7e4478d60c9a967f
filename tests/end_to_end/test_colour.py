"""Colour goes to terminals alone, changes nothing else, and is never at the command of imported text."""

import re

import pytest

from terminal import Terminal

BOLD, GREEN, YELLOW, RED, PLAIN = (f"\x1b[{code}m" for code in ("1", "1;32", "1;33", "1;31", "0"))
STYLE = re.compile(r"\x1b\[[\d;]*m")
BANK = "id,question,A,B,key\n" + "".join(f"q{n},What is {n} + {n}?,{2 * n},{2 * n + 1},A\n" for n in range(40))


def on_terminal(ogive, *words, streams=("stdout", "stderr"), keys="", **environment):
    """What the terminal shows, and what went to the stream that is a pipe."""
    with Terminal([ogive.binary, *words], ogive.folder, {"TERM": "xterm", **environment}, 101, streams) as terminal:
        terminal.type(keys)
        return terminal.read(), b"".join(filter(None, terminal.process.communicate())).decode()


@pytest.fixture
def stocked(ogive):
    answers = "".join(f"{learner},q{n},{correct}\n" for learner, correct in (("ada", 1), ("李四", 0)) for n in range(40))
    ogive.text("import", "questions", ogive.write("q.csv", BANK))
    ogive.text("import", "parameters", ogive.write("p.csv", "item,a,b\n" + "".join(f"q{n},1,0\n" for n in range(40))))
    ogive.text("import", "responses", ogive.write("r.csv", "learner,item,correct\n" + answers))
    ogive.text("import", "votes", ogive.write("v.csv", "item,answer,votes\nq1,A,2\nq1,B,90\n"))
    return ogive


@pytest.mark.parametrize("words, styled", [
    ("--help", f"{BOLD}Run exams:{PLAIN}"),
    ("items", f"{BOLD}Difficulty{PLAIN}"),
    ("readiness --learner ada", f"ada: {GREEN}Ready{PLAIN}"),
    ("readiness --all", f"李四     {RED}Not yet{PLAIN}"),
    ("audit", f"{RED}[high]{PLAIN} q1"),
])
def test_a_terminal_gets_the_text_of_a_pipe_with_colour_added(stocked, words, styled):
    piped = stocked.text(*words.split())
    shown, _ = on_terminal(stocked, *words.split(), streams=["stdout"])
    assert styled in shown
    assert STYLE.sub("", shown) == piped


@pytest.mark.parametrize("words, environment, coloured", [
    ([], {}, True),
    ([], {"NO_COLOR": ""}, True),
    ([], {"NO_COLOR": "0"}, False),
    ([], {"TERM": "dumb"}, False),
    (["--json"], {}, False),
])
def test_what_turns_colour_off(ogive, words, environment, coloured):
    for line, label in ((["--help"], BOLD + "Usage:"), (["stauts"], RED + "ogive:")):
        shown, _ = on_terminal(ogive, *line, *words, **environment)
        assert label in shown if coloured else "\x1b" not in shown


def test_the_two_streams_are_judged_apart(stocked):
    words = ["session", "start", "--learner", "ada", "--length", "50"]
    shown, piped = on_terminal(stocked, *words, streams=["stderr"])
    assert shown.startswith(f"{YELLOW}warning:{PLAIN} ") and "Question 1" in piped
    shown, piped = on_terminal(stocked, *words, streams=["stdout"])
    assert piped.startswith("warning: ") and "Question 1" in shown
    assert "\x1b" not in on_terminal(stocked, "items", streams=["stderr"])[1]


def test_a_dumb_terminal_gets_no_progress_line(stocked):
    words = ["simulate", "--learners", "5"]
    assert "Simulating auto…\x1b[K" in on_terminal(stocked, *words)[0]
    assert "\x1b" not in on_terminal(stocked, *words, TERM="dumb")[0]


@pytest.mark.parametrize("letter, outcome", [("A", f"{GREEN}Right.{PLAIN}"), ("B", f"{RED}Wrong.{PLAIN}")])
def test_escapes_in_a_question_stay_inert_beside_real_colour(ogive, letter, outcome):
    text = f"{GREEN}Forged{PLAIN} \x1b]0;title\x07 \x9b2J"
    bank = ogive.write("q.csv", f"id,question,A,B,key,explanation\nq,{text},{text},b,A,{text}")
    ogive.text("import", "questions", bank)
    ogive.text("calibrate")
    shown, _ = on_terminal(ogive, "exam", "--learner", "ada", "--mode", "practice",
                           keys=f"{letter}\nquit\n", streams=["stdout"])
    assert outcome in shown and "\ufffd[1;32mForged\ufffd[0m" in shown
    assert not re.search("[\x1b\x07\x9b]", shown.replace(outcome, ""))
