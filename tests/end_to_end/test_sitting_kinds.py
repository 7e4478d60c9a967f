"""Typed, ordered and matched answers and part marks, in the terminal and the API. The bank is model-written."""

import json
from pathlib import Path

import pytest

import serving
from serving import EXAM
from sitting import answer, form, start

BANK = Path(__file__).parents[1] / "fixtures" / "sittings" / "kinds.json"
IDS = [question["id"] for question in json.loads(BANK.read_text())]
SIZES = ["byte", "kilobyte", "megabyte", "gigabyte"]


@pytest.fixture
def bank(ogive):
    ogive.run("import", "questions", BANK)
    ogive.run("calibrate")
    return ogive


def practise(ogive, domain, learner="ada"):
    return start(ogive, "--mode", "practice", "--kinds", "all", "--domain", domain, learner=learner)


def in_terminal(ogive, domain, typed, learner="ada"):
    return ogive.text("exam", "--learner", learner, "--mode", "practice", "--domain", domain, stdin=typed)


def letters(question, texts):
    return [next(choice["label"] for choice in part["choices"] if choice["text"] == text)
            for part, text in zip(question["parts"], texts)]


def test_only_a_caller_that_asks_gets_more_than_choice_questions(bank, serve):
    mock = ("--mode", "mock", "--length", len(IDS))
    assert form(start(bank, *mock)) == ["choice"]
    assert sorted(form(start(bank, *mock, "--kinds", "all", learner="bo"))) == sorted(IDS)
    assert "leaves out 6 questions" in bank.text("preflight", *mock)
    assert bank.json("preflight", *mock, "--kinds", "all")["warnings"] == []
    assert "Question 1 of 7" in bank.text("exam", "--learner", "cy", *mock)
    assert "Question 1 of 1" in bank.text("exam", "--learner", "di", *mock, "--kinds", "choice")
    server = serve()
    assert form(serving.start(server, "ed", mode="mock")) == ["choice"]
    assert server.get(f"{EXAM}/preflight?mode=mock&length=7&kinds=all")["warnings"] == []


def test_a_question_holds_nothing_of_its_key(bank, serve):
    server = serve()
    state = serving.start(server, "ada", mode="mock", kinds="all")
    questions = {}
    for position in range(1, len(IDS) + 1):
        question = server.put(f"{EXAM}/sessions/{state['session']}/position", {"position": position})["question"]
        questions[question["id"]] = question
        assert all(set(part) == {"kind", "prompt", "choices"} for part in question["parts"])
    assert not [key for key in ("3.14", "builtins", "Delhi") if key in json.dumps(questions)]
    assert {name: (question["kind"], question["max_score"]) for name, question in questions.items()} == {
        "choice": ("choice", 1), "number": ("number", 1), "text": ("text", 1), "ordering": ("ordering", 4),
        "matching": ("matching", 2), "statements": ("blanks", 2), "blanks": ("blanks", 3)}
    orders = {tuple(letters(serving.start(server, f"l{seed}", mode="practice", kinds="all", domain="ordering",
                                          seed=seed)["question"], SIZES)) for seed in range(6)}
    assert len(orders) > 2


def test_a_script_answers_in_one_text_and_sees_each_part_marked(bank):
    state = practise(bank, "blanks")
    assert "--answer 'TEXT | LETTER | NUMBER'" in bank.text("session", "show", state["session"])
    command = ("session", "answer", state["session"], "--item", "blanks", "--answer")
    assert 'part 3 of question "blanks" takes a number' in bank.error(*command, "Delhi | A | four")
    assert "has 3 parts, but the answer has 1" in bank.error(*command, "Delhi")
    state = answer(bank, state, "new  delhi | B | 4")
    assert state["score"] == {"right": 0, "questions": 1, "passed": None, "points": 2, "max_points": 3,
                              "scale": None, "scaled_score": None, "pass_mark": None, "withheld": 0}
    assert (state["feedback"]["score"], state["feedback"]["correct"]) == (2, False)
    assert [(part["answer"], part["score"], part["accepted"]) for part in state["feedback"]["parts"]] == [
        ("new  delhi", 1, ["New Delhi"]), ("B", 0, ["A"]), ("4", 1, ["4"])]
    review = bank.text("session", "review", state["session"])
    assert "Partly right: 2 of 3 marks." in review and "0 of 1 right, 2 of 3 points" in review
    assert "2. Wrong. You gave B (Spain). The answer is A (India)." in review
    assert "0 of 1, 2 of 3 points" in bank.text("session", "list", "--learner", "ada")

    assert answer(bank, practise(bank, "number"), "-3,14")["feedback"]["correct"]
    state = practise(bank, "ordering")
    assert answer(bank, state, "".join(letters(state["question"], SIZES)))["feedback"]["score"] == 4


def test_the_api_takes_parts_and_keeps_them_on_a_mocks_sheet(bank, serve):
    server = serve()
    token = server.link("ada")["token"]
    state = serving.start(server, "ada", token, mode="mock", kinds="all")
    path = f"{EXAM}/sessions/{state['session']}"

    def send(status=None, **given):
        return server.post(f"{path}/answers", {"item": "blanks", **given}, token=token, status=status)

    def on_sheet(reply):
        return next(entry["parts"] for entry in reply["sheet"] if entry["item"] == "blanks")

    assert on_sheet(send(parts=["a | b", "", "4"])) == ["a | b", "", "4"]
    assert "takes a number" in send(400, parts=["", "A", "4 colours"])["detail"]
    assert "not both" in send(400, parts=["", "A", ""], answer="| A |")["detail"]
    send(413, parts=["x" * 20_000, "", ""])
    assert on_sheet(server.delete(f"{path}/answers/blanks", token=token)) == []
    assert on_sheet(send(answer="<b>Agra</b> | India | 4")) == ["<b>Agra</b>", "A", "4"]
    score = server.post(f"{path}/submit", token=token)["score"]
    assert (score["right"], score["points"], score["max_points"]) == (0, 2, 14)
    assert sum(question["score"] for question in server.get(f"{path}/review", token=token)["questions"]) == 2
    report = server.get(f"{EXAM}/learners/ada/report", token=token)
    assert "Partly right: 2 of 3 marks" in report and "New Delhi" in report
    assert "&lt;b&gt;Agra" in report and "<b>Agra" not in report


@pytest.mark.parametrize("typed, stored", [
    ("next", "next"), ("q", "q"), ("quit", "quit"), ("flag", "flag"), ("3", "3"), ("?", "?"), ("/24", "/24"),
    ("//", "//"), ("//quit", "/quit"), ("a | b", "a | b")])
def test_any_text_can_be_an_answer_in_the_terminal(bank, typed, stored):
    state = start(bank, "--mode", "mock", "--kinds", "all")
    position = form(state).index("text") + 1
    last = json.loads(bank.text("exam", "--learner", "ada", "--json", stdin=f"/go {position}\n/flag\n{typed}\n/quit\n"))
    assert (last["sheet"][position - 1]["parts"], last["sheet"][position - 1]["flagged"]) == ([stored], True)
    assert last["answered"] == 1


def test_the_terminal_asks_again_after_an_answer_that_does_not_fit(bank):
    shown = in_terminal(bank, "number", "about 3\n/flag\n/help\n3\n")
    assert "takes a number without a unit" in shown and "only in a mock" in shown and "start with a slash" in shown
    assert "Wrong.\n  You gave 3. The answer is -3.14 ± 0.01." in shown
    assert bank.sql("SELECT answer FROM response_log") == [("3",)]

    shown = in_terminal(bank, "matching", "A\nParis | Oslo\n")
    assert "  1. France\n  2. Italy\n\n  A. " in shown and "has 2 parts" in shown
    assert "Partly right: 1 of 2 marks." in shown


def test_a_bare_item_with_steps_takes_a_score(ogive, serve):
    ogive.run("import", "parameters", ogive.write("p.csv", "item,a,steps\n" + "".join(
        f"s{n},1,-1;0;1\n" for n in range(4))))
    state = start(ogive, "--length", 3)
    assert state["question"]["max_score"] == 3
    assert "--score 0..3" in ogive.text("session", "show", state["session"])
    command = ("session", "answer", state["session"], "--item", state["question"]["id"])
    assert "from 0 to 3" in ogive.error(*command, "--score", 4)
    assert "give either" in ogive.error(*command, "--score", 1, "--correct", 1, status=2)
    state = ogive.json(*command, "--score", 2)
    serve().post(f"{EXAM}/sessions/{state['session']}/answers", {"item": state["question"]["id"], "score": 0})
    shown = ogive.text("exam", "--learner", "ada", stdin="7\n3\n")
    assert "Score from 0 to 3>" in shown and "1 of 3 right, 5 of 9 points" in shown


def test_the_blueprint_gives_part_marks_for_multi_select(bank):
    assert bank.json("status")["exams"][0]["blueprint"]["part_marks"] is False
    assert "part marks" not in bank.text("status")
    bank.run("import", "blueprint", bank.write("blueprint.toml", "part_marks = true\n"))
    bank.run("calibrate")
    assert bank.json("status")["exams"][0]["blueprint"]["part_marks"] is True
    assert "part marks for multi-select" in bank.text("status")
    assert "Partly right: 1 of 2 marks. You chose AB. The answer is AC." in in_terminal(bank, "choice", "AB\n")
