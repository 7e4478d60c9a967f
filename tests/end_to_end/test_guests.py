"""Visitors without an account: their limits, their merge into one, and their expiry."""

import json
import re
import time

from serving import EXAM, answer, sit, start, stock


def new_guest(server, status=None):
    return server.post(f"{EXAM}/guests", token=None, status=status)


def practise(server, guest, **options):
    """The ids of the questions asked."""
    session, asked = start(server, guest["learner"], guest["token"], mode="practice", **options), []
    while not session["done"]:
        asked.append(session["question"]["id"])
        session = answer(server, session, token=guest["token"], headers={"Idempotency-Key": asked[-1]})
    return asked


def test_a_guest_counts_for_nothing_until_they_are_merged(serve, ogive):
    server = stock(serve())
    assert new_guest(server, 403) == server.post("/v1/exams/none/guests", token=None, status=403)
    assert ogive.json("guests", "set", "--enabled", "1")["questions_per_day"] == 20
    guest, other = new_guest(server), new_guest(server)
    name, token = guest["learner"], guest["token"]
    assert server.get("/v1/me", token=token)["guest"]
    revision = ogive.sql("SELECT evidence_revision FROM exams")
    sit(server, name, token)
    [item] = practise(server, guest, length=1)
    assert server.get(f"{EXAM}/learners/{name}/readiness", token=token)["answers"] == 4
    server.get(f"{EXAM}/learners/{other['learner']}/readiness", token=token, status=403)
    server.put(f"{EXAM}/learners/{name}/notes/{item}", {"note": "text"}, token=token, status=403)
    server.post(f"{EXAM}/learners/{name}/item-reports", {"item": item}, token=token, status=403)
    server.post(f"{EXAM}/learners/{name}/sessions", {"topic": "x" * 3000}, token=token, status=413)
    server.post(f"{EXAM}/links", {"learners": [name]}, status=409)

    for table in "first_answers", "marks", "item_exposure", "exam_exposure", "forecasts", "receipts":
        assert ogive.sql(f"SELECT * FROM {table}") == [], table
    assert ogive.sql("SELECT evidence_revision FROM exams") == revision
    assert server.get(f"{EXAM}/learners")["total"] == server.get(f"{EXAM}/readiness")["total"] == 0
    assert (server.get(EXAM)["learners"], server.get(EXAM)["responses"]) == (0, 0)
    assert server.get(f"{EXAM}/items/{item}")["responses"] == 0
    assert server.post(f"{EXAM}/calibrations")["responses"] == 0

    merge = f"{EXAM}/guests/{name}/merge"
    server.post(merge, {"learner": "u7"}, token=token, status=403)
    server.post(merge, {"learner": other["learner"]}, status=409)
    merged = server.post(merge, {"learner": "u7", "name": "Ada"})
    assert (merged["learner"], merged["name"], merged["responses"], merged["sessions"]) == ("u7", "Ada", 4, 2)
    before = ogive.dump()
    assert server.post(merge, {"learner": "u7", "name": "Ada"})["already_merged"]
    server.post(merge, {"learner": "u8"}, status=409)
    server.post(f"{EXAM}/guests/u7/merge", {"learner": "u8"}, status=404)
    assert ogive.dump() == before
    server.get("/v1/me", token=token, status=401)
    assert server.get(EXAM)["responses"] == 4
    assert ogive.sql("SELECT sum(learners) FROM first_answers") == ogive.sql("SELECT count(*) FROM marks") == [(4,)]

    server.put(f"{EXAM}/guests", {"enabled": False})
    refusal = server.get("/v1/me", token=other["token"], status=403)
    assert "takes no guests just now" in refusal["detail"]
    assert refusal["code"] == new_guest(server, 403)["code"] == "guests_off"
    server.put(f"{EXAM}/guests", {"enabled": True})
    server.get("/v1/me", token=other["token"])
    server.put(f"{EXAM}/guests", {"enabled": False})
    ogive.sql("UPDATE guests SET expires_at = created_at")
    server.get("/v1/me", token=other["token"], status=401)


def test_many_guests_together_see_no_more_than_the_days_questions(serve, ogive):
    server = stock(serve())
    server.put(f"{EXAM}/guests", {"enabled": True, "questions_per_day": 8, "questions_per_guest": 6, "most_guests": 5})
    guests = [new_guest(server) for _ in range(5)]
    assert new_guest(server, 429)["code"] == "too_many_guests"
    server.put(f"{EXAM}/guests", {"most_guests": 50, "guests_per_hour": 5})
    new_guest(server, 429)

    def begin(guest, status=None, **options):
        return server.post(f"{EXAM}/learners/{guest['learner']}/sessions", options, token=guest["token"], status=status)

    assert len(practise(server, guests[0], length=20)) == 6
    [cut_short] = server.get(f"{EXAM}/learners/{guests[0]['learner']}/sessions")["results"]
    assert (cut_short["stop_reason"], cut_short["at_guest_limit"]) == ("pool_exhausted", True)
    refusal = begin(guests[0], 403)
    assert "sign up" in refusal["detail"] and refusal["code"] == "guest_limit"
    begin(guests[1], 403, mode="mock", length=7)
    assert len(begin(guests[1], mode="mock", length=5)["sheet"]) == 5
    assert len(practise(server, guests[2], length=5)) == 5
    assert not sit(server, guests[3]["learner"], guests[3]["token"], length=6)["at_guest_limit"]
    seen = {name for name, in ogive.sql("SELECT name FROM session_items JOIN items ON id = item_id")}
    assert len(seen) == server.get(f"{EXAM}/guests")["questions_shown"] == 8
    unseen = sorted({f"q{number}" for number in range(40)} - seen)
    assert begin(guests[4], 429, mode="practice", items=unseen)["code"] == "daily_limit"
    ogive.sql("UPDATE guest_questions SET shown_at = shown_at - 86400")
    assert begin(guests[4], mode="practice", items=unseen)["question"]["id"] in unseen


def test_a_guests_mock_keeps_to_the_blueprint_or_is_refused(serve):
    server = stock(serve())
    server.post(f"{EXAM}/imports?kind=blueprint", "questions = 10\nkept_back = 0\n[domains]\nOdd = 50\nEven = 50\n")
    server.put(f"{EXAM}/guests", {"enabled": True, "questions_per_day": 12})
    assert len(practise(server, new_guest(server), length=12, domain="Odd")) == 12
    guest = new_guest(server)

    def mock(status=None):
        return server.post(f"{EXAM}/learners/{guest['learner']}/sessions", {"mode": "mock"}, token=guest["token"],
                           status=status)

    for limit in 12, 16:
        server.put(f"{EXAM}/guests", {"questions_per_day": limit})
        assert mock(429)["code"] == "daily_limit"
        assert server.get(f"{EXAM}/guests")["questions_shown"] == 12
    server.put(f"{EXAM}/guests", {"questions_per_day": 17})
    assert sorted(int(entry["item"][1:]) % 2 for entry in mock()["sheet"]) == [0] * 5 + [1] * 5


def test_a_guests_mock_is_not_refused_for_what_the_guest_has_seen_or_the_mock_cannot_ask(serve):
    server = stock(serve())
    server.put(f"{EXAM}/guests", {"enabled": True, "questions_per_day": 10})
    server.post(f"{EXAM}/imports?kind=blueprint", "questions = 10\nkept_back = 0\n")
    guest = new_guest(server)
    assert len(practise(server, guest, length=5, domain="Odd")) == 5
    numbers = [{"id": f"n{n}", "kind": "number", "question": f"What is {n} halved?", "answer": n / 2, "domain": "Even"}
               for n in range(4)]
    server.post(f"{EXAM}/imports?kind=questions&file=more.json", json.dumps(numbers))
    server.post(f"{EXAM}/calibrations")
    for length in 10, 6:
        mock = start(server, guest["learner"], guest["token"], mode="mock", length=length)
        assert len(mock["sheet"]) == length
        server.post(f"{EXAM}/sessions/{mock['session']}/discard", token=guest["token"])


def test_the_feed_tells_of_a_guests_sessions_once_when_they_are_merged(serve):
    server = stock(serve())
    server.put(f"{EXAM}/guests", {"enabled": True})
    guest = new_guest(server)
    name, token = guest["learner"], guest["token"]
    first = sit(server, name, token, right=False)
    mock = start(server, name, token, mode="mock", length=1)
    answer(server, mock, token=token)
    server.post(f"{EXAM}/sessions/{mock['session']}/submit", token=token)
    start(server, name, token, mode="practice")

    def ends():
        return [(one["learner"], one["session"], one["answered"], one["passed"])
                for one in server.get(f"{EXAM}/events")["results"] if one["type"] == "session_finished"]

    assert ends() == []
    for _ in range(2):
        server.post(f"{EXAM}/guests/{name}/merge", {"learner": "u7"})
        assert ends() == [("u7", first["session"], 3, None), ("u7", mock["session"], 1, True)]


def test_suggestions_show_a_guest_no_question_beyond_the_days(serve):
    server = stock(serve())
    server.put(f"{EXAM}/guests", {"enabled": True, "questions_per_day": 4})
    first, second = new_guest(server), new_guest(server)

    def suggested():
        about, token = f"{EXAM}/learners/{second['learner']}", second["token"]
        plan = set(server.get(f"{about}/readiness", token=token)["plan"]["items"])
        for route in "suggestions", "report":
            numbers = re.findall(r"Which is (\d+) squared", str(server.get(f"{about}/{route}", token=token)))
            assert {f"q{number}" for number in numbers} == plan, route
        return plan

    assert suggested() == set()
    asked = practise(server, first, length=2)
    assert suggested() == set(asked)
    server.put(f"{EXAM}/guests", {"questions_per_day": 40})
    assert len(suggested()) == 5


def test_the_server_removes_expired_guests_by_itself(serve, ogive):
    server = stock(serve())
    server.put(f"{EXAM}/guests", {"enabled": True})
    idle, active = new_guest(server), new_guest(server)
    for guest in idle, active:
        sit(server, guest["learner"], guest["token"])
    assert ogive.sql("SELECT DISTINCT expires_at - active_at FROM guests") == [(30 * 86400,)]
    ogive.sql("UPDATE guests SET active_at = active_at - 3 * 86400 "
              "WHERE learner_id = (SELECT id FROM learners WHERE name = ?)", idle["learner"])
    server.put(f"{EXAM}/guests", {"days": 2})
    server.get("/v1/me", token=idle["token"], status=401)

    serve()  # It looks when it starts, and then every minute.
    patience = time.monotonic() + 120
    while len(ogive.sql("SELECT * FROM guests")) > 1 and time.monotonic() < patience:
        time.sleep(0.02)
    assert ogive.sql("SELECT learner, count(*) FROM response_log GROUP BY 1") == [(active["learner"], 3)]
    assert not [line for line in ogive.dump() if idle["learner"] in line]
    server.post(f"{EXAM}/guests/{idle['learner']}/merge", {"learner": "late"}, status=404)
