"""The feed that a site's back end reads, and the plan and trend in the API's readiness."""

from serving import EXAM, answer, sit, start, stock


def test_the_feed_tells_each_event_once(ogive, serve):
    server = stock(serve("--owner-rate", "0"))
    cursor = ""

    def news(*fields):
        nonlocal cursor
        found = []
        while (page := server.get(f"{EXAM}/events?limit=2&after={cursor}"))["results"]:
            found += page["results"]
            cursor = page["next"]
        assert page["next"] == cursor
        return [tuple(event.get(field) for field in ("type", "learner", *fields)) for event in found]

    assert news("calibration") == [("calibration_made", None, 1)]
    stock(server, "other")
    assert news() == []

    sit(server, "ada", length=30)
    assert news("points", "previous_verdict", "verdict") == [
        ("session_finished", "ada", 30, None, None), ("verdict_changed", "ada", None, "too_early", "ready")]
    server.post(f"{EXAM}/learners/ada/readiness")
    assert news() == []
    server.post(f"{EXAM}/responses", {"responses": [
        {"learner": "bo", "item": f"q{n}", "answer": "B"} for n in range(1, 31)]})
    assert news() == [], "responses alone store no readiness"
    ogive.text("readiness", "--all", "--exam", "default")
    assert news("verdict") == [("verdict_changed", "bo", "not_yet")]
    server.post(f"{EXAM}/responses", {"responses": [
        {"learner": "sent", "item": f"q{n}", "answer": "A"} for n in range(1, 31)]})
    server.post(f"{EXAM}/learners/sent/readiness")
    assert news("verdict") == [("verdict_changed", "sent", "ready")]

    submitted, discarded, abandoned = (start(server, name, mode="mock", length=4, minutes=30) for name in "cde")
    for _ in range(2):
        server.post(f"{EXAM}/sessions/{submitted['session']}/submit")
        server.post(f"{EXAM}/sessions/{discarded['session']}/discard")
        server.post(f"{EXAM}/learners/ada/item-reports", {"item": "q1", "comment": "Two are right"})
    server.post(f"{EXAM}/learners/ada/item-reports", {"item": "q404"}, status=404)
    ogive.sql("UPDATE sessions SET started_at = started_at - 3600 WHERE finished_at IS NULL")
    assert news("ending", "passed", "comment") == [
        ("session_finished", "c", "length", False, None), ("session_finished", "d", "discarded", None, None),
        ("question_reported", "ada", None, None, "Two are right"), ("session_finished", "e", "time", False, None)]

    for name in ("ada", "sent", "e"):
        server.delete(f"{EXAM}/learners/{name}")
    sit(server, "f")
    assert news() == [("session_finished", "f")], "the id of an erased event is not used again"
    whole = ogive.json("events", "--exam", "default")
    assert whole == server.get(f"{EXAM}/events")
    assert [event["learner"] for event in whole["results"]] == [None, "bo", "c", "d", "f"]

    server.post(f"{EXAM}/learners/bo/merge", {"into": "c"})
    assert news("previous_verdict", "verdict") == [("verdict_changed", "c", "too_early", "not_yet")]
    server.post(f"{EXAM}/learners/d/merge", {"into": "f"})
    assert [event["learner"] for event in server.get(f"{EXAM}/events")["results"]] == [None, "c", "f", "f", "c"]
    for wrong in ("soon", "-1", "1.5", "9999"):
        server.get(f"{EXAM}/events?after={wrong}", status=400)


def test_readiness_has_the_command_lines_plan_and_trend_and_gives_no_open_exam_away(ogive, serve):
    server = stock(serve())
    token = server.link("ada")["token"]
    sit(server, "ada", token, right=False, length=12)
    printed, served = ogive.json("readiness", "--learner", "ada"), server.get(f"{EXAM}/learners/ada/readiness")
    assert served.keys() == printed.keys()
    assert served["plan"]["items"] == printed["plan"]["items"] != []
    assert [point["answers"] for point in served["trend"]] == [12]

    session = start(server, "ada", token, length=20)
    asked = set()
    for _ in range(8):
        asked.add(session["question"]["id"])
        session = answer(server, session, right=False, token=token)
    meanwhile = server.get(f"{EXAM}/learners/ada/readiness", token=token)
    assert [point["answers"] for point in meanwhile["trend"]] == [12]
    assert sum(target["answers"] for target in meanwhile["plan"]["domains"]) == 12
    assert not asked & set(meanwhile["plan"]["items"])
    assert server.get(f"{EXAM}/learners/ada/readiness")["answers"] == 20
