"""Named forms: building, sitting, equating and printing them. The small banks are model-written."""

import json
import math
import re
from pathlib import Path

import pytest

import serving
from serving import EXAM
from sitting import form, make_bank, start
from validation import forms as validation

FIRST = "Practice exam 1"
KINDS = Path(__file__).parents[1] / "fixtures" / "sittings" / "kinds.json"


def test_forms_keep_apart_until_the_bank_runs_out_and_say_what_has_changed(ogive):
    make_bank(ogive, {"x": 24, "y": 12}, 'questions = 9\nminutes = 18\nenemies = [["x-0", "x-1"]]\n'
                                         "[domains]\nx = 2\ny = 1\n")
    built = ogive.json("forms", "build", "--count", 2, "--seed", 1) + ogive.json("forms", "build", "--count", 1,
                                                                                 "--seed", 1)
    assert [entry["form"] for entry in built] == [f"Practice exam {number}" for number in (1, 2, 3)]
    assert len({item for entry in built for item in entry["items"]}) == 27
    assert all(sorted(item[0] for item in entry["items"]) == list("xxxxxxyyy") for entry in built)
    text = ogive.text("forms", "build", "--count", 2, "--seed", 1, "--name", "Spare")
    assert "Overlap could not be avoided" in text and "Spare 2" in text

    items = built[0]["items"]
    ogive.run("item", "retire", items[0])
    started = ogive.json("session", "start", "--learner", "ada", "--form", "practice EXAM 1")
    assert (started["mode"], started["form"], form(started)) == ("mock", FIRST, items[1:])
    assert "1 of the 9 questions" in started["warnings"][0]
    assert ogive.sql("SELECT minutes FROM sessions") == [(18,)]
    assert "Starting mock session s2" in ogive.text("exam", "--learner", "ada", "--form", "Spare 1")
    text = ogive.text("exam", "--learner", "ada", "--form", FIRST, stdin="A\n" * 8 + "submit\n")
    assert "Resuming mock session s1" in text and "Session s1 is finished. 8 of 8 right: that reaches" in text

    assert "has been sat" in ogive.error("forms", "delete", "Spare 1")
    ogive.run("forms", "delete", "Spare 2")
    ogive.run("import", "blueprint", ogive.write("new.toml", f"questions = 9\nenemies = [{json.dumps(items[1:3])}]\n"))
    first, *others = ogive.json("forms", "list")
    assert len(others) == 3 and (first["learners"], first["mean_share"], others[2]["learners"]) == (1, 1, 0)
    assert first["broken_rules"][0].startswith("enemies") and f"retired question: {items[0]}" in first["problems"][1]
    assert re.search(rf"1 +{items[0]} .* retired", ogive.text("forms", "show", FIRST))

    sit = ("session", "start", "--learner", "ada", "--form")
    assert f'Did you mean "{FIRST}"?' in ogive.error(*sit, "Practise exam 1")
    assert "sat as a mock" in ogive.error(*sit, FIRST, "--mode", "adaptive", status=2)


def test_a_score_on_an_easy_or_a_hard_form_is_equated_and_decides_the_pass(ogive, serve):
    """Two forms of one curve each, so that the equating has a closed form."""
    rows = "".join(f"{name}{number},1,{b},0.2\n" for name, b in (("easy", -1), ("hard", 1)) for number in range(10))
    ogive.run("import", "parameters", ogive.write("parameters.csv", "item,a,b,c\n" + rows))
    server = serve("--learner-rate", 0)
    for name in "easy", "hard":
        server.post(f"{EXAM}/imports?kind=blueprint",
                    f"questions = 10\ninclude = {json.dumps([f'{name}{number}' for number in range(10)])}\n")
        built = server.post(f"{EXAM}/forms", {"count": 1, "name": name})
    assert "differ in difficulty" in built["warnings"][0]
    server.post(f"{EXAM}/imports?kind=blueprint", "questions = 10\npass_mark = 0.65\n")

    def score(name, right):
        state = serving.start(server, f"{name}{right}", form=f"{name} 1")
        path = f"{EXAM}/sessions/{state['session']}"
        for item in form(state)[:right]:
            server.post(f"{path}/answers", {"item": item, "correct": True})
        return server.post(f"{path}/submit")["score"]

    def on_typical_exam(share, b):
        ability = b + math.log((share - 0.2) / (1 - share))
        return 0.2 + 0.4 * sum(1 / (1 + math.exp(other - ability)) for other in (-1, 1))

    easy, hard = score("easy", 7), score("hard", 6)
    assert (easy["passed"], easy["equated_share"]) == (False, pytest.approx(on_typical_exam(0.7, -1), abs=0.002))
    assert (hard["passed"], hard["equated_share"]) == (True, pytest.approx(on_typical_exam(0.6, 1), abs=0.002))
    assert [score("hard", right)["equated_share"] for right in (0, 1, 10)] == [0, pytest.approx(0.101, abs=0.001), 1]
    assert re.search(r"easier than a typical exam, so your 70% counts as 5\d(\.\d)?%: that is below",
                     " ".join(ogive.text("session", "show", "s1").split()))
    assert "A pass takes 9 of 10 points" in server.get(f"{EXAM}/forms/easy%201/paper")

    token = server.link("ada")["token"]
    assert server.get(f"{EXAM}/outline", token=token)["forms"] == [{"form": f"{name} 1", "length": 10}
                                                                   for name in ("easy", "hard")]
    for more in {"mode": "practice"}, {"length": 3}, {"pilots": 1}, {"precision": 0.3}, {"kinds": "choice"}:
        server.post(f"{EXAM}/learners/ada/sessions", {"form": "easy 1"} | more, status=400)
    server.post(f"{EXAM}/learners/ada/sessions", {"form": ""}, status=400)


def test_a_paper_has_every_kind_a_passage_once_and_the_key_only_at_the_end(ogive):
    ogive.run("import", "questions", KINDS)
    ogive.run("import", "attributes", ogive.write("attributes.csv", "id,passage\nnumber,case\ntext,case\n"))
    ogive.sql("INSERT INTO passages VALUES (1, 'case', 'A <b>case', 'Once <upon> a time', 'plain')")
    ogive.run("calibrate")
    (built,) = ogive.json("forms", "build", "--count", 1, "--name", "<i>Paper")
    assert len(built["items"]) == 7 == len(form(start(ogive, "--form", "<i>Paper 1")))
    ogive.run("forms", "print", "<i>Paper 1", "-o", "paper.html")
    page = (ogive.folder / "paper.html").read_text()
    questions, sheet, key = page.split('<section class="card new-page">')
    assert "<i>" not in page and page.count("Once &lt;upon&gt; a time") == 1 and "____(2)____" in questions
    assert questions.index("Once &lt;") < min(questions.index("minus pi"), questions.index("iterator"))
    assert all(text in key and text not in questions + sheet for text in ("3.14", "builtins.next", "New Delhi", "A, C"))
    assert sheet.count('class="circle"') == 4 + 4 * 4 + 2 * 3 + 2 * 2 + 2
    letters = [re.search(rf"<b>(\w)</b><div><p>{size}<", questions)[1] for size in ("byte", "kilobyte", "megabyte")]
    assert "; ".join(f"({place})&nbsp;<b>{letter}</b>" for place, letter in enumerate(letters, 1)) in key


def test_four_forms_from_the_science_pool_are_disjoint_lawful_and_equally_hard(ogive, shared):
    pool = validation.freed_science()
    validation.load(pool, ogive.database)
    verdict = validation.judge(pool, [entry["items"] for entry in ogive.json("forms", "build", "--count", 4,
                                                                             "--seed", 1)])
    assert (verdict.shared, verdict.breaches) == (0, 0)
    assert max(verdict.spread_by_points, verdict.spread_by_question) <= 2
