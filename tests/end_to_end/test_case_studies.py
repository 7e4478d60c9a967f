"""Case studies as sessions, the terminal, the reports and the audit show them. The bank is model-written."""

import json

import pytest

import serving
from serving import EXAM

CONTOSO = {"id": "contoso", "title": "Contoso & *Sons*", "text": "Two offices, at $5 to $10 a desk."}
FABRIKAM = {"id": "fabrikam", "title": "Fabrikam", "text": "<p>It has <b>one</b> depot.</p>"}
RULES = """order_by = "level"
include = ["c1"]
enemies = [["c2", "alone"]]
constraints = [{ name = "Easy", where = { level = [1, 2], domain = "Cases", depth = { max = 9 } }, min = 1 }]
[passages]
max_questions = 3
[scale]
min = 100
max = 1000
pass = 700
"""


@pytest.fixture
def bank(ogive):
    cases = [("c1", "Which plan fits best?", CONTOSO), ("c2", "Which is <b>not</b> a risk?", CONTOSO),
             ("f1", "Which plan fits best?", FABRIKAM), ("alone", "What is a subnet?", None),
             ("untold", "What does the author mean?", None)]
    questions = [{"id": item, "question": stem, "options": ["The first", "The second"], "answer": "A",
                  "domain": "Cases", **({"passage": passage} if passage else {})} for item, stem, passage in cases]
    ogive.run("import", "questions", ogive.write("bank.json", json.dumps(questions)))
    ogive.run("import", "attributes", ogive.write("a.csv", "id,level,depth,passage\nc1,1,2,contoso\nc2,2,2,contoso\n"
                                                           "f1,3,2,fabrikam\nalone,4,2,\nuntold,5,2,lost\n"))
    ogive.run("calibrate")
    return ogive


def test_every_client_gets_the_passage_once_and_only_the_owner_the_rules(bank, serve):
    server = serve()

    def sit_mock(learner, **options):
        state = serving.start(server, learner, mode="mock", length=5, **options)
        path = f"{EXAM}/sessions/{state['session']}"
        server.post(f"{path}/submit")
        questions = server.get(f"{path}/review")["questions"]
        assert state["question"]["passage"] == questions[0]["passage"]
        return state["sheet"], {question["id"]: question for question in questions}

    sheet, asked = sit_mock("ada", kinds="all")
    assert (asked["c1"]["text"], asked["c1"]["passage"]) == ("Which plan fits best?", CONTOSO)
    assert asked["f1"]["passage"]["text_format"] == "markdown"
    assert asked["alone"]["passage"] is None
    assert asked["untold"]["passage"] == {"id": "lost", "title": None, "text": None}
    assert {entry["item"]: entry["passage"] for entry in sheet} == {
        "c1": "contoso", "c2": "contoso", "f1": "fabrikam", "alone": None, "untold": None}

    _, asked = sit_mock("bo")
    assert asked["c1"]["text"] == f"{CONTOSO['title']}\n\n{CONTOSO['text']}\n\nWhich plan fits best?"
    assert asked["c1"]["passage"] == {**CONTOSO, "text": None}
    assert ["".join(run["text"] for run in block["runs"]) for block in asked["c2"]["text_blocks"]] == [
        CONTOSO["title"], CONTOSO["text"], "Which is not a risk?"]
    assert asked["f1"]["text"] == "Fabrikam\n\nIt has *one* depot.\n\nWhich plan fits best?"
    assert asked["untold"]["text"] == "What does the author mean?"

    item = server.get(f"{EXAM}/items/c1")
    assert (item["passage"], item["attributes"]) == (CONTOSO, {"depth": "2", "level": "1"})
    assert "duplicate" not in [entry["flag"] for entry in server.get(f"{EXAM}/audit")["results"]]
    report = server.get(f"{EXAM}/reports/bank")
    assert (report.count(CONTOSO["text"]), report.count('data-passage="contoso"')) == (1, 2)
    assert CONTOSO["title"] not in report and 'data-passage="lost"' not in report

    server.post(f"{EXAM}/imports?kind=blueprint", "questions = 3\n" + RULES)
    blueprint = server.get(EXAM)["blueprint"]
    assert blueprint["constraints"] == [{"name": "Easy", "min": 1, "max": None, "where": {
        "level": [1, 2], "domain": "Cases", "depth": {"min": None, "max": 9}}}]
    assert (blueprint["enemies"], blueprint["include"], blueprint["order_by"]) == ([["c2", "alone"]], ["c1"], "level")
    outline = server.get(f"{EXAM}/outline", token=server.link("ada")["token"])
    assert outline["blueprint"]["scale"] == {"min": 100, "max": 1000, "pass": 700}
    assert "c1" not in json.dumps(outline)
    status = bank.text("status")
    assert "1 constraint, 1 list of enemies, 1 question in every exam, passages of at most 3 questions" in status
    assert "100 to 1000, with 700 to pass" in status


def test_the_terminal_and_the_learners_report_give_a_passage_once(bank):
    bank.run("import", "blueprint", bank.write("b.toml", 'questions = 5\norder_by = "level"\n'))
    typed = "B\npassage\nB\nB\n/passage\nB\nB\nsubmit\n"
    sitting, review = bank.text("exam", "--learner", "ada", "--mode", "mock", stdin=typed).split("Review of what")
    first, second = sitting.split("Question 2 of 5", 1)
    assert first.count(CONTOSO["text"]) == 1
    assert second.index("Type passage to read") < second.index(CONTOSO["text"]) < second.index("Question 3 of 5")
    assert "This question has no separate case study." in second
    assert review.count(CONTOSO["text"]) == review.count("It has *one* depot.") == 1

    bank.run("report", "learner", "--learner", "ada", "--output", "ada.html")
    report = (bank.folder / "ada.html").read_text()
    assert (report.count(CONTOSO["text"]), report.count('<li class="case-study">')) == (1, 2)
    assert CONTOSO["title"] not in report
    shown = bank.text("item", "show", "c1")
    assert "depth = 2, level = 1, passage = contoso" in shown and CONTOSO["text"] in shown
    assert bank.json("item", "show", "c1")["passage"] == CONTOSO
