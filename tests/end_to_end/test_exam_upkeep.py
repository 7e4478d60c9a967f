"""Exam versions, and renaming, copying and deleting exams."""

import json

import pytest

from serving import EXAM, answer, sit, start, stock

BLUEPRINT = 'questions = 6\npass_mark = 0.5\n[domains]\nNet = 30\nDisk = 30\nTape = 20\nFax = 20\n'
MOVES = {"renames": [{"from": "net", "to": "Networks"}, {"from": "Disk", "to": "Storage"},
                     {"from": "Tape", "to": "storage"}], "drops": ["Fax"]}
PICTURE = "![A dot](data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=)"


def bank(numbers):
    """Model-written filler whose key is always A."""
    return "id,question,A,B,key,domain\n" + "".join(
        f"q{n},What is {n} doubled?,{2 * n},{2 * n + 1},A,{['Net', 'Disk', 'Tape', 'Fax'][n % 4]}\n" for n in numbers)


@pytest.fixture
def server(serve):
    server = serve("--owner-rate", "0")
    server.post(f"{EXAM}/imports?kind=questions", bank(range(24)))
    server.post(f"{EXAM}/imports?kind=blueprint", BLUEPRINT)
    server.post(f"{EXAM}/calibrations")
    return server


def domains(server, exam=EXAM):
    return {entry["domain"]: entry["items"] for entry in server.get(f"{exam}/outline")["domains"]}


def finish_mock(server, session, right):
    for number in range(6):
        session = answer(server, session, number < right)
    return server.post(f"{EXAM}/sessions/{session['session']}/submit")


def test_a_version_moves_the_bank_and_leaves_the_past_as_it_was(ogive, server):
    def exports():
        return [ogive.text("export", what) for what in ("questions", "blueprint")]

    def past():
        return (server.get(f"{EXAM}/sessions/{old['session']}/review"),
                server.get(f"{EXAM}/learners/ada/sessions")["results"], ogive.sql("SELECT * FROM domain_readiness"))

    old = finish_mock(server, start(server, "ada", mode="mock"), right=4)
    assert old["score"]["passed"]
    mock, practice = start(server, "bo", mode="mock"), start(server, "cy", mode="practice", domain="Tape", length=3)
    before, told = exports(), past()

    order = {**MOVES, "name": "2027", "blueprint": "questions = 6\npass_mark = 0.9\n"
             "[domains]\nNetworks = 40\nStorage = 40\nCloud = 20\n"}
    effect = server.post(f"{EXAM}/versions", {**order, "dry_run": True})
    assert [(it["domain"], it["was"], it["questions"], it["share"]) for it in effect["domains"]] == [
        ("Networks", ["Net"], 6, 0.4), ("Storage", ["Disk", "Tape"], 12, 0.4), ("Cloud", [], 0, 0.2)]
    assert (effect["moved"], effect["dropped"], effect["change"]) == (18, [{"domain": "Fax", "questions": 6}], None)
    assert ['"Cloud"' in warning for warning in effect["warnings"]] == [True]
    assert server.get(f"{EXAM}/versions")["total"] == 0 and "Fax" in domains(server)

    change = server.post(f"{EXAM}/versions", order)["change"]
    assert domains(server) == {"Networks": 6, "Storage": 12}
    assert past() == told
    carried = {entry["domain"]: entry["answers"] for entry in server.get(f"{EXAM}/learners/ada/readiness")["domains"]}
    assert carried == {"Networks": 2, "Storage": 3, "Cloud": 0, "Fax": 1}

    assert finish_mock(server, mock, right=4)["score"]["passed"]
    assert ogive.sql("SELECT pass_mark_low FROM readiness WHERE learner = 'bo'") == [(0.9,)]
    while not practice["done"]:
        assert practice["question"]["domain"] == "Tape"
        practice = answer(server, practice)
    assert practice["answered"] == 3
    assert not finish_mock(server, start(server, "di", mode="mock"), right=4)["score"]["passed"]

    server.post(f"{EXAM}/changes/{change}/undo")
    assert exports() == before
    assert server.get(f"{EXAM}/versions")["total"] == 0
    assert server.post(f"{EXAM}/imports?kind=questions", bank(range(24)))["unchanged"] == 24


def test_files_with_the_old_names_land_in_the_new_domains(server):
    first = server.post(f"{EXAM}/versions", MOVES)
    assert first["blueprint"]["domains"] == [{"domain": "Networks", "weight": 30}, {"domain": "Storage", "weight": 50}]
    server.post(f"{EXAM}/versions", {"renames": [{"from": "Storage", "to": "Data"}]})
    assert "Version 3" in server.post(f"{EXAM}/changes/{first['change']}/undo", status=409)["detail"]

    imported = server.post(f"{EXAM}/imports?kind=questions", bank(range(28)))
    assert (imported["added"], imported["updated"], len(imported["warnings"])) == (4, 0, 4)
    server.post(f"{EXAM}/imports?kind=attributes", "id,domain\nq0,Tape\n")
    server.post(f"{EXAM}/imports?kind=parameters", "item,a,b,domain\nq1,1,0,Disk\n")
    assert domains(server) == {"Networks": 6, "Data": 15}
    server.post(f"{EXAM}/imports?kind=blueprint", "[domains]\nNet = 1\nDisk = 2\nTape = 3\n")
    assert server.get(EXAM)["blueprint"]["domains"] == [
        {"domain": "Networks", "weight": 1}, {"domain": "Data", "weight": 5}]


def test_a_version_waits_for_its_date_and_takes_its_rules_along(ogive, server):
    server.post(f"{EXAM}/imports?kind=blueprint", 'questions = 6\ninclude = ["q0", "q3"]\nconstraints = [' + ",".join(
        f'{{where = {{domain = "{name}"}}, min = 1, max = 2}}' for name in ("Disk", "Tape", "Fax")) + "]\n")
    for fault, words in [({"drops": ["Fox"]}, 'Did you mean "Fax"'), ({}, "changes nothing"),
                         ({**MOVES, "drops": ["Net"]}, "named twice"),
                         ({**MOVES, "from": "2999-02-30"}, "no such date"),
                         ({**MOVES, "blueprint": BLUEPRINT}, 'still has the domain "Net"'),
                         ({"blueprint": "questions = 6\npass_mark = 7"}, "line 2")]:
        assert words in server.post(f"{EXAM}/versions", fault, status=400)["detail"]

    words = ["versions", "add", "--from", "2999-01-01", "--rename", "Disk=Storage", "--rename", "Tape=Storage"]
    assert "Disk + Tape" in ogive.text(*words, "--drop", "Fax")
    assert "waiting" in server.post(f"{EXAM}/versions", MOVES, status=409)["detail"]
    blueprint = server.delete(f"{EXAM}/versions/waiting")["blueprint"]
    assert blueprint["constraints"] == [{"name": None, "where": {"domain": "Storage"}, "min": 2, "max": 4}]
    assert blueprint["include"] == ["q0"]
    server.delete(f"{EXAM}/versions/waiting", status=404)

    assert server.post(f"{EXAM}/versions", {**MOVES, "from": "2999-01-01"})["waits"]
    assert "Fax" in domains(server)
    ogive.sql("UPDATE exam_versions SET starts_at = 0")
    assert domains(server) == {"Networks": 6, "Storage": 12}
    assert server.get(f"{EXAM}/versions")["results"][0]["change"]


def test_a_renamed_exam_keeps_its_links_and_no_name_is_taken_twice(server):
    token = server.link("ada")["token"]
    session = start(server, "ada", token, length=3)
    assert server.put(f"{EXAM}/name", {"name": "Cloud"}) == {"exam": "Cloud", "former_name": "default"}
    assert server.get("/v1/me", token=token)["exam"] == "Cloud"
    assert answer(server, session, token=token)["answered"] == 1, "a page that was open still sends the former name"
    assert 'now called "Cloud"' in server.get(EXAM, status=404)["detail"]

    assert server.post("/v1/exams", {"exam": "Cloud"})["items"] == 24
    server.post("/v1/exams", {"exam": "cloud", "must_be_new": True}, status=409)
    assert server.post("/v1/exams", {"exam": "default", "must_be_new": True})["items"] == 0
    server.get(f"{EXAM}/outline", token=token, status=403)
    server.put(f"{EXAM}/name", {"name": "CLOUD"}, status=409)
    server.post(f"{EXAM}/copies", {"name": "Cloud"}, status=409)
    server.put(f"{EXAM}/name", {"name": ".."}, status=400)

    refusal = server.post(f"{EXAM}/calibrations", status=409)
    assert refusal["detail"] == "there are no questions to calibrate. Upload questions first."
    assert "/imports?kind=questions" in refusal["hint"]


# Every table is in one of these, so that whoever adds one must decide what a copy and a deletion do with it.
COPIED = """exams domain_weights items options topics attributes parts part_choices accepted_answers passages votes
    item_origins dismissed_flags forms form_items calibrations item_parameters learner_rates exam_versions
    item_words item_search exam_pictures pictures exam_totals changes change_records item_versions"""
NOT_COPIED = """learners responses marks first_answers sessions session_items sealed_answers exam_exposure item_exposure
    forecast_runs forecasts outcomes notes study_plans item_reports key_changes tokens receipts events
    former_exam_names imports import_notes imported_learners imported_outcomes
    learner_aliases learner_words token_exams token_counts guest_settings guests guest_questions group_sizes
    assignments response_counts"""
OF_NO_EXAM = "deleted_exams site_origins brand drafts draft_touches draft_groups"


def test_a_copy_has_the_bank_alone_and_a_deletion_leaves_nothing(ogive, server):
    def rows():
        return {table: ogive.sql(f"SELECT count(*) FROM {table}")[0][0] for table in f"{COPIED} {NOT_COPIED}".split()}

    tables = ogive.sql("SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') "
                       "AND name NOT LIKE 'sqlite%'")
    assert sorted(name for name, in tables) == sorted(f"{COPIED} {NOT_COPIED} {OF_NO_EXAM}".split())

    server.post(f"{EXAM}/imports?kind=questions", json.dumps([
        {"id": "typed", "question": f"Which city? {PICTURE}", "type": "text", "answer": ["Paris"], "domain": "Net"}]))
    server.post(f"{EXAM}/imports?kind=votes", "item,answer,votes\nq1,A,32\nq1,B,7\n")
    server.post(f"{EXAM}/calibrations")
    server.post(f"{EXAM}/versions", MOVES)
    server.post(f"{EXAM}/forms", {"count": 1})
    sit(server, "ada", server.link("ada")["token"])
    before = rows()

    copy = "/v1/exams/Spring"
    made = server.post(f"{EXAM}/copies", {"name": "Spring"})
    assert made == {**server.get(EXAM), "exam": "Spring", "learners": 0, "responses": 0, "calibration": 1,
                    "stale": made["stale"]}
    for what in ("questions", "parameters"):
        assert ogive.text("export", what, "--exam", "Spring") == ogive.text("export", what, "--exam", "default")
    server.post(f"{copy}/imports?kind=questions", bank([40]).replace("doubled", "xylophoned"))
    assert domains(server, copy)["Networks"] == 8
    token = server.link("Zebedee", "Spring")["token"]
    session = server.post(f"{copy}/learners/Zebedee/sessions", {"form": "Practice exam 1"}, token=token)
    server.post(f"{copy}/sessions/{session['session']}/submit", token=token, headers={"Idempotency-Key": "k"})

    assert "26 questions, 1 learner" in server.post(f"{copy}/delete", {"confirm": "spring"}, status=400)["detail"]
    assert server.post(f"{copy}/delete", {"confirm": "Spring"})["rows"]["items"] == 26
    assert rows() == before
    assert ogive.sql("PRAGMA foreign_key_check") == []
    stored = b"".join(path.read_bytes() for path in ogive.folder.glob("ogive.db*"))
    assert b"Zebedee" not in stored and b"ylophoned" not in stored
    server.get("/v1/me", token=token, status=401)

    stock(server, "Spring")
    assert domains(server, copy) == {"Even": 20, "Odd": 20}
    assert ogive.sql("SELECT id FROM exams ORDER BY id") == [(1,), (3,)]
    server.post(f"{copy}/delete", {"confirm": "Spring"})
    assert "25 questions" in ogive.text("exams", "delete", "default", "--confirm", "default")
    assert {table: count for table, count in rows().items() if count} == {"tokens": 1}
