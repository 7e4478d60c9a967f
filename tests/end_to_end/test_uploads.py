"""Previews, reworded questions, past imports and taking them back. The questions are model-written."""

import json
from urllib.parse import quote

from serving import EXAM, answer, numbered_bank, start

KINDS = ["questions", "votes", "responses", "parameters", "blueprint", "outcomes", "readiness", "attributes"]
HEADER = "question,A,B,C,D,key,domain\n"
PORT = "Which port does HTTPS use?,22,80,443,8080,C,Networks\n"
OTHERS = ("Which of these is a database?,SQLite,Bash,Git,Vim,A,Storage\n",
          "Which command lists files?,cd,ls,rm,cp,B,Tools\n")
REWORDED = PORT.replace("Which port does HTTPS use?", "Where do browsers connect for encrypted pages?")


def upload(server, kind, content, status=None, **options):
    query = "".join(f"&{name}={quote(value if isinstance(value, str) else json.dumps(value))}"
                    for name, value in options.items())
    return server.post(f"{EXAM}/imports?kind={kind}&file={kind}.csv{query}", content, status=status)


def take_back(server, imported, status=None, **body):
    return server.post(f"{EXAM}/imports/{imported['change']}/undo", body, status=status)


def rows(ogive, *queries):
    return [ogive.sql(query) for query in queries]


def evidence(ogive):
    """What the exports are made from, and what is kept in step with it."""
    return rows(ogive, "SELECT name, text, key, domain, status, bare_max_score FROM items ORDER BY id",
                "SELECT name, group_name FROM learners ORDER BY id", "SELECT active_calibration, questions FROM exams",
                "SELECT learner, position, item, answer, correct, part_score FROM response_log",
                "SELECT * FROM first_answers WHERE learners > 0",
                *(f"SELECT * FROM {table}" for table in
                  ("options", "attributes", "passages", "votes", "marks", "outcomes", "forecasts", "item_origins")),
                "PRAGMA foreign_key_check")


def texts(ogive):
    return [text for text, in ogive.sql("SELECT text FROM items ORDER BY id")]


def test_imports_of_every_kind_are_taken_back_one_by_one_and_can_be_repeated(serve, ogive):
    server = serve()
    upload(server, "questions", numbered_bank(4))
    upload(server, "responses", "learner,item,correct,group\nana,q1,1,red\nana,q2,0,red\n")
    before = ogive.text("export", "questions")
    estimate = ("learner,created_at,calibration,verdict,answers,pass_probability,expected_score,score_low,score_high,"
                "ability,ability_se,questions,pass_mark_low,pass_mark_high\n"
                "cy,2026-01-05T10:00:00Z,3,ready,40,0.9,0.8,0.7,0.9,1.1,0.3,50,0.7,0.7\n")
    files = [
        ("votes", "item,answer,votes\nq1,A,30\nq1,D,4\n"),
        ("votes", "item,answer,votes\nq1,A,31\nq1,D,9\nq2,B,3\n"),
        ("responses", "learner,item,answer,correct,group\nana,q1,A,1,blue\nana,q2,D,0,blue\nana,q3,B,0,blue\n"
                      "bo,q1,D,0,\nbo,x9,,1,\n"),
        ("questions", "id,question,A,B,C,key,passage,passage_text\nq1,Which is one squared?,2,1,3,B,,\n"
                      "n1,Who kept it?,Odile,Ann,Bo,A,lamp,Odile kept the lighthouse.\n"),
        ("attributes", "id,level\nq1,2\nn1,3\n"),
        ("blueprint", "questions = 3\n"),
        ("parameters", "item,a,b\nq1,1,0\np7,1,1\n"),
        ("parameters", "item,a,b\nq1,2,0\n"),
        ("outcomes", "learner,passed,time\nana,0,2026-01-05\n"),
        ("outcomes", "learner,passed,time\nana,1,2026-01-05\nbo,1,2026-01-06\n"),
        ("readiness", estimate)]
    assert {kind for kind, _ in files} == set(KINDS)
    for _ in range(2):
        states = [(evidence(ogive), upload(server, kind, content)) for kind, content in files]
        assert "change" in take_back(server, states[8][1], status=409)["detail"]
        for state, imported in reversed(states):
            now = evidence(ogive)
            assert now != state
            foreseen = take_back(server, imported, dry_run=True)
            assert evidence(ogive) == now and foreseen["notes"] and not foreseen["changed"]
            assert take_back(server, imported)["notes"] == foreseen["notes"]
            assert evidence(ogive) == state, imported["files"]
    assert not take_back(server, states[0][1])["changed"]
    assert ogive.text("export", "questions") == before
    assert (server.get(EXAM)["responses"], server.get(EXAM)["learners"]) == (2, 1)


def test_later_answers_close_up_and_single_rows_are_no_import(serve, ogive):
    server = serve()
    upload(server, "questions", numbered_bank(4))
    wrong = upload(server, "responses", "learner,item,answer\nana,q1,B\nana,q2,B\nbo,q1,C\n")
    upload(server, "outcomes", "learner,passed\nana,1\n")
    sent = server.post(f"{EXAM}/responses", {"responses": [{"learner": "ana", "item": "q1", "answer": "A"}]})
    assert sent["change"] is None and upload(server, "questions", numbered_bank(4))["change"] is None
    assert [one["kind"] for one in server.get(f"{EXAM}/imports")["results"]] == ["outcomes", "responses", "questions"]
    server.post(f"{EXAM}/calibrations")

    notes = " ".join(take_back(server, wrong)["notes"])
    assert "Removes 3 answers. Removes 1 learner. Keeps 1 learner" in notes and "Calibration 1" in notes
    assert rows(ogive, "SELECT learner, position, item FROM response_log", "SELECT responses_before FROM outcomes",
                "SELECT answer, learners FROM first_answers", "SELECT answer FROM marks") == [
        [("ana", 1, "q1")], [(0,)], [("A", 1)], [("A",)]]


def test_answered_questions_are_retired_and_open_sessions_keep_their_own(serve, ogive):
    server = serve()
    first = upload(server, "questions", HEADER + PORT + "".join(OTHERS))
    upload(server, "questions", numbered_bank(6))
    server.post(f"{EXAM}/calibrations")
    port = first["first_questions"][0]["id"]
    server.post(f"{EXAM}/responses", {"responses": [{"learner": "bo", "item": port, "answer": "C"}]})
    session = start(server, "ana", mode="practice", items=["q1", "q2", "q3"])

    notes = " ".join(take_back(server, first, dry_run=True)["notes"])
    assert "Removes 2 questions" in notes and f'Retires 1 question ("{port}")' in notes
    take_back(server, first)
    assert ogive.sql("SELECT name, status FROM items ORDER BY id LIMIT 2") == [(port, "retired"), ("q0", "active")]
    asked = set()
    while session["question"]:
        asked.add(session["question"]["id"])
        session = answer(server, session)
    assert asked == {"q1", "q2", "q3"}
    again = upload(server, "questions", HEADER + PORT + "".join(OTHERS))
    assert (again["added"], again["updated"]) == (2, 1)
    assert ogive.sql("SELECT DISTINCT status FROM items") == [("active",)]


def test_a_reworded_question_is_offered_and_each_choice_does_what_it_says(serve, ogive):
    server = serve()
    port = upload(server, "questions", HEADER + PORT + "".join(OTHERS))["first_questions"][0]["id"]
    upload(server, "votes", f"item,answer,votes\n{port},C,9\n")
    upload(server, "responses", f"learner,item,answer\nana,{port},C\n")
    before, old = evidence(ogive), texts(ogive)

    offer, = upload(server, "questions", HEADER + REWORDED, dry_run=True)["reworded"]
    assert (offer["item"], offer["line"], offer["choice"], offer["suggested"]) == (port, 2, "separate", "afresh")
    assert (offer["stored"]["text"], offer["given"]["answers"]) == (old[0], ["C"])
    new = offer["given"]["text"]
    for content, options, stems, votes, superseded in [
            (REWORDED + "".join(OTHERS), {}, [new, *old[1:]], 9, 0),
            (REWORDED, {"keep": [port]}, [new, *old[1:]], 9, 0),
            (REWORDED, {"reworded": "afresh"}, [new, *old[1:]], 0, 1),
            (REWORDED + "".join(OTHERS), {"reworded": "keep", "separate": [port]}, [*old, new], 9, 0)]:
        imported = upload(server, "questions", HEADER + content, **options)
        assert texts(ogive) == stems
        assert rows(ogive, "SELECT total(votes) FROM votes", "SELECT superseded FROM response_log") == [
            [(votes,)], [(superseded,)]]
        assert upload(server, "questions", HEADER + content)["change"] is None
        take_back(server, imported)
        assert evidence(ogive) == before
    assert "nope" in upload(server, "questions", HEADER + REWORDED, keep=["nope"], status=404)["detail"]

    ogive.write("new.csv", HEADER + REWORDED)
    shown = ogive.text("import", "questions", "new.csv", "--afresh", port, "--dry-run")
    assert f'new.csv, line 2: a new version of "{port}", whose statistics start afresh' in shown
    assert old[0] in shown and "C. 443" in shown and "Right: C" in shown


def test_an_old_file_leaves_the_owners_edits_but_brings_its_own_news(serve, ogive):
    server = serve()
    old = "question,A,B,C,key,domain,explanation,votes\nWhat is the capital of Peru?,Lima,Quito,Bogota,A,Maps,,A: 8\n"
    item = upload(server, "questions", old)["first_questions"][0]["id"]
    edit = {"text": "Name the seat of government.", "domain": "Politics", "statistics": "keep", "key": ["C"],
            "options": [{"text": text} for text in ("Quito", "Bogota", "Lima")]}
    server.put(f"{EXAM}/items/{item}", edit)
    before = evidence(ogive)
    again = upload(server, "questions", old)
    assert again["unchanged"] == 1 and evidence(ogive) == before
    assert "earlier text, options, domain; your edit stays" in again["warnings"][-1]["reason"]

    newer = upload(server, "questions", old.replace("Maps,", "Andes,Since 1535."))
    assert "you had edited its domain" in newer["warnings"][-1]["reason"]
    assert rows(ogive, "SELECT text, key, domain, explanation FROM items", "SELECT answer FROM votes") == [
        [(edit["text"], "C", "Andes", "Since 1535.")], [("C",)]]

    case = "id,question,A,B,key,passage,passage_text\nn1,Who kept it?,Odile,Ann,A,lamp,Odile kept the lihgthouse.\n"
    upload(server, "questions", case)
    server.put(f"{EXAM}/items/n1", {"passage_text": "Odile kept the lighthouse."})
    assert "your edit stays" in upload(server, "questions", case)["warnings"][0]["reason"]
    assert ogive.sql("SELECT text FROM passages") == [("Odile kept the lighthouse.",)]


def test_every_warning_has_its_line_before_and_after_the_import(ogive):
    ogive.write("bank.csv", "id,question,A,B,key,most voted\n" +
                "".join(f"q{n},Is {n} even?,Yes,No,A,B\nbad{n},Is {n} odd?,Yes,No,E,\n" for n in range(30)))
    dry = ogive.run("import", "questions", "bank.csv", "--skip-bad-rows", "--dry-run")
    number = ogive.json("import", "questions", "bank.csv", "--skip-bad-rows")["change"]
    for text in (dry.stdout + dry.stderr, ogive.text("import", "show", number)):
        assert all(f"bank.csv, line {line}:" in text for line in range(2, 62))
    assert "Removes 30 questions" in ogive.text("import", "undo", number)
    assert "taken back" in ogive.text("import", "list")


def test_a_source_of_votes_is_taken_back_with_undo_and_other_kinds_are_refused(serve, ogive):
    server = serve()
    upload(server, "questions", numbered_bank(3))
    upload(server, "votes", "item,answer,votes,source\nq1,A,30,Forum\nq2,A,5,Forum\nq1,B,2,\n")
    before = evidence(ogive)
    assert server.get(f"{EXAM}/vote-sources")["results"] == [
        {"source": "", "questions": 1, "votes": 2}, {"source": "Forum", "questions": 2, "votes": 35}]
    assert '"Forum"' in server.post(f"{EXAM}/vote-sources/remove", {"source": "blog"}, status=404)["detail"]
    removed = server.post(f"{EXAM}/vote-sources/remove", {"source": "forum"})
    assert ogive.sql("SELECT source, votes FROM votes") == [("", 2)]
    server.post(f"{EXAM}/changes/{removed['change']}/undo")

    log = "learner,item,result\nana,q1,1\n"
    for kind, content, advice in [
            ("votes", numbered_bank(3), "as questions"), ("attributes", numbered_bank(3), "as questions"),
            ("votes", "id,question,A,B,key\nq1,一の二乗,1,2,A\n", "as questions"),
            ("votes", "Which is 1 squared?\nA. 1\nB. 2\nANSWER: A\n", "as questions"),
            ("attributes", "item,answer,votes\nq1,A,3\n", "as votes"), ("outcomes", log, "as learners' answers"),
            ("attributes", log, "as learners' answers"), ("attributes", "item,a,b\nq1,1,0\n", "item parameters")]:
        assert advice in upload(server, kind, content, skip_bad_rows=True, status=400)["detail"]
    assert evidence(ogive) == before

    upload(server, "votes", "id,A,B,votes_A,votes_B\nq1,1,2,70,8\n", source="new")
    assert ogive.sql("SELECT answer, votes FROM votes WHERE source = 'new'") == [("A", 70), ("B", 8)]
    assert server.get(f"{EXAM}/imports/1")["added"] == 3
