"""The class, forms that are set for a group, and lists as CSV. All answers are simulated."""

import csv
import io
from datetime import datetime, timedelta, timezone

from serving import EXAM, OPERATIONS, numbered_bank, start, stock

CLASS = f"{EXAM}/class"


def days_from_now(days):
    return (datetime.now(timezone.utc) + timedelta(days=days)).strftime("%Y-%m-%dT%H:%M:%SZ")


def load_class(server):
    """The night group misses the odd questions, and the day group those that divide by 4. `away` stopped long ago."""
    rows = [f"{name},{group},q{n},{wrong if n % step == first else 'A'},{days_from_now(days)}\n"
            for name, group, step, first, wrong, days in [
                ("n1", "night", 2, 1, "C", -1.5), ("n2", "night", 2, 1, "C", -1.5), ("away", "night", 2, 1, "B", -30.5),
                ("d1", "day", 4, 0, "D", -1.5), ("=d2", "day", 4, 0, "D", -9.5), ("ace", "day", 1, 1, "", -1.5)]
            for n in range(1, 40)]
    server.post(f"{EXAM}/imports?kind=questions&file=bank.csv", numbered_bank())
    server.post(f"{EXAM}/imports?kind=responses", "learner,group,item,answer,time\n" + "".join(rows)
                + f"n1,night,q1,A,{days_from_now(-1.4)}\n")  # A repeat, which does not undo the miss.
    server.link("new")


def members(server, query=""):
    return [member["learner"] for member in server.get(f"{CLASS}/learners?{query}")["results"]]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_group_has_its_own_lessons_totals_and_report_before_and_after_calibration(serve, ogive):
    server = serve("--recalibrate-after", 0)
    load_class(server)
    for calibrated in False, True:
        night, day = (server.get(f"{CLASS}?group={group}") for group in ("night", "day"))
        assert (night["calibrated"], night["teach_next"], day["teach_next"]) == (calibrated, "Odd", "Even")
        assert (night["domains"][0]["answers"], night["domains"][0]["share_right"]) == (60, 0)
        assert night["most_missed"][0] == {
            "item": "q1", "text": "Which is 1 squared?", "domain": "Odd", "held": False, "answers": 3, "missed": 3,
            "share_missed": 1, "key": "A", "key_text": "1", "wrong_answer": "C", "wrong_answer_text": "3",
            "wrong_answer_count": 2}
        assert (night["totals"]["missed_questions"], day["totals"]["missed_questions"]) == (20, 9)
        assert sum(day["totals"][verdict] for verdict in ("ready", "borderline", "not_yet", "too_early")) == 3
        stopped = server.get(CLASS)["stopped"]
        assert [(one["learner"], one["idle_days"]) for one in stopped] == [("=d2", 9), ("away", 30)]
        assert members(server) == ["=d2", "ace", "away", "d1", "n1", "n2", "new"]
        server.post(f"{EXAM}/imports?kind=parameters", "item,a,b\n" + "".join(f"q{n},1,0\n" for n in range(40)))

    assert members(server, "only=stopped&stopped_after=10") == ["away"]
    assert members(server, "only=not_started") == ["new"]
    assert members(server, "order=chance")[-2:] == ["ace", "new"]
    for learner, days in ("n1", 3), ("away", 300), ("ace", 3), ("new", 5), ("n2", 3):
        server.put(f"{EXAM}/learners/{learner}/study", {"exam_date": days_from_now(days)[:10], "minutes": 5})
    server.post(f"{EXAM}/imports?kind=outcomes", "learner,passed\nn2,1\n=d2,1\n")
    view = server.get(CLASS)
    assert [(one["learner"], one["risk"]) for one in view["at_risk"]] == [
        ("n1", "low_chance"), ("new", "too_few_answers"), ("away", "stopped")]
    own_page = server.get(f"{EXAM}/learners/n1/study")["pass_probability_on_date"]
    assert round(view["at_risk"][0]["pass_probability_on_date"] - own_page, 3) == 0
    assert [one["learner"] for one in view["stopped"]] == ["away"]  # Whoever has passed may stop.
    assert members(server, "order=chance")[-3:] == ["new", "n2", "=d2"]

    night, day = (server.get(f"{EXAM}/reports/cohort?group={group}") for group in ("night", "day"))
    for words in "Teach next: Odd", "2 learners answered C: 3", "before their exam date (2)", "Stopped studying (1)":
        assert words in night and words not in day
    assert "Teach next: Odd" in ogive.text("class", "show", "--group", "night")
    for route in "", "/learners", "/domains", "/missed":
        server.get(f"{CLASS}{route}?group=noon", status=404)


def test_the_list_of_learners_pages_and_follows_names_groups_and_guests(serve):
    server = stock(serve())
    names = [f"id{n:02}" for n in range(30)]
    server.post(f"{EXAM}/links", {"learners": names, "group": "a"})
    for query in "", "&only=not_started", "&order=chance", "&search=ID", "&group=a":
        listed, offset = [], 0
        while offset is not None:
            page = server.get(f"{CLASS}/learners?limit=7&offset={offset}{query}")
            listed, offset = listed + [member["learner"] for member in page["results"]], page["next_offset"]
        assert (listed, page["total"]) == (names, 30), query
    assert server.get(f"{CLASS}/learners?limit=7&only=not_started")["total"] is None
    assert members(server, "offset=99") == members(server, "offset=99&only=not_started") == []
    assert [one["learner"] for one in server.get(f"{EXAM}/readiness?limit=2&offset=28")["results"]] == names[28:]

    for learner, name in ("id01", "Ann"), ("id02", "Ann"), ("id03", "Émile"):
        server.put(f"{EXAM}/learners/{learner}", {"name": name})
    server.put(f"{EXAM}/guests", {"enabled": True})
    guest = server.post(f"{EXAM}/guests", token=None)["learner"]
    server.post(f"{EXAM}/links", {"learners": ["id05", "other"], "group": "b"})
    server.delete(f"{EXAM}/learners/id06")
    shown = [member["name"] for member in server.get(f"{CLASS}/learners")["results"]]
    assert shown[:3] == ["Ann (id01)", "Ann (id02)", "id00"] and "Émile" in shown and guest not in shown
    assert members(server, "search=%C3%A9mi") == ["id03"]
    assert server.get(f"{CLASS}/groups")["results"] == [{"group": "a", "learners": 28}, {"group": "b", "learners": 2}]
    assert server.get(CLASS)["learners"] == server.get(f"{EXAM}/cohort")["learners"] == 30
    assert "Ann (id01)" in server.get(f"{EXAM}/reports/cohort")


def test_a_form_is_set_done_and_late(serve, ogive):
    server = stock(serve())
    form, spare = (one["form"] for one in server.post(f"{EXAM}/forms", {"count": 2, "length": 4})["results"])
    server.post(f"{EXAM}/links", {"learners": ["ada", "bo", "cy", "di", "ed"], "group": "night"})
    token = server.link("outsider")["token"]
    for fault, status in ({"due": "1/2/2031"}, 400), ({"group": "noon"}, 404), ({"form": "none"}, 404):
        server.post(f"{EXAM}/assignments", {"form": form, "due": "2999-01-31"} | fault, status=status)
    made = ogive.json("assignment", "set", form, "--group", "night", "--due", "2999-01-31", "--time-zone", "+02:00")
    assert made["late_from"] == "2999-01-31T22:00:00Z"
    assert server.get(f"{EXAM}/learners/outsider/assignments", token=token)["results"] == []

    def sit_form(learner, right, end="/submit", **options):
        session = start(server, learner, form=form, **options)
        path = f"{EXAM}/sessions/{session['session']}"
        for entry in session["sheet"][:right]:
            server.post(f"{path}/answers", {"item": entry["item"], "answer": "AC" if entry["item"] == "q0" else "A"})
        if end:
            server.post(path + end)

    sit_form("ada", 3)
    sit_form("ada", 4)  # Only the first time counts.
    sit_form("bo", 4, "/discard")
    sit_form("cy", 1, None)
    sit_form("di", 1, None, minutes=60)
    sit_form("ed", 2)
    ogive.sql("UPDATE sessions SET started_at = started_at - 7200 WHERE minutes = 60")
    ogive.sql("UPDATE sessions SET finished_at = 1000 WHERE learner_id = (SELECT id FROM learners WHERE name = 'ed')")
    path = f"{EXAM}/assignments/{made['assignment']}"

    def states(query=""):
        return [(one["learner"], one["status"], one["share"], one["late"])
                for one in server.get(f"{path}/learners?{query}")["results"]]

    in_time = [("ada", "done", 0.75), ("bo", "not_started", None), ("cy", "in_progress", None), ("di", "done", 0.25),
               ("ed", "done", 0.5)]
    assert states() == [(*state, False) for state in in_time]
    moved = server.post(f"{EXAM}/assignments", {"form": form, "group": "night", "due": "2020-01-31"})
    assert moved["assignment"] == made["assignment"]
    assert states() == [(*state, state[0] != "ed") for state in in_time]
    assert [state[0] for state in states("late=true&offset=1&limit=2")] == ["bo", "cy"]
    progress, = server.get(f"{EXAM}/assignments")["results"]
    assert [progress[name] for name in ("overdue", "learners", "done", "late", "mean_share")] == [True, 5, 3, 4, 0.5]

    for name in form, spare:
        server.post(f"{EXAM}/assignments", {"form": name, "due": "2999-06-30"})
    server.delete(f"{EXAM}/forms/{spare.replace(' ', '%20')}")

    def dates(learner):
        return [one["due"] for one in server.get(f"{EXAM}/learners/{learner}/assignments")["results"]]

    assert (dates("bo"), dates("outsider")) == (["2020-01-31"], ["2999-06-30"])
    server.delete(path)
    server.delete(path, status=404)
    assert dates("bo") == ["2999-06-30"]


def test_every_list_of_the_owners_comes_whole_as_csv_that_runs_no_formula(serve, ogive):
    server = stock(serve())
    server.post(f"{EXAM}/links", {"learners": ["=1+1", 'a,"b"', *map("l{}".format, range(120))], "group": "@g"})
    text = server.get(f"{CLASS}/learners?format=csv")
    rows = table(text)
    assert len(rows) == 122
    assert [(row["name"], row["group"]) for row in rows[:2]] == [("'=1+1", "'@g"), ('a,"b"', "'@g")]
    assert ogive.text("class", "learners", "--csv") == text
    assert len(table(server.get(f"{CLASS}/learners?format=csv&search=l11"))) == 11
    heading = text.splitlines(keepends=True)[0]
    assert server.get(f"{CLASS}/learners?format=csv&search=nobody") == heading
    assert ogive.text("class", "learners", "--csv", "--search", "nobody") == heading
    assert table(server.get(f"{EXAM}/items?format=csv"))[0]["key"] == "A; C"
    for _, pattern, operation in OPERATIONS:
        offers_csv = "text/csv" in operation["responses"].get("200", {}).get("content", {})
        path = pattern.replace("{exam}", "default")
        if offers_csv and "{" not in path and not any(one["required"] for one in operation["parameters"]
                                                      if one["in"] == "query"):
            entries = server.get(f"{path}?limit=9999")["results"]
            text = server.get(f"{path}?format=csv")
            assert "," in text and len(table(text)) == len(entries), path
