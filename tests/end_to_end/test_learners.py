"""Who is who: spellings of one name, namesakes, merging, and one link for several exams."""

import shutil
from pathlib import Path
from urllib.parse import quote

from serving import EXAM, answer, sit, start, stock

FORMAT_3 = Path(__file__).resolve().parents[1] / "fixtures" / "databases" / "format-3.sqlite"


def upload(server, kind, text, exam=EXAM):
    return server.post(f"{exam}/imports?kind={kind}", text)


def listed(server, query="", exam=EXAM):
    return [(one["learner"], one["answers"]) for one in server.get(f"{exam}/learners?{query}")["results"]]


def test_spellings_are_one_learner_and_namesakes_are_two(serve, ogive):
    server = stock(serve())
    log = ('learner,item,answer\nJosé Díaz,q1,A\nJose\u0301  Díaz,q1,A\n"José\nDíaz",q2,B\nＪosé\u00a0Díaz\u200b,q3,A\n'
           'José Díaz,q4,A\njosé díaz,q1,A\n')
    assert upload(server, "responses", log)["added"] == 6
    assert listed(server) == [("José Díaz", 5), ("josé díaz", 1)]
    assert ogive.sql("SELECT item FROM response_log WHERE learner = 'José Díaz' ORDER BY position") == [
        ("q1",), ("q1",), ("q2",), ("q3",), ("q4",)]
    assert upload(server, "responses", log)["added"] == 0

    # A site that keeps its own spelling still reaches the learner with their token.
    spelling = "Jose\u0301 Díaz"
    link = server.link(spelling)
    assert link["learner"] == "José Díaz"
    assert start(server, quote(spelling), link["token"])["learner"] == "José Díaz"
    for broken in "a\nb", "a\rb", "a\u2028b", "a\x85b":
        server.post(f"{EXAM}/links", {"learners": [broken]}, status=400)
        server.post(f"{EXAM}/links", {"names": [broken]}, status=400)
        server.post(f"{EXAM}/learners/{quote(broken)}/sessions", status=400)
        server.put(f"{EXAM}/learners/{quote(spelling)}", {"name": broken}, status=400)
    assert ogive.json("session", "start", "--learner", "Ann\nLee")["learner"] == "Ann Lee"

    one, other = server.post(f"{EXAM}/links", {"names": ["Sam Lee", "Sam  Lee"], "group": "Evening"})["results"]
    assert one["name"] == other["name"] == one["learner"] == "Sam Lee" != other["learner"]
    server.post(f"{EXAM}/learners/{quote(one['learner'])}/sessions", token=other["token"], status=403)
    found = server.post(f"{EXAM}/learner-matches", {"names": ["Sam\u00a0Lee", "Sam"]})["results"]
    assert [len(match["learners"]) for match in found] == [2, 0]
    server.post(f"{EXAM}/learners", {"name": "Bo", "id": "Sam Lee"}, status=409)

    renamed = server.put(f"{EXAM}/learners/Sam%20Lee", {"name": "Samuel Øst", "group": ""})
    assert (renamed["learner"], renamed["name"], renamed["group"]) == ("Sam Lee", "Samuel Øst", None)
    assert server.get("/v1/me", token=one["token"])["name"] == "Samuel Øst"
    assert "Samuel Øst" in server.get(f"{EXAM}/learners/Sam%20Lee/report")
    for query, wanted in {"search=DIAZ%20jo": ["José Díaz", "josé díaz"], "search=samu": ["Sam Lee"], "search=%25": [],
                          "search=lee&group=Evening": [other["learner"]], "group=Evening": [other["learner"]],
                          "without_link=true": ["josé díaz", "Ann Lee"]}.items():
        assert [name for name, _ in listed(server, query)] == wanted, query
    page = server.get(f"{EXAM}/learners?limit=2&offset=2")
    assert (page["total"], page["next_offset"], page["results"][0]["learner"]) == (5, 4, "Ann Lee")
    tokens = server.get("/v1/tokens?exam=default&newest_first=true&limit=1")
    assert (tokens["total"], tokens["results"][0]["id"]) == (3, other["id"])
    assert [token["id"] for token in server.get("/v1/tokens?search=samuel")["results"]] == [one["id"]]
    for group, warns in ("RED", False), ("Blue", True):
        result = upload(server, "responses", f"learner,item,answer,group\nKim,q1,A,Red\nKim,q2,A,{group}\n")
        assert ("more than one group" in str(result)) == warns


def test_twins_from_an_earlier_release_stay_apart_until_they_are_merged(serve, ogive):
    shutil.copyfile(FORMAT_3, ogive.database)
    [(row, exam)] = ogive.sql("SELECT id, name FROM exams ORDER BY id LIMIT 1")
    names = ["Zoë Ng", "Zoe\u0308  Ng", "Zoë\nNg"]
    for name in names:
        ogive.sql("INSERT INTO learners (exam_id, name) VALUES (?, ?)", row, name)
    owner = ogive.json("token", "create", "--owner")["token"]
    server, path = serve(), f"/v1/exams/{quote(exam)}"
    server.owner_token = owner
    assert [name for name, _ in listed(server, "search=zoe%20ng", path)] == names
    for name in names:
        link = server.post(f"{path}/links", {"learners": [name]})["results"][0]
        assert server.put(f"{path}/learners/{quote(name)}/study", {"minutes": 5}, token=link["token"])
    server.get(f"{path}/learners/{quote(names[0])}/sessions", token=link["token"], status=403)
    assert r"--learner $'Zo\xc3\xab\x0aNg' --into $'Zo\xc3\xab Ng'" in ogive.text("learner", "twins", "--exam", exam)
    for pair in server.get(f"{path}/twins")["results"]:
        server.post(f"{path}/learners/{quote(pair['twin']['learner'])}/merge", {"into": pair["original"]["learner"]})
    assert listed(server, "search=zoe%20ng", path) == [("Zoë Ng", 0)] and server.get(f"{path}/twins")["total"] == 0


def test_a_merge_joins_everything_and_can_be_repeated(serve, ogive):
    server = stock(serve())
    log = ("learner,item,answer,time,group\nada,q1,B,2025-03-02,\nada,q2,A,2025-03-04,\n"
           "lovelace,q1,A,2025-03-01,Red\nlovelace,q3,A,2025-03-03,Red\nbo,q1,A,2025-03-01,\n")
    upload(server, "responses", log)
    upload(server, "outcomes", "learner,passed,time\nada,0,2025-04-01\nlovelace,0,2025-04-01\nlovelace,1,2025-05-01\n")
    tokens = {name: server.link(name)["token"] for name in ("ada", "lovelace")}
    for name, token in tokens.items():
        server.put(f"{EXAM}/learners/{name}/notes/q1", {"note": f"by {name}", "bookmarked": name != "ada"}, token=token)
        server.post(f"{EXAM}/learners/{name}/item-reports", {"item": "q1", "comment": f"says {name}"}, token=token)
        server.post(f"{EXAM}/learners/{name}/sessions", {"mode": "practice", "items": ["q1"]},
                    headers={"Idempotency-Key": name})
        server.post(f"{EXAM}/learners/{name}/readiness")
    ogive.sql("UPDATE sessions SET request_key = 'the same for both'")
    server.put(f"{EXAM}/learners/ada/study", {"minutes": 20})
    server.put(f"{EXAM}/learners/lovelace/study", {"minutes": 45, "time_zone": "UTC"})
    left_open = start(server, "lovelace", tokens["lovelace"], mode="practice", items=["q5", "q6"])

    # A fault at the very last step leaves nothing behind.
    ogive.sql("CREATE TRIGGER fault BEFORE INSERT ON learner_aliases BEGIN SELECT RAISE(ABORT, 'fault'); END")
    assert "fault" in ogive.error("learner", "merge", "--learner", "lovelace", "--into", "ada")
    ogive.sql("DROP TRIGGER fault")

    merged = server.post(f"{EXAM}/learners/lovelace/merge", {"into": "ada"})
    assert (merged["responses"], merged["sessions"], merged["already_merged"]) == (2, 2, False)
    assert ogive.sql("SELECT position, item, answer FROM response_log WHERE learner = 'ada' ORDER BY 1") == [
        (1, "q1", "A"), (2, "q1", "B"), (3, "q3", "A"), (4, "q2", "A")]
    assert ogive.sql("SELECT name, answer, learners FROM first_answers JOIN items ON id = item_id ORDER BY 1") == [
        ("q1", "A", 2), ("q2", "A", 1), ("q3", "A", 1)]
    assert ogive.sql("SELECT bookmarked, note FROM notes") == [(1, "by ada\nby lovelace")]
    assert ogive.sql("SELECT comment FROM item_reports") == [("says ada\nsays lovelace",)]
    assert ogive.sql("SELECT time_zone, minutes FROM study_plans") == [("UTC", 20)]
    assert ogive.sql("SELECT passed, responses_before FROM outcomes ORDER BY taken_at") == [(0, 4), (1, 3)]
    assert ogive.sql("SELECT DISTINCT learner FROM readiness") == [("ada",)]
    assert server.get(f"{EXAM}/learners")["results"][0]["group"] == "Red"
    assert ogive.sql("PRAGMA foreign_key_check") == []

    before = ogive.dump()
    assert server.post(f"{EXAM}/learners/lovelace/merge", {"into": "ada"})["already_merged"]
    server.post(f"{EXAM}/learners/lovelace/merge", {"into": "bo"}, status=409)
    server.post(f"{EXAM}/learners/ada/merge", {"into": "lovelace"}, status=400)
    server.post(f"{EXAM}/learners/ada/merge", {"into": "nobody"}, status=404)
    server.delete(f"{EXAM}/learners/lovelace", status=409)
    assert ogive.dump() == before
    assert upload(server, "responses", log)["added"] == 0 and listed(server) == [("ada", 4), ("bo", 1)]

    # The page that was open under the old id goes on working.
    assert answer(server, left_open, token=tokens["lovelace"])["learner"] == "ada"
    assert server.get(f"{EXAM}/learners/lovelace/sessions", token=tokens["lovelace"])["total"] == 3
    server.delete(f"{EXAM}/learners/ada")
    assert not [line for line in ogive.dump() if "lovelace" in line]


def test_erasing_takes_a_learners_former_ids_and_own_words_too(serve, ogive):
    server = serve()
    server.post(f"{EXAM}/imports?kind=questions&file=bank.gift", "::t1::What is the capital of France? {=Paris}\n")
    log = ("learner,item,answer,group\nzeb.old,t1,Lyon,Day\nzeb.old,t1,Nice,Evening\nzeb,t1,zeb's town,Day\n"
           "bob,t1,Paris,Day\nbob,t1,Lyon,Day\n")
    assert "zeb.old" in str(upload(server, "responses", log)["warnings"])
    server.post(f"{EXAM}/learners/zeb.old/merge", {"into": "zeb"})
    assert server.delete(f"{EXAM}/learners/zeb")["compacted"]
    assert ogive.sql("SELECT answer FROM marks ORDER BY 1") == [("Lyon",), ("Paris",)]
    assert not [path.name for path in ogive.folder.glob("ogive.db*") if b"zeb" in path.read_bytes()]


def test_every_table_about_a_learner_is_known_to_the_merge(ogive):
    """The merge moves rows by their foreign key. Where only one of two learners' rows can stay, it must know how."""
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,correct\nada,q1,1\n"))
    tables = {name for name, in ogive.sql(
        "SELECT t.name FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k WHERE k.\"table\" = 'learners'")}
    named = {name for name, in ogive.sql("SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
                                         "WHERE t.type = 'table' AND c.name = 'learner_id'")}
    joined = {"responses", "notes", "item_reports", "study_plans", "outcomes", "sessions"}
    moved = {"tokens", "token_exams", "forecasts", "events", "learner_aliases"}
    dropped = {"guests", "imported_learners", "learner_words"}
    assert named == tables == joined | moved | dropped
    assert not ogive.sql("SELECT t.name FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k "
                         "WHERE k.\"table\" = 'responses'"), "the merge renumbers responses"


def test_one_link_reaches_the_exams_that_the_owner_chose(serve, ogive):
    server = serve()
    for exam in "default", "history", "physics":
        stock(server, exam)
    old = server.link("ada")
    server.link("ada", "physics")

    def reach(link):
        return [(seat["exam"], seat["learner"]) for seat in server.get("/v1/me", token=link["token"])["exams"]]

    before = ogive.dump()
    server.post(f"{EXAM}/links", {"learners": ["bo", "ada"], "other_exams": ["history", "physics"]}, status=409)
    assert ogive.dump() == before
    [link] = server.post(f"{EXAM}/links", {"learners": ["ada"], "other_exams": ["history"]})["results"]
    assert reach(link) == [("default", "ada"), ("history", "ada")] and reach(old) == [("default", "ada")]
    session = server.post("/v1/exams/history/learners/ada/sessions", token=link["token"])
    server.get(f"/v1/exams/history/sessions/{session['session']}", token=link["token"])
    server.get(f"{EXAM}/sessions/{session['session']}", token=link["token"], status=404)
    server.get(f"/v1/exams/history/sessions/{session['session']}", token=old["token"], status=403)
    server.get("/v1/exams/physics/learners/ada/sessions", token=link["token"], status=403)

    seat = f"/v1/tokens/{link['id']}/exams"
    server.put(f"{seat}/physics", status=409)
    server.put(f"{seat}/physics", {"learner": "a.king"})
    server.put(f"{seat}/physics", {"learner": "ada"}, status=409)
    server.get("/v1/exams/physics/learners/a.king/sessions", token=link["token"])
    server.get("/v1/exams/physics/learners/ada/sessions", token=link["token"], status=403)
    [second] = server.post(f"{EXAM}/links", {"learners": ["ada"], "other_exams": ["physics"]})["results"]
    assert reach(second) == [("default", "ada"), ("physics", "a.king")]
    assert server.delete(f"/v1/tokens/{second['id']}/exams/default")["exam"] == "physics"
    server.delete(f"/v1/tokens/{second['id']}/exams/physics", status=409)

    sit(server, "ada", link["token"])
    assert server.delete(f"{EXAM}/learners/ada")["other_exams"] == ["history", "physics"]
    server.get("/v1/me", token=old["token"], status=401)
    assert reach(link) == [("history", "ada"), ("physics", "a.king")]
    ogive.run("exams", "rename", "physics", "science")
    ogive.run("exams", "delete", "history", "--confirm", "history")
    assert reach(link) == [("science", "a.king")]
    assert [server.get(f"/v1/tokens?exam={exam}")["total"] for exam in ("default", "science")] == [0, 3]
    assert ogive.sql("PRAGMA foreign_key_check") == []
