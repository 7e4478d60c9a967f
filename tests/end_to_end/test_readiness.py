"""Readiness, its rows in the database, and results on the real exam."""

import csv
import io
import math
import random
import re
import sqlite3
import time

import pytest

DAY = 24 * 3600


def days_ago(days):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days * DAY))


def import_bank(ogive, items=400, domains=("",)):
    """Items q0, q1, ... with a = 1 and b = 0, dealt to the domains in turn."""
    rows = "".join(f"q{item},1,0,{domains[item % len(domains)]}\n" for item in range(items))
    ogive.json("import", "parameters", ogive.write("bank.csv", "item,a,b,domain\n" + rows))


def import_log(ogive, rows, extra=""):
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    ogive.json("import", "responses", ogive.write("log.csv", f"learner,item,correct{extra}\n{text}"))


def marks(learner, right, total, *extra, first=0):
    return [(learner, f"q{first + item}", int(item < right), *extra) for item in range(total)]


def readiness(ogive, learner):
    return ogive.json("readiness", "--learner", learner)


def words(ogive, *command):
    return " ".join(ogive.text(*command).split())


def test_an_estimate_is_printed_and_stored_and_never_changes(ogive):
    import_bank(ogive, domains=("Data", "Serving"))
    import_log(ogive, marks("ana", 22, 30))
    result = readiness(ogive, "ana")
    fields = ["learner", "created_at", "calibration", "ability", "ability_se", "pass_probability", "expected_score"]
    query = f"SELECT exam, {', '.join(fields)} FROM readiness ORDER BY id"
    stored = ogive.sql(query)
    assert stored == [pytest.approx(("default", *(result[field] for field in fields)))]
    assert ogive.sql("SELECT domain, answers, expected_score, score_low FROM domain_readiness") == [
        pytest.approx((domain["domain"], 15, domain["expected_score"], domain["score_low"]), abs=1e-4)
        for domain in result["domains"]]

    ogive.json("import", "parameters", ogive.write("harder.csv", "item,a,b\nq0,1,3\nq1,1,3\n"))
    assert readiness(ogive, "ana")["ability"] > result["ability"]
    assert ogive.sql(query)[:-1] == stored
    with pytest.raises(sqlite3.IntegrityError, match="never changes"):
        ogive.sql("UPDATE forecasts SET ability = 0")


@pytest.mark.parametrize("right, total, ability, se", [(1, 1, 0.413, 0.911), (750, 1500, 0.0, 0.0516)])
def test_ability_is_the_posterior_mean(ogive, right, total, ability, se):
    import_bank(ogive, total)
    import_log(ogive, marks("ana", right, total))
    result = readiness(ogive, "ana")
    assert (result["ability"], result["ability_se"]) == pytest.approx((ability, se), abs=0.001)


def test_the_words_state_the_verdict_and_what_is_assumed(ogive):
    import_bank(ogive)
    import_log(ogive, marks("top", 200, 200) + marks("mid", 30, 40) + marks("low", 0, 200) + marks("new", 3, 3))
    verdicts = {"top": "Ready", "mid": "Borderline", "low": "Not yet", "new": "Too early to tell"}
    for learner, verdict in verdicts.items():
        text = words(ogive, "readiness", "--learner", learner)
        assert text.startswith(f"{learner}: {verdict}")
        assert "assumes an exam of 50 questions and a pass mark of 70% (35 right). No blueprint" in text
        assert not re.search(r"\b(0|100)%", text)
    assert 0 < readiness(ogive, "new")["pass_probability"] < 1

    ogive.json("import", "blueprint", ogive.write("exam.toml", "questions = 60\npass_mark = [0.65, 0.75]\n"))
    text = words(ogive, "readiness", "--all")
    assert "60 questions and a pass mark of 65–75% (39 to 45 right)" in text and "No blueprint" not in text


def test_domains_follow_the_blueprint_and_untested_ones_are_named(ogive):
    import_bank(ogive, domains=("Data", "Serving", "Extra"))
    import_log(ogive, [("ana", f"q{item}", int(item % 3 == 0)) for item in range(90) if item % 3 < 2])
    chances = []
    for data, serving in ((70, 10), (10, 70)):
        blueprint = f"[domains]\nData = {data}\nServing = {serving}\nEthics = 20\n"
        ogive.json("import", "blueprint", ogive.write("exam.toml", blueprint))
        result = readiness(ogive, "ana")
        chances.append(result["pass_probability"])
    assert chances[0] > 10 * chances[1]
    domains = {domain["domain"]: domain for domain in result["domains"]}
    assert [domains[name]["answers"] for name in ("Data", "Serving", "Ethics", "Extra")] == [30, 30, 0, 0]
    assert 0.9 > domains["Data"]["expected_score"] > 0.6 > 0.4 > domains["Serving"]["expected_score"] > 0.1
    weighted = sum(domain["weight"] * domain["expected_score"] for domain in domains.values())
    assert result["expected_score"] == pytest.approx(weighted, abs=1e-4)
    assert [target["name"] for target in result["plan"]["domains"]] == ["Serving", "Ethics", "Data"]
    assert "Untested, which widens the range: Ethics." in words(ogive, "readiness", "--learner", "ana")


def test_the_lightest_of_very_many_domains_are_pooled(ogive):
    import_bank(ogive, domains=[f"d{number}" for number in range(400)])
    import_log(ogive, marks("ana", 200, 400))
    domains = readiness(ogive, "ana")["domains"]
    assert (len(domains), domains[-1]["domain"], domains[-1]["answers"]) == (64, "Other domains", 337)


def test_repeats_and_hasty_answers_earn_nothing(ogive):
    import_bank(ogive)
    first = marks("ana", 15, 30, days_ago(4), 40)
    import_log(ogive, first, ",time,seconds")
    before = readiness(ogive, "ana")
    repeats = [row for day in (3, 2, 1) for row in marks("ana", 30, 30, days_ago(day), 40)]
    import_log(ogive, repeats + marks("ana", 20, 20, days_ago(0), 0.5, first=100), ",time,seconds")
    after = readiness(ogive, "ana")
    assert after["pass_probability"] == pytest.approx(before["pass_probability"], abs=0.03)
    assert (after["answers"], after["repeats"], after["too_fast"]) == (30, 90, 20)
    assert "20 answers were set aside: too fast" in words(ogive, "readiness", "--learner", "ana")


def test_recent_answers_count_more_and_a_gap_widens_the_range(ogive):
    import_bank(ogive)
    log = []
    for learner, earlier, later, gap in (("rising", 9, 27, 0), ("falling", 27, 9, 0), ("absent", 9, 27, 400)):
        log += marks(learner, earlier, 30, days_ago(gap + 20)) + marks(learner, later, 30, days_ago(gap), first=30)
    import_log(ogive, log, ",time")
    rising, falling, absent = (readiness(ogive, learner) for learner in ("rising", "falling", "absent"))
    assert rising["ability"] > falling["ability"] + 0.3
    assert absent["ability"] == pytest.approx(rising["ability"])
    assert absent["ability_se"] > 1.5 * rising["ability_se"]
    assert [point["answers"] for point in rising["trend"]] == [30, 30]
    assert "400 days ago" in words(ogive, "readiness", "--learner", "absent")


def test_the_range_keeps_up_with_learners_who_gain_a_standard_deviation(ogive):
    generator = random.Random(1)
    import_bank(ogive)
    times = [days_ago(7 * (9 - sitting)) for sitting in range(10)]
    current = {f"u{number}": generator.gauss(0.5, 1) for number in range(400)}
    import_log(ogive, [(learner, f"q{item}", int(generator.random() * (1 + math.exp(1 - item // 20 / 9 - last)) < 1),
                        times[item // 20]) for learner, last in current.items() for item in range(200)], ",time")
    covered = [abs(row["ability"] - current[row["learner"]]) < 1.645 * row["ability_se"]
               for row in ogive.json("readiness", "--all")]
    assert sum(covered) >= 0.85 * len(current)


def test_all_learners_agree_in_json_csv_and_one_by_one(ogive):
    import_bank(ogive, domains=("Data", '"Say ""hi"""'))
    names = ["=1+1", "Zoë"] + [f"u{number}" for number in range(2200)]
    import_log(ogive, [row for number, name in enumerate(names) for row in marks(name, number % 5, 4)])
    everyone = ogive.json("readiness", "--all")
    assert [row["learner"] for row in everyone] == names
    assert ogive.sql("SELECT count(DISTINCT learner) FROM readiness") == [(len(names),)]
    alone = readiness(ogive, names[-1])
    assert all(alone[field] == value for field, value in everyone[-1].items() if field != "created_at")
    assert alone["domains"][1]["domain"] == 'Say "hi"'

    table = list(csv.DictReader(io.StringIO(ogive.text("readiness", "--all", "--csv"))))
    assert [row["learner"] for row in table] == ["'=1+1"] + names[1:]
    assert [float(row["pass_probability"]) for row in table] == pytest.approx(
        [row["pass_probability"] for row in everyone], abs=1e-4)


def test_wrong_requests_store_nothing(ogive):
    assert "no database" in ogive.error("readiness", "--all")
    import_log(ogive, marks("ana", 1, 2))
    assert "ogive calibrate" in ogive.error("readiness", "--learner", "ana")
    import_bank(ogive)
    assert 'unknown learner "bob"' in ogive.error("readiness", "--learner", "bob")
    assert "either" in ogive.error("readiness", status=2)
    assert "either" in ogive.error("readiness", "--all", "--learner", "ana", status=2)


def test_outcomes_are_held_against_forecasts_made_before_them(ogive):
    import_bank(ogive)
    import_log(ogive, marks("ana", 36, 40) + marks("bob", 20, 40) + marks("di", 3, 4))
    import_log(ogive, marks("cy", 30, 40, days_ago(1)), ",time")
    ana, bob, _ = (readiness(ogive, learner)["pass_probability"] for learner in ("ana", "bob", "di"))  # di: too early.
    results = ogive.write("results.csv", f"learner,passed,time\nana,1,\nbob,0,\ncy,1,{days_ago(3)}\ndi,1,\n")
    assert ogive.json("import", "outcomes", results)["added"] == 4
    assert ogive.json("import", "outcomes", results)["unchanged"] == 4
    import_log(ogive, marks("ana", 0, 40, first=100))
    ogive.json("readiness", "--all")  # In hindsight, so these do not count.

    record = ogive.json("outcomes")
    assert (record["outcomes"], record["with_forecast"], record["passed"]) == (4, 2, 1)
    assert record["brier"] == pytest.approx(((1 - ana) ** 2 + bob ** 2) / 2)
    assert record["calibration_error"] == pytest.approx((1 - ana + bob) / 2)
    assert "2 results had no forecast from before the exam" in words(ogive, "outcomes")

    assert ogive.json("import", "outcomes", ogive.write("fix.csv", "learner,passed\nbob,1\n"))["updated"] == 1
    assert ogive.json("outcomes")["passed"] == 2
    message = ogive.error("import", "outcomes", ogive.write("bad.csv", "learner,passed\nana,0\nnobody,1\n"))
    assert "bad.csv, line 3" in message and "nobody" in message
