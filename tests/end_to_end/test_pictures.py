"""Pictures are stored once, and come back wherever their text may be read. The questions are model-written."""

import base64
import hashlib
import json
import sqlite3
from contextlib import closing

from harness import ROOT
from serving import EXAM, answer, start


def png(name):
    return b"\x89PNG\r\n\x1a\n" + hashlib.shake_128(name.encode()).digest(600)


def shown(name):
    return f"![](data:image/png;base64,{base64.b64encode(png(name)).decode()})"


NAMES = ["cell", "leaf", "round", "square", "why", "map"]


def pictures_in(reply):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    assert ";sha256," not in text
    return {name for name in NAMES if base64.b64encode(png(name)).decode() in text}


BANK = [
    {"question": f"What is this? {shown('cell')}", "options": [shown("round"), shown("square")], "answer": "A",
     "explanation": f"See {shown('why')}", "passage": f"A farm lies here. {shown('map')}"},
    {"question": f"What is this? {shown('leaf')}", "options": [shown("round"), shown("square")], "answer": "B",
     "passage": f"A farm lies here. {shown('map')}"}]


def test_pictures_are_stored_once_and_go_only_with_their_text(ogive, serve):
    server = serve()

    def upload(exam=EXAM):
        return server.post(f"{exam}/imports?kind=questions&file=bank.json", json.dumps(BANK))

    upload()
    assert upload()["unchanged"] == 2
    server.post(f"{EXAM}/calibrations")
    assert dict(ogive.sql("SELECT hash, bytes FROM pictures")) == {
        hashlib.sha256(png(name)).hexdigest(): png(name) for name in NAMES}
    assert not [line for line in ogive.dump() if "base64" in line]

    items = server.get(f"{EXAM}/items")
    first, second = (item["id"] for item in items["results"])
    assert pictures_in(items) == set(NAMES)
    assert pictures_in(server.get(f"{EXAM}/reports/bank")) == set(NAMES) - {"why"}
    assert pictures_in(server.get(f"{EXAM}/items/{second}")) == {"leaf", "round", "square", "map"}
    assert pictures_in(server.get(f"{EXAM}/items?brief=true")) == set()
    assert pictures_in(ogive.json("item", "show", first)) == {"cell", "round", "square", "map"}
    assert server.get(f"{EXAM}/audit")["results"] == []  # The same words about another picture are no duplicate.
    form = server.post(f"{EXAM}/forms", {"count": 1, "length": 2})["results"][0]["form"]
    assert pictures_in(server.get(f"{EXAM}/forms/{form.replace(' ', '%20')}/paper")) >= set(NAMES) - {"why"}

    token = server.link("ana")["token"]
    session = start(server, "ana", token, mode="practice", items=[first])
    assert pictures_in(session) == {"cell", "round", "square", "map"}
    reference = f"![](data:image/png;sha256,{hashlib.sha256(png('leaf')).hexdigest()})"
    assert "why" in pictures_in(answer(server, session, right=False, token=token))
    server.put(f"{EXAM}/learners/ana/notes/{first}", {"note": reference}, token=token)
    opened = server.get(f"{EXAM}/learners/ana/questions/{first}", token=token)
    assert opened.pop("note") == reference  # A learner cannot have a picture fetched by naming it.
    assert pictures_in(opened) == set(NAMES) - {"leaf"}
    assert pictures_in(server.get(f"{EXAM}/learners/ana/report", token=token)) == set(NAMES) - {"leaf"}

    # A copy shares them, and they go with the last exam that shows them.
    ogive.text("exams", "copy", "default", "copy")
    ogive.text("exams", "delete", "default", "--confirm", "default")
    ogive.text("export", "questions", "-o", "out.json")
    assert pictures_in((ogive.folder / "out.json").read_text()) == set(NAMES)
    ogive.text("exams", "delete", "copy", "--confirm", "copy")
    assert ogive.sql("SELECT (SELECT count(*) FROM pictures), (SELECT count(*) FROM item_search)") == [(0, 0)]


def test_an_older_database_gives_up_its_pictures_and_is_indexed(ogive):
    scripts = sorted((ROOT / "data/store/schema").glob("1_*.sql"))
    stem = f"What is this organelle? {shown('cell')} {shown('leaf').replace('=', '')}"
    with closing(sqlite3.connect(ogive.database)) as old, old:
        old.executescript("".join(script.read_text() for script in scripts))
        old.executescript("PRAGMA application_id = 0x4f474956; PRAGMA user_version = 1; "
                          "INSERT INTO exams (name) VALUES ('default')")
        old.execute("INSERT INTO items VALUES (1, 1, 'q1', ?, 'A', '', '', '', '', '', '', 'active')", (stem,))
        old.executemany("INSERT INTO options VALUES (1, ?, ?, '')", [("A", shown("cell")), ("B", "A wall")])
        old.execute("INSERT INTO votes VALUES (1, '', 'A', 5)")

    [item] = ogive.json("items", "--search", "organelle wall")
    assert (item["text"], item["options"][0]["text"]) == (stem, shown("cell"))
    assert ogive.sql("SELECT bytes FROM pictures") == [(png("cell"),)]  # The other's base64 lacks its padding.
    status = ogive.json("status")["exams"][0]
    assert (status["items"], status["items_with_votes"], status["votes"]) == (1, 1, 5)
