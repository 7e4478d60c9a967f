"""The editor, versions and Undo. The questions are model-written and the answers simulated."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from serving import EXAM

CITIES = ["Paris", "Lyon", "Nice", "Lille"]
BANK = [
    {"id": "c", "question": "Which city is the captial of France?", "options": CITIES, "answer": "A",
     "votes": {"A": 7, "B": 2, "D": 1}, "domain": "Cities"},
    {"id": "m", "question": "Which are even?", "options": ["2", "3", "4"], "answer": "AC"},
    {"id": "n", "question": "What is $1.50 * 2 *really*?", "type": "number", "answer": 3, "tolerance": 0.1},
    {"id": "t", "question": "Name the longest French river.", "type": "text", "answer": ["Loire"]},
    {"id": "o", "question": "Order by size.", "type": "ordering", "order": ["ant", "cat", "horse"]},
    {"id": "p", "question": "Match.", "type": "matching", "pairs": [["dog", "barkks"], ["cow", "moos"]]},
    {"id": "b", "question": "Water is [[1]] and ice is [[2]].", "type": "blanks", "passage_id": "w",
     "passage_text": "A lake freezes.", "blanks": [{"answer": ["wet"]}, {"answer": ["cold"]}]},
]
LOG = "learner,item,answer\n" + "".join(
    f"u{n},c,{'ABAD'[n % 4]}\nu{n},p,{['barkks | moos', 'moos | barkks'][n % 2]}\n"
    f"u{n},b,wet | {['cold', 'hot'][n % 2]}\n"
    for n in range(8))
PICTURE = "data:image/svg+xml;base64," + base64.b64encode(b'<svg xmlns="http://www.w3.org/2000/svg"/>').decode()


class Bank:
    def __init__(self, ogive, server):
        self.ogive, self.server = ogive, server

    def load(self, kind, content):
        return self.server.post(f"{EXAM}/imports?kind={kind}", content)

    def edit(self, item, status=None, **fields):
        return self.server.put(f"{EXAM}/items/{item}", fields, status=status)

    def fix(self, item, action, **fields):
        return self.server.post(f"{EXAM}/items/{item}/fixes", {"action": action, **fields})

    def undo(self, reply, status=None):
        return self.server.post(f"{EXAM}/changes/{reply['change']}/undo", status=status)

    def item(self, item):
        return self.server.get(f"{EXAM}/items/{item}")

    def source(self, item, query=""):
        return self.server.get(f"{EXAM}/items/{item}/source{query}")

    def log(self, item):
        return self.ogive.sql("SELECT answer, correct, version, superseded FROM response_log WHERE item = ? "
                              "ORDER BY learner, position", item)

    def state(self):
        """The exports, and what the database derives from the answers."""
        with ThreadPoolExecutor() as pool:
            exports = list(pool.map(lambda kind: self.ogive.text("export", kind),
                                    ["questions", "responses", "votes", "parameters"]))
        return exports, [self.ogive.sql(f"SELECT * FROM {table}")
                         for table in ["response_log", "first_answers", "item_origins"]]


@pytest.fixture
def bank(ogive, serve):
    bank = Bank(ogive, serve())
    bank.load("questions", json.dumps(BANK))
    bank.load("responses", LOG)
    bank.load("parameters", "item,a,b\nc,1,0.5\nm,1,0\n")
    return bank


def options(*texts):
    return [{"text": text} for text in texts]


def test_every_kind_is_written_as_an_import_reads_it(bank):
    for question in BANK:
        name = question["id"]
        source = bank.source(name)
        assert bank.edit(name, **source)["change"] is None, name
        draft = {field: value for field, value in source.items() if field not in ("based_on", "passage_stamp")}
        assert bank.server.post(f"{EXAM}/items", {"item": f"{name}2", **draft}, status=201)["version"] == 1
        stored, copy = bank.item(name), bank.item(f"{name}2")
        for field in ["text", "kind", "key", "parts", "passage", "max_score"]:
            assert copy[field] == stored[field], (name, field)

    drawn = {"text": f"Is $x^2$ **not** this? ![a blank]({PICTURE})", "options": options("> 5", "1."), "key": "B"}
    preview = bank.server.post(f"{EXAM}/item-previews", drawn)
    assert (preview["problem"], preview["question"]["text_format"]) == (None, "markdown")
    added = bank.server.post(f"{EXAM}/items", drawn)
    stored = bank.item(added["item"])
    assert (stored["text"], [option["text"] for option in stored["options"]]) == (drawn["text"], ["> 5", "1."])
    assert "in the bank already" in bank.server.post(f"{EXAM}/items", drawn, status=409)["detail"]
    bank.undo(added)
    bank.server.get(f"{EXAM}/items/{added['item']}", status=404)

    before = bank.ogive.dump()
    for item, fields, cause in [
            ("c", {"key": "F"}, "options end at D"), ("c", {"text": " "}, "no text"),
            ("c", {"options": options("Lyon", "Nice")}, "has no key"), ("c", {"option_texts": ["G=x"]}, "no option"),
            ("c", {"text": "![x](data:image/png;base64,AAAA)"}, "a picture must be"),
            ("b", {"text": "Only [[1]]."}, "no gap [[2]]"), ("n", {"key": "A"}, "has parts"),
            ("n", {"parts": [{"kind": "number", "answers": [{"text": "many"}]}]}, "nobody can type")]:
        assert cause in bank.edit(item, status=400, **fields)["detail"]
    assert bank.ogive.dump() == before


def test_undo_brings_back_answers_marks_votes_and_statistics(bank):
    before = bank.state()
    pairs = bank.source("p")["parts"]
    for part in pairs:
        part["answers"][0]["text"] = "barks"
    edits = [bank.edit("c", text="Which city is the capital of France?"),
             bank.edit("c", options=options("Nice", "Lyon", "Paris"), statistics="keep"),
             bank.edit("c", key="B"),
             bank.edit("p", parts=pairs[::-1]),
             bank.edit("b", text="Water is [[1]].", parts=bank.source("b")["parts"][:1], statistics="keep"),
             bank.edit("b", passage_text="A river boils.")]
    assert [edit["afresh"] for edit in edits] == [False] * 5 + [True]
    assert bank.log("c")[:4] == [("C", 0, 1, 0), ("B", 1, 1, 0), ("C", 0, 1, 0), (None, 0, 1, 0)]
    assert bank.log("p")[:2] == [("moos | barks", 1, 1, 0), ("barks | moos", 0, 1, 0)]
    assert f"First undo change {edits[2]['change']}" in bank.undo(edits[1], status=409)["detail"]

    afresh = bank.edit("c", text="Which city is **not** the capital of France?", key="A")
    assert afresh["afresh"] and bank.log("c")[:2] == [("C", 0, 1, 1), ("B", 1, 1, 1)]
    assert [bank.item("c")[field] for field in ("responses", "votes", "b")] == [0, 0, None]
    for edit in reversed([*edits, afresh]):
        assert bank.undo(edit)["changed"]
    assert bank.state() == before
    assert not bank.undo(afresh)["changed"]
    newest = bank.server.get(f"{EXAM}/changes")["results"][0]
    assert (newest["kind"], newest["summary"]) == ("undo", "Undid: Edited question c (text)")
    bank.undo(newest, status=409)


def test_undo_keeps_what_came_later(bank):
    moved = bank.edit("c", options=options("Lyon", "Paris", "Nice", "Lille", "Brest"), statistics="keep", based_on=1)
    assert "changed since you opened it" in bank.edit("c", status=409, domain="Towns", based_on=1)["detail"]
    retired = bank.fix("c", "retire")
    bank.edit("c", domain="Towns", based_on=2)
    bank.load("responses", "learner,item,answer\nv1,c,B\nv2,c,E\n")
    bank.undo(moved)
    stored = bank.item("c")
    assert ([option["text"] for option in stored["options"]], stored["key"]) == (CITIES, ["A"])
    assert (stored["domain"], stored["status"]) == ("Towns", "retired")
    assert bank.log("c")[-2:] == [("A", 1, 4, 0), (None, 0, 4, 0)]
    bank.undo(retired)

    versions = bank.server.get(f"{EXAM}/items/c/versions")["results"]
    assert [(entry["version"], entry["responses"]) for entry in versions] == [
        (6, 0), (5, 0), (4, 2), (3, 0), (2, 0), (1, 8)]
    assert bank.server.get(f"{EXAM}/items/c/comparison?from=1")["differences"] == [
        {"what": "Domain", "before": "Cities", "after": "Towns"}]
    assert bank.edit("c", **bank.source("c", "?number=1"))["version"] == 7 and bank.item("c")["domain"] == "Cities"

    stale = bank.source("b")
    bank.edit("b", passage_title="Winter")
    assert "case study" in bank.edit("b", status=409, **stale)["detail"]


def test_a_session_keeps_the_question_that_it_showed(bank):
    def start(learner, **rules):
        session = bank.server.post(f"{EXAM}/learners/{learner}/sessions", rules)
        return f"{EXAM}/sessions/{session['session']}", session

    practice, _ = start("w1", mode="practice", items=["c"])
    mock, opened = start("w2", mode="mock", length=2)
    if opened["question"]["id"] != "c":
        bank.server.put(f"{mock}/position", {"position": 2})
    edit = bank.edit("c", text="Which city lies on the Rhône?", options=options("Metz", "Lyon"), key="B")
    feedback = bank.server.post(f"{practice}/answers", {"item": "c", "answer": "A"})["feedback"]
    assert (feedback["text"], feedback["correct"], len(feedback["options"])) == (BANK[0]["question"], True, 4)
    bank.server.post(f"{mock}/answers", {"item": "c", "answer": "D"})
    bank.server.post(f"{mock}/submit")
    later, session = start("w3", mode="practice", items=["c"])
    assert session["question"]["text"] == "Which city lies on the Rhône?"
    bank.server.post(f"{later}/answers", {"item": "c", "answer": "B"})
    assert bank.log("c")[-3:] == [("A", 1, 1, 1), ("D", 0, 1, 1), ("B", 1, 2, 0)]
    assert bank.item("c")["responses"] == 1

    bank.undo(edit)
    assert bank.log("c")[-3:] == [("A", 1, 1, 0), ("D", 0, 1, 0), ("B", 1, 2, 1)]
    assert bank.item("c")["responses"] == 10
    reviewed = bank.server.get(f"{later}/review")["questions"][0]
    assert (reviewed["text"], reviewed["answer"], reviewed["correct"]) == ("Which city lies on the Rhône?", ["B"], True)


def test_clearing_an_answer_keeps_the_version_that_was_asked(bank):
    opened = bank.server.post(f"{EXAM}/learners/w/sessions", {"mode": "mock", "length": 2})
    mock = f"{EXAM}/sessions/{opened['session']}"
    place = [line["item"] for line in opened["sheet"]].index("c")
    bank.server.put(f"{mock}/position", {"position": place + 1})
    bank.server.post(f"{mock}/answers", {"item": "c", "answer": "D", "seconds": 9, "advance": False})
    bank.edit("c", text="Which city lies on the Rhône?", options=options("Metz", "Lyon"), key="B")

    cleared = bank.server.delete(f"{mock}/answers/c")
    assert (cleared["question"]["text"], cleared["sheet"][place]["answered"]) == (BANK[0]["question"], False)
    assert bank.ogive.sql("SELECT correct, answer, seconds, answered_at, version, superseded FROM session_items "
                          "WHERE position = ?", place + 1) == [(None, "", None, None, 1, 1)]


@pytest.mark.parametrize("way", ["edit", "import", "undo"])
def test_letters_on_a_screen_keep_their_options_when_one_comes_or_goes(bank, way):
    replaced = ["Lyon", "Nice", "Paris", "Brest"]
    if way == "undo":
        bank.edit("c", options=options(*replaced), statistics="keep")
        last = bank.edit("c", options=options(*CITIES), statistics="keep")
    screens = {}
    for city, mode in [("Paris", "practice"), ("Lille", "practice"), ("Nice", "mock")]:
        rules = {"items": ["c"]} if mode == "practice" else {"length": 2}
        session = bank.server.post(f"{EXAM}/learners/{city}/sessions",
                                   {"mode": mode, "shuffle_options": True, "seed": 3, **rules})
        path = f"{EXAM}/sessions/{session['session']}"
        if session["question"]["id"] != "c":
            session = bank.server.put(f"{path}/position", {"position": 2})
        screens[city] = path, session["question"]["options"]
    if way == "edit":
        bank.edit("c", options=options(*CITIES, "Brest"), statistics="keep")
    elif way == "import":
        bank.load("questions", json.dumps([{**BANK[0], "options": CITIES[:3], "votes": {"A": 7}}]))
    else:
        bank.undo(last)
    bank.undo(bank.edit("c", text="Which city is the smallest?"))

    for city, (path, shown) in screens.items():
        assert bank.server.get(path)["question"]["options"] == shown
        letter, = [option["label"] for option in shown if option["text"] == city]
        bank.server.post(f"{path}/answers", {"item": "c", "answer": letter})
        bank.server.post(f"{path}/submit")
    bank.undo(bank.edit("c", text="Which city is the largest?"))
    assert bank.ogive.sql("SELECT learner, answer, correct, superseded FROM response_log WHERE session IS NOT NULL "
                          "ORDER BY 1") == [("Lille", "D", 0, 1), ("Nice", "C", 0, 1), ("Paris", "A", 1, 1)]
    assert bank.item("c")["responses"] == 8


def test_parts_on_a_screen_keep_their_places_and_moved_options_still_count(bank):
    def show(item):
        session = bank.server.post(f"{EXAM}/learners/w{item}/sessions",
                                   {"mode": "practice", "items": [item], "kinds": "all"})
        return lambda answer: bank.server.post(f"{EXAM}/sessions/{session['session']}/answers",
                                               {"item": item, "answer": answer})["feedback"]["correct"]

    answer_blanks, answer_choice = show("b"), show("c")
    bank.edit("b", text="Ice is [[1]] and water is [[2]].", parts=bank.source("b")["parts"][::-1], statistics="keep")
    bank.edit("c", options=options(*CITIES[::-1]))
    assert answer_blanks("wet | cold") and answer_choice("A")
    assert (bank.log("b")[-1], bank.log("c")[-1]) == (("wet | cold", 1, 1, 1), ("D", 1, 1, 0))


def test_undoing_a_fresh_start_brings_back_no_votes_that_were_removed_since(bank):
    bank.load("votes", "item,answer,votes,source\nc,B,30,Forum\nm,AC,5,Forum\n")
    afresh = bank.edit("c", text="Which city is the largest?")
    removed = bank.server.post(f"{EXAM}/vote-sources/remove", {"source": "forum"})
    assert f"First undo change {removed['change']}" in bank.undo(afresh, status=409)["detail"]
    assert bank.ogive.sql("SELECT * FROM votes") == []
    bank.undo(removed)
    bank.undo(afresh)
    assert bank.ogive.sql("SELECT votes FROM votes WHERE source = 'Forum' ORDER BY 1") == [(5,), (30,)]


def test_a_copy_knows_what_was_edited_but_cannot_undo_it(bank):
    bank.edit("c", text="Which city is the capital of France?", options=options(*CITIES[::-1]))
    bank.edit("t", text=f"Name this river. ![a map]({PICTURE})")
    bank.edit("t", text="Name the shortest French river.")
    bank.undo(bank.edit("m", domain="Numbers"))
    bank.edit("b", passage_text="A lake **freezes**.")
    summaries = [entry["summary"] for entry in bank.server.get(f"{EXAM}/items/m/versions")["results"]]
    bank.server.post(f"{EXAM}/copies", {"name": "first"})
    bank.server.post("/v1/exams/first/copies", {"name": "second"})
    for name in ("default", "first"):
        bank.server.post(f"/v1/exams/{name}/delete", {"confirm": name})

    copy, before = "/v1/exams/second", bank.ogive.text("export", "questions")
    again = bank.server.post(f"{copy}/imports?kind=questions", json.dumps(BANK))
    assert again["unchanged"] == len(BANK) and bank.ogive.text("export", "questions") == before
    assert sum("your edit stays" in warning["reason"] for warning in again["warnings"]) == 3
    assert PICTURE in bank.server.get(f"{copy}/items/t/source?number=2")["text"]
    versions = bank.server.get(f"{copy}/items/m/versions")["results"]
    assert [entry["summary"] for entry in versions] == summaries
    assert bank.server.get(f"{copy}/changes")["total"] == 0
    edit = bank.server.get(f"{copy}/items/c/versions")["results"][0]["change"]
    assert not edit["undoable"]
    assert "copied" in bank.server.post(f"{copy}/changes/{edit['change']}/undo", status=409)["detail"]


def test_the_commands_write_compare_and_undo(ogive, bank):
    ogive.text("item", "add", "x", "--text", "6 x 7?", "--option", "A=42", "--option", "B=48", "--key", "B")
    source = json.loads(ogive.text("item", "source", "x"))
    ogive.write("x.json", json.dumps(source | {"explanation": "Six sevens."}))
    assert "- B\n    + A" in ogive.text("item", "edit", "x", "--file", "x.json", "--key", "A")
    assert "Six sevens." in ogive.text("item", "versions", "x")
    ogive.write("bad.json", '{\n"text": }')
    assert "bad.json, line 2" in ogive.error("item", "edit", "x", "--file", "bad.json")

    ogive.sql("UPDATE items SET status = 'held' WHERE name = 'x'")
    ogive.sql("UPDATE exams SET bank_revision = 0")
    assert bank.fix("x", "set_key", key="B")["status"] == "active"
    assert ogive.json("item", "undo-key", "x")["status"] == "held"
    edit = next(change for change in ogive.json("change", "list") if change["kind"] == "edit")
    assert "is undone" in ogive.text("change", "undo", edit["change"])
    assert bank.item("x")["explanation"] is None
