"""The HTTP API does what its description says. The `serve` fixture checks every reply against that description."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from serving import EXAM, OPERATIONS, SPEC, answer, numbered_bank, sit, start, stock


def use_the_pages(server):
    assert server.get("/healthz", token=None) == {"status": "ok"}
    assert server.get("/openapi.json", token=None) == SPEC
    for page in "/", "/owner", "/report":
        assets = re.findall(r'"/?(assets/[^"]+)"', server.get(page, token=None))
        assert assets and all(server.get("/" + asset, token=None) for asset in assets)
        assert "script-src 'self'" in server.request("GET", page).headers["Content-Security-Policy"]
    server.get("/assets/%2E%2E/server%2Fopenapi.json", status=404)


def use_the_sites(server):
    assert "customElements.define" in server.get("/embed.js", token=None)
    assert server.get("/embed/1/embed/element.css", token=None)
    site = server.post("/v1/origins", {"origin": "https://a.example"})
    assert server.get("/v1/origins")["results"] == [site] == [server.delete(f"/v1/origins/{site['id']}")]
    assert server.put("/v1/brand/logo", '<svg xmlns="http://www.w3.org/2000/svg"/>') == server.get("/v1/brand")
    assert server.put("/v1/brand", {"colour": "#000"})["logo"] and not server.delete("/v1/brand/logo")["logo"]
    assert server.get("/embed.json", token=None) == {"allowed": True, "colour": "#000000"}


def use_the_bank(server, ogive):
    assert server.get("/v1/exams")["results"] == []
    assert server.post("/v1/exams", {"exam": "default"}) == server.post("/v1/exams", {"exam": "default"})
    assert not server.get(f"{EXAM}/outline")["calibrated"]
    assert server.post(f"{EXAM}/imports?kind=questions&dry_run=true", numbered_bank())["added"] == 40
    assert server.get(EXAM)["items"] == 0
    stock(server)
    server.post(f"{EXAM}/imports?kind=votes&source=forum", "item,answer,votes\nq1,A,2\nq1,B,60\n")
    server.post(f"{EXAM}/imports?kind=blueprint", "questions = 4\nminutes = 30\n")
    assert server.post(f"{EXAM}/calibrations", {"model": "auto"})["calibration"] == 2
    server.put(f"{EXAM}/calibrations/active", {"calibration": 1})
    assert [entry["active"] for entry in server.get(f"{EXAM}/calibrations")["results"]] == [True, False]
    assert server.get(f"{EXAM}/items")["results"] == ogive.json("items")
    assert server.get(f"{EXAM}/items/q1")["votes"] == 62
    assert server.get(f"{EXAM}/item-filters")["flags"]
    assert server.post(f"{EXAM}/bulk-changes", {"action": "retire", "items": ["q1"], "dry_run": True})["changed"] == 1
    assert server.get(f"{EXAM}/outline")["domains"][0] == {"domain": "Even", "items": 20, "topics": ["squares"]}
    assert server.get(f"{EXAM}/preflight?mode=mock") == {"warnings": []}
    too_long = server.get(f"{EXAM}/preflight?mode=mock&length=90")
    assert too_long == ogive.json("preflight", "--mode", "mock", "--length", 90)
    assert "an exam of 90 needs 90" in too_long["warnings"][0]


def use_a_mock(server, token):
    session = start(server, "ada", token, mode="mock")
    path, first = f"{EXAM}/sessions/{session['session']}", session["question"]["id"]
    assert len(session["sheet"]) == 4 and 1790 <= session["seconds_left"] <= 1800
    assert answer(server, session, token=token)["question"]["position"] == 2
    assert server.put(f"{path}/flags/{first}", {"flagged": True}, token=token)["sheet"][0]["flagged"]
    assert server.delete(f"{path}/answers/{first}", token=token)["answered"] == 0
    assert server.put(f"{path}/position", {"position": 4}, token=token)["question"]["position"] == 4
    answer(server, server.get(path, token=token), token=token)
    assert server.post(f"{path}/submit", token=token)["score"] == {
        "right": 1, "questions": 4, "passed": False, "points": 1, "max_points": 4, "scale": None, "scaled_score": None,
        "pass_mark": 0.7, "withheld": 0}
    assert [entry["answered"] for entry in server.get(f"{path}/review", token=token)["questions"]] == [0, 0, 0, 1]


def give_up(server):
    server.post("/v1/exams/bare/imports?kind=parameters", "item,a,b\nx,1,0\n")
    first, second = (server.post("/v1/exams/bare/learners/cy/sessions", {})["session"] for _ in range(2))
    assert server.post(f"/v1/exams/bare/sessions/{first}/skip", {"item": "x"})["done"]
    assert server.post(f"/v1/exams/bare/sessions/{second}/discard")["discarded"]


def use_the_class(server):
    assert [group["group"] for group in server.get(f"{EXAM}/class/groups")["results"]] == ["a", "b"]
    assert [one["learner"] for one in server.get(f"{EXAM}/class/learners?group=b")["results"]] == ["bo"]
    assert {one["domain"] for one in server.get(f"{EXAM}/class/domains")["results"]} == {"Even", "Odd"}
    assert server.get(f"{EXAM}/class") and "results" in server.get(f"{EXAM}/class/missed")
    number = server.post(f"{EXAM}/assignments", {"form": "A/B 1", "group": "b", "due": "2999-01-01"})["assignment"]
    assert server.get(f"{EXAM}/assignments")["total"] == server.get(f"{EXAM}/learners/bo/assignments")["total"] == 1
    assert [one["learner"] for one in server.get(f"{EXAM}/assignments/{number}/learners")["results"]] == ["bo"]
    assert server.delete(f"{EXAM}/assignments/{number}")["form"] == "A/B 1"


def use_the_forms(server):
    (built,) = server.post(f"{EXAM}/forms", {"count": 1, "name": "A/B"})["results"]
    path = f"{EXAM}/forms/A%2FB%201"
    assert server.get(f"{EXAM}/forms")["results"] == [built]
    assert [question["item"] for question in server.get(path)["questions"]] == built["items"]
    assert "Answer sheet: A/B 1" in server.get(f"{path}/paper")
    use_the_class(server)
    assert server.delete(path) == {"form": "A/B 1"}


def use_the_results(server, ogive, token):
    ada = f"{EXAM}/learners/ada"
    assert [entry["mode"] for entry in server.get(f"{ada}/sessions", token=token)["results"]] == ["adaptive", "mock"]
    assert server.get(f"{ada}/readiness", token=token)["pass_probability"] == pytest.approx(
        ogive.json("readiness", "--learner", "ada")["pass_probability"], abs=1e-3)
    rows = len(ogive.sql("SELECT * FROM readiness"))
    server.post(f"{ada}/readiness")
    assert len(ogive.sql("SELECT * FROM readiness")) == rows + 1
    server.post(f"{EXAM}/responses", {"responses": [{"learner": "bo", "item": "q2", "answer": ["A"], "group": "b"}]})
    assert [(one["learner"], one["group"]) for one in server.get(f"{EXAM}/learners")["results"]] == [
        ("ada", "a"), ("bo", "b")]
    assert [entry["learner"] for entry in server.get(f"{EXAM}/readiness?group=b")["results"]] == ["bo"]
    assert server.get(f"{EXAM}/cohort?group=b")["learners"] == 1
    assert server.get(f"{EXAM}/suspects")["results"] == []
    for report in f"{ada}/report", f"{EXAM}/reports/cohort":
        assert "ada" in server.get(report)


def use_the_fix_list(server, token):
    def flags():
        return {(entry["item"], entry["flag"]) for entry in server.get(f"{EXAM}/audit?limit=1000")["results"]}

    def fix(item, action, **fields):
        return server.post(f"{EXAM}/items/{item}/fixes", {"action": action, **fields})

    server.post(f"{EXAM}/learners/ada/item-reports", {"item": "q5", "comment": "Typo"}, token=token)
    assert flags() >= {("q1", "key_disputed"), ("q5", "reported")}
    assert "Typo" in server.get(f"{EXAM}/reports/bank")
    assert fix("q1", "set_key", key=["B"])["key"] == ["B"] and fix("q5", "dismiss", flag="reported")["changed"]
    assert not flags() & {("q1", "key_disputed"), ("q5", "reported")}
    assert fix("q1", "undo_key")["key"] == ["A"] and fix("q5", "reopen", flag="reported")["changed"]
    assert [fix("q6", action)["status"] for action in ("retire", "restore")] == ["retired", "active"]
    assert fix("q6", "variants", other_item="q7")["variant_group"]
    assert fix("q6", "separate")["variant_group"] is None


def use_the_quizzes(server, token):
    ada = f"{EXAM}/learners/ada"
    assert server.get(f"{ada}/quiz-counts", token=token)["all"] > 0
    assert server.get(f"{ada}/suggestions", token=token)["total"] > 0
    item = server.get(f"{ada}/questions", token=token)["results"][0]["item"]
    note = server.put(f"{ada}/notes/{item}", {"note": "Again"}, token=token)
    assert server.get(f"{ada}/notes", token=token)["results"] == [note]
    assert server.get(f"{ada}/questions/{item}", token=token)["note"] == "Again"


def use_the_learners(server, token):
    assert server.post(f"{EXAM}/learners", {"name": "Cy", "id": "c1"})["learner"] == "c1"
    assert server.put(f"{EXAM}/learners/c1", {"name": "Cyrus"})["name"] == "Cyrus"
    assert server.post(f"{EXAM}/learner-matches", {"names": ["Cyrus"]})["results"][0]["learners"][0]["learner"] == "c1"
    assert server.get(f"{EXAM}/twins")["total"] == 0
    server.put(f"{EXAM}/guests", {"enabled": True})
    guest = server.post(f"{EXAM}/guests", token=None)["learner"]
    assert server.get(f"{EXAM}/guests")["guests"] == 1
    assert server.post(f"{EXAM}/guests/{guest}/merge", {"learner": "c1"})["merged"] == guest
    assert server.post(f"{EXAM}/learners/c1/merge", {"into": "ada"})["merged"] == "c1"
    server.post("/v1/exams", {"exam": "second"})
    seat = f"/v1/tokens/{server.get('/v1/me', token=token)['id']}/exams/second"
    assert [len(server.put(seat)["exams"]), len(server.delete(seat)["exams"])] == [2, 1]


def use_the_imports(server):
    number = server.post(f"{EXAM}/imports?kind=votes&source=stray", "item,answer,votes\nq1,A,3\n")["change"]
    assert server.get(f"{EXAM}/imports")["results"][0]["import"] == server.get(f"{EXAM}/imports/{number}")["import"]
    assert server.post(f"{EXAM}/imports/{number}/undo", {"dry_run": True})["notes"]
    assert {"source": "stray", "questions": 1, "votes": 3} in server.get(f"{EXAM}/vote-sources")["results"]
    assert server.post(f"{EXAM}/vote-sources/remove", {"source": "stray"})["votes"] == 3


def use_a_whole_exam(server):
    server.post(f"{EXAM}/copies", {"name": "copy"})
    exam = f"/v1/exams/{server.put('/v1/exams/copy/name', {'name': 'next'})['exam']}"
    assert server.post(f"{exam}/versions", {"from": "2999-01-01", "drops": ["Odd"]})["waits"]
    assert server.get(f"{exam}/versions")["results"] == [server.delete(f"{exam}/versions/waiting")]
    assert [event["type"] for event in server.get(f"{exam}/events")["results"]] == ["calibration_made"]
    assert server.post(f"{exam}/delete", {"confirm": "next"})["rows"]["exams"] == 1


def test_every_operation_works_as_described_starting_from_no_database(serve, ogive):
    server = serve()
    use_the_pages(server)
    use_the_sites(server)
    use_the_bank(server, ogive)
    token = server.post(f"{EXAM}/links", {"learners": ["ada"], "group": "a"})["results"][0]["token"]
    assert server.get("/v1/me", token=token)["learner"] == "ada"
    assert server.put(f"{EXAM}/learners/ada/study", {"minutes": 5}, token=token)["minutes"] == 5
    assert server.get(f"{EXAM}/learners/ada/study", token=token)["advice"] == "no_date"
    use_a_mock(server, token)
    assert sit(server, "ada", token)["stop_reason"] == "length"
    use_the_results(server, ogive, token)
    use_the_fix_list(server, token)
    use_the_forms(server)
    give_up(server)
    use_the_imports(server)
    use_the_quizzes(server, token)
    use_the_learners(server, token)
    assert server.delete(f"/v1/tokens/{server.post('/v1/tokens', {'label': 'spare'})['id']}")["revoked_at"]
    assert [entry["role"] for entry in server.get("/v1/tokens")["results"]] == ["owner", "learner", "owner"]
    assert server.delete(f"{EXAM}/learners/bo")["rows"]["responses"] == 1
    draft = {"text": "Which is prime?", "options": [{"text": "7"}, {"text": "8"}], "key": "A"}
    assert server.post(f"{EXAM}/item-previews", draft)["problem"] is None
    written = f"{EXAM}/items/{server.post(f'{EXAM}/items', draft)['item']}"
    change = server.put(written, server.get(f"{written}/source") | {"key": "B"})["change"]
    assert server.get(f"{written}/versions")["total"] == 2
    assert server.get(f"{written}/comparison")["differences"] == [{"what": "Key", "before": "A", "after": "B"}]
    assert server.get(f"{EXAM}/changes")["results"][0]["change"] == change
    assert server.post(f"{EXAM}/changes/{change}/undo")["changed"]
    use_a_whole_exam(server)
    assert server.succeeded == {operation["operationId"] for _, _, operation in OPERATIONS}


def test_the_demo_prints_links_that_work_at_once_each_time(serve, ogive):
    for _ in range(2):
        server = serve("--serve", command="demo")
        page, token = server.announced["learner_link"].split("#token=")
        me = server.get("/v1/me", token=token)
        assert page == server.url + "/" and server.announced["owner_token"]
        assert server.post(f"/v1/exams/{quote(me['exam'])}/learners/{me['learner']}/sessions", token=token)["question"]
    assert not ogive.database.exists()


def test_pages_of_a_list_join_up(serve):
    server = stock(serve())
    offset, seen = 0, []
    while offset is not None:
        page = server.get(f"{EXAM}/items?limit=15&offset={offset}")
        offset = page["next_offset"]
        seen += [item["id"] for item in page["results"]]
    assert seen == [f"q{number}" for number in range(40)] and page["total"] == 40
    assert server.get(f"{EXAM}/items?offset=99")["results"] == []


def test_bad_requests_name_their_fault_and_store_nothing(serve, ogive):
    server = stock(serve())
    session = start(server, "ada")
    answers, sessions = f"{EXAM}/sessions/{session['session']}/answers", f"{EXAM}/learners/new/sessions"
    good = {"learner": "cy", "item": "q1", "answer": "A"}
    before = ogive.dump()
    for method, path, body, status, words in [
        ("POST", sessions, '{"length": 5', 400, "not valid JSON"),
        ("POST", sessions, b'{"domain": "\xff"}', 400, "not valid JSON"),
        ("POST", sessions, "[" * 5000, 400, "nest"),
        ("POST", sessions, json.dumps(dict.fromkeys(map(str, range(99)))), 400, "members"),
        ("POST", sessions, "[]", 400, "JSON object"),
        ("POST", sessions, '{"minutes": 1e999}', 400, "too large"),
        ("POST", sessions, {"lenght": 5}, 400, '"lenght" is not known'),
        ("POST", sessions, {"length": "5"}, 400, '"length" must be a whole number'),
        ("POST", sessions, {"length": 2 ** 64 - 1}, 400, '"length" must be a whole number'),
        ("POST", sessions, {"mode": "quiz"}, 400, "adaptive, mock, practice"),
        ("POST", f"{EXAM}/learners/a%0Ab/sessions", {}, 400, "cannot name a learner"),
        ("POST", f"{EXAM}/learners/%FF/sessions", {}, 400, "cannot name a learner"),
        ("POST", f"{EXAM}/responses?dry_run=true", {"responses": [{"learner": "bo", "item": "q1", "answer": "A"}]},
         400, "takes no query"),
        ("POST", f"{EXAM}/calibrations?model=2pl", None, 400, "takes no query"),
        ("POST", f"{EXAM}/sessions/s1/submit", {"answers": ["A"]}, 400, "takes no fields"),
        ("POST", f"{EXAM}/links", {"learners": ["fine", "x" * 300]}, 400, "cannot name a learner"),
        ("POST", answers, {"answer": "A"}, 400, '"item" is missing'),
        ("POST", answers, {"item": session["question"]["id"], "answer": "E"}, 400, "E"),
        ("POST", f"{EXAM}/responses", {"responses": [good, {**good, "answer": 3}]}, 400, "responses[1].answer"),
        ("POST", f"{EXAM}/responses", {"responses": [good, {**good, "answer": "F"}]}, 400, "responses[1]"),
        ("POST", "/v1/exams/other/imports?kind=questions&file=b.csv", numbered_bank(3) + "x,?,1,2,3,4,Z,,,\n", 400,
         "b.csv, line 5"),
        ("POST", f"{EXAM}/imports", "x", 400, '"kind" is missing'),
        ("GET", f"{EXAM}/items?limit=0", None, 400, "from 1 to 10000"),
        ("GET", f"{EXAM}/items?page=2", None, 400, "limit, offset"),
        ("GET", f"{EXAM}/items%", None, 400, "well-formed"),
        ("GET", f"{EXAM}/sessions/s99", None, 404, "s99"),
        ("GET", f"{EXAM}/learners/nobody/readiness", None, 404, "nobody"),
        ("GET", "/v1/exams/other", None, 404, "no exam"),
        ("GET", "/v2/exams", None, 404, "no such route"),
        ("PUT", EXAM, None, 405, "GET"),
    ]:
        assert words in server.call(method, path, body, status=status)["detail"], (path, body)
    assert ogive.dump() == before


def test_names_with_marks_of_urls_and_spreadsheets_come_back_whole(serve):
    server = stock(serve())
    name = '=é/?#%+ "x", <b>'
    server.post(f"{EXAM}/responses", {"responses": [{"learner": name, "item": "q1", "correct": True, "seconds": 9.5,
                                                     "time": "2026-01-02T03:04:05Z"}]})
    path = f"{EXAM}/learners/%3D%C3%A9%2F%3F%23%25+%20%22x%22,%20%3Cb%3E/readiness"
    readiness = server.get(path, token=server.link(name)["token"])
    assert (readiness["learner"], readiness["answers"]) == (name, 1)


def test_a_write_sent_again_with_its_key_is_done_once_even_by_another_server(serve, ogive):
    servers = [stock(serve()), serve()]
    for number, (path, body, table) in enumerate([
        (f"{EXAM}/learners/ada/sessions", {}, "sessions"),
        (f"{EXAM}/links", {"learners": ["ada"]}, "tokens"),
        (f"{EXAM}/learners/ada/readiness", {}, "readiness"),
    ]):
        key = {"Idempotency-Key": f"key-{number}"}
        rows = len(ogive.sql(f"SELECT * FROM {table}"))
        with ThreadPoolExecutor(6) as pool:
            replies = list(pool.map(lambda server: server.request("POST", path, body, server.owner_token, key),
                                    servers * 3))
        assert len({(reply.status, reply.text) for reply in replies}) == 1 and replies[0].status == 201
        assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 5
        assert len(ogive.sql(f"SELECT * FROM {table}")) == rows + 1
        servers[0].post("/v1/tokens", headers=key, status=422)
    made = [servers[0].post(f"{EXAM}/calibrations", headers={"Idempotency-Key": "fit"}) for _ in range(2)]
    assert [entry["calibration"] for entry in made] == [2, 2]


def test_a_late_resend_does_not_undo_a_changed_answer_in_a_mock(serve):
    server = stock(serve())
    session = start(server, "ada", mode="mock", length=3)
    answer(server, session, right=False, headers={"Idempotency-Key": "first"})
    changed = answer(server, session, right=True, headers={"Idempotency-Key": "second"})
    assert answer(server, session, right=False, headers={"Idempotency-Key": "first"})["sheet"] == changed["sheet"]


def test_a_refused_write_leaves_its_key_free_and_old_keys_lapse(serve, ogive):
    server = serve()
    server.post("/v1/tokens", {"days": 0}, headers={"Idempotency-Key": "k"}, status=400)
    server.post("/v1/tokens", {"days": 1}, headers={"Idempotency-Key": "k"})
    for age, kept in (86_000, 2), (500, 2):
        ogive.sql("UPDATE receipts SET created_at = created_at - ?", age)
        server.post("/v1/tokens", headers={"Idempotency-Key": str(age)})
        assert len(ogive.sql("SELECT * FROM receipts")) == kept


def test_the_server_keeps_the_time(serve, ogive):
    server = stock(serve())
    session = start(server, "ada", mode="mock", length=3, minutes=1)
    ogive.sql("UPDATE sessions SET started_at = started_at - 600")
    late = answer(server, session)
    assert (late["too_late"], late["stop_reason"], late["answered"]) == (True, "time", 0)
    abandoned = start(server, "bo", mode="mock", length=3, minutes=1)
    ogive.sql("UPDATE sessions SET started_at = started_at - 600")
    assert server.get(f"{EXAM}/sessions/{abandoned['session']}")["stop_reason"] == "time"


def test_new_responses_bring_a_new_calibration_but_not_over_the_owners_choice(serve, ogive):
    server = serve("--recalibrate-after", 30)
    log = "learner,item,correct\n" + "".join(f"u{n // 5},q{n % 5},{int(n % 3 > 0)}\n" for n in range(30))
    for exam in "rolled-back", "imported", "too-few", "default":
        stock(server, exam)
    server.post("/v1/exams/rolled-back/calibrations")
    server.put("/v1/exams/rolled-back/calibrations/active", {"calibration": 1})
    server.post("/v1/exams/imported/imports?kind=parameters", "item,a,b\nq1,1,0\n")
    session = start(server, "ada")
    for exam in "rolled-back", "imported", "too-few", "default":  # The order in which the server looks at them.
        ogive.run("--exam", exam, "import", "responses",
                  ogive.write("log.csv", log.removesuffix("u5,q4,1\n") if exam == "too-few" else log))
    deadline = time.monotonic() + 60
    while server.get(EXAM)["stale"] and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [exam["calibration"] for exam in server.get("/v1/exams")["results"]] == [1, 2, 1, 2]
    assert answer(server, session)["calibration"] == 1 and start(server, "bo")["calibration"] == 2
