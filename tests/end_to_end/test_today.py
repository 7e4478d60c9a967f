"""The study plan, today's work, the projection and self-reported results."""

import datetime

from serving import EXAM, answer, start, stock

STUDY = f"{EXAM}/learners/ada/study"
COUNTS = ("seen", "unseen", "missed", "due")


def noon_zone():
    """One in which it is now about noon, so that no test sees midnight, and its date."""
    now = datetime.datetime.now(datetime.timezone.utc)
    return f"{12 - now.hour:+03}:00", now.date()


def work(server, token, misses=0):
    """Does the next part of today's work, and gives its mode and questions."""
    session, asked = start(server, "ada", token, today=True), []
    while not session["done"] and session["answered"] < session["max_length"]:
        asked.append(session["question"]["id"])
        session = answer(server, session, len(asked) > misses, token=token)
    server.post(f"{EXAM}/sessions/{session['session']}/submit", token=token)
    return session["mode"], asked


def test_a_day_is_sized_resumed_and_finished_and_opens_with_reviews(serve):
    server, (zone, today) = stock(serve("--learner-rate", 0)), noon_zone()
    token = server.link("ada")["token"]

    def plan(**change):
        server.put(STUDY, change, token=token)
        return server.get(STUDY, token=token)

    study = server.get(STUDY, token=token)
    assert [study[name] for name in COUNTS] == [0, 40, 0, 0] and study["pass_probability_on_date"] is None
    study = plan(minutes=25, time_zone=zone, exam_date=str(today + datetime.timedelta(30)))
    assert (study["days_left"], study["advice"], study["today"]["questions"]) == (30, "too_early", 20)
    assert study["today"]["next"]["reason"] == "thin_evidence"
    assert start(server, "ada", token, today=True)["session"] == start(server, "ada", token, today=True)["session"]
    mode, asked = work(server, token, misses=12)
    study = server.get(STUDY, token=token)
    assert (mode, [study[name] for name in COUNTS], study["today"]["done"]) == ("mock", [20, 20, 12, 12], True)
    assert [sum(domain[name] for domain in study["domains"]) for name in COUNTS] == [20, 20, 12, 12]
    assert "is done" in server.post(f"{EXAM}/learners/ada/sessions", {"today": True}, status=409)["detail"]
    server.post(f"{EXAM}/learners/ada/sessions", {"today": True, "length": 3}, status=400)

    reviews = plan(minutes=40)["today"]["next"]["reviews"]
    mode, later = work(server, token)
    assert (mode, len(later)) == ("practice", 12) and 0 < reviews < 12
    assert set(later[:reviews]) <= set(asked[:12]) and not set(later[reviews:]) & set(asked)

    paces = [plan(minutes=minutes, exam_date=str(today + datetime.timedelta(90))) for minutes in (1, 5, 20, 50, 720)]
    chances = [study["pass_probability_on_date"] for study in paces]
    assert chances == sorted(chances) and chances[0] + 0.2 < chances[-1]
    assert all(study["pass_probability_on_date_low"] < chance < study["pass_probability_on_date_high"]
               for study, chance in zip(paces, chances))
    needed = plan(minutes=1, exam_date=str(today + datetime.timedelta(600)))["minutes_needed"]
    assert [plan(minutes=minutes)["advice"] for minutes in (needed, max(1, needed - 5))] == ["on_track", "more_minutes"]
    assert plan(exam_date=str(today + datetime.timedelta(1)))["advice"] == "later_date"

    # An open adaptive exam must not show whether its answers were right.
    answer(server, start(server, "ada", token, length=5), right=False, token=token)
    assert [server.get(STUDY)[name] for name in COUNTS] == [paces[0][name] for name in COUNTS]
    for change in ({"exam_date": "2031-02-30"}, {"exam_date": "4/5/2031"}, {"exam_date": "2020-01-01"},
                   {"exam_date": "9999-01-01"}, {"time_zone": "Mars/Olympus"}, {"minutes": 0}):
        server.put(STUDY, change, token=token, status=400)
    server.put(STUDY, {"outcome": "passed"}, token=token, status=409)
    assert plan(exam_date="none")["advice"] == "no_date"


def test_a_learners_result_counts_once_survives_an_export_and_gives_way_to_the_owners(serve, ogive):
    server, (zone, today) = stock(serve()), noon_zone()
    words = ogive.text("study", "--learner", "ada", "--exam-date", today, "--time-zone", zone, "--minutes", 20)
    assert "0 of 16 done" in words and "luck" in words and "exam --learner ada --today" in words
    work(server, server.owner_token, misses=4)
    server.put(STUDY, {"outcome": "failed"})
    study = ogive.json("study", "--learner", "ada", "--outcome", "passed")
    assert (study["advice"], study["self_reported"]) == ("passed", True)
    assert "Today" not in ogive.text("study", "--learner", "ada")
    stored = "SELECT passed, self_reported, prior_forecast NOT NULL FROM outcomes"
    assert ogive.sql(stored) == [(1, 1, 1)] and ogive.json("outcomes")["self_reported"] == 1

    exported = ogive.text("export", "outcomes")
    assert f"ada,1,{today}T" in exported
    ogive.sql("DELETE FROM outcomes")

    def load(table):
        server.post(f"{EXAM}/imports?kind=outcomes", table)
        return ogive.sql(stored)

    assert load(exported) == [(1, 1, 1)]
    assert load(f"learner,passed,time\nada,0,{today + datetime.timedelta(1)}T01:00:00Z\n") == [(0, 0, 1)]
    assert load(exported) == [(0, 0, 1)]
    server.put(STUDY, {"outcome": "passed"}, status=409)


def test_today_counts_no_discarded_mock_and_promises_only_what_it_can_ask(serve):
    server, (zone, today) = stock(serve()), noon_zone()
    server.put(STUDY, {"minutes": 25, "time_zone": zone})
    mock = answer(server, start(server, "ada", today=True))
    server.post(f"{EXAM}/sessions/{mock['session']}/discard")
    server.post(f"{EXAM}/imports?kind=responses", "learner,item,correct\nada,bare-1,0\nada,bare-2,0\n")
    study = server.get(STUDY)
    assert (study["due"], study["today"]["answered"], study["today"]["next"]["reviews"]) == (2, 0, 0)

    whole_bank = start(server, "ada", mode="mock", length=42)["session"]
    assert server.get(STUDY)["today"]["next"]["session"] == start(server, "ada", today=True)["session"] == whole_bank
    server.put(STUDY, {"exam_date": str(today), "outcome": "passed"})
    assert server.get(STUDY)["advice"] == "passed"
