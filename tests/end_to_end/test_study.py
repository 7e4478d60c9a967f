"""Following simulated learners through weeks of study, from the calibration to the forecast and the real result."""

import math
import random
import statistics
import time

import pytest

from test_readiness import DAY, days_ago, import_bank, import_log, marks, readiness, words


def logistic(z):
    return 1 / (1 + math.exp(-z))


def study(ogive, questions, in_one_order, days=20, learners=80):
    """Everyone improves while going through the bank, and remembers half of the questions that they meet again.
    Returns the share of new questions that each would get right in the end."""
    generator = random.Random(2)
    bank = [generator.gauss(0, 0.6) for _ in range(questions)]
    log, truth = [], {}
    for number in range(learners):
        start, gain, pace = generator.gauss(-0.5, 0.7), generator.gauss(1.5, 0.4), generator.randint(7, 13)
        order = range(questions) if in_one_order else generator.sample(range(questions), questions)
        for step in range(days * pace):
            day, item = step // pace + 1, order[step % questions]
            chance = logistic(start + gain * day / days - bank[item])
            chance += (1 - chance) / 2 if step >= questions else 0
            log.append((f"u{number}", f"q{item}", int(generator.random() < chance), days_ago(days - day)))
        truth[f"u{number}"] = statistics.fmean(logistic(start + gain - b) for b in bank)
    import_log(ogive, log, ",time")
    return truth


def test_the_range_widens_where_the_log_can_hardly_tell_learning_from_memory(ogive):
    study(ogive, 80, in_one_order=True)
    ogive.json("calibrate", "--model", "1pl")
    [(doubt,)] = ogive.sql("SELECT value FROM learner_rates WHERE name = 'level_doubt'")
    assert doubt > 0.25 and all(row["ability_se"] > 1.2 * doubt for row in ogive.json("readiness", "--all"))


@pytest.mark.parametrize("questions, in_one_order", [(80, False), (260, True)], ids=["with repeats", "in one order"])
def test_the_forecast_follows_learners_who_improve(ogive, questions, in_one_order):
    truth = study(ogive, questions, in_one_order)
    assert "allow for how learners change" in words(ogive, "calibrate", "--model", "1pl")
    errors = [row["expected_score"] - truth[row["learner"]] for row in ogive.json("readiness", "--all")]
    assert abs(statistics.fmean(errors)) < 0.035 and statistics.fmean(map(abs, errors)) < 0.06
    rates = "SELECT name, value FROM learner_rates WHERE calibration_id = ? ORDER BY name"
    ogive.json("calibrate", "--model", "1pl", "--new-scale", "--threads", 1)
    assert ogive.sql(rates, 1) == ogive.sql(rates, 2) != []


def predicted(ogive, rows):
    text = "learner,item,correct\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    results = ogive.json("predict", "--in-order", ogive.write("next.csv", text))
    assert [(result["learner"], result["item"]) for result in results] == [row[:2] for row in rows]
    return [result["p"] for result in results]


def test_each_row_is_predicted_from_what_came_before_it_alone(ogive):
    import_bank(ogive)
    import_log(ogive, marks("ana", 18, 20))
    stored = ogive.dump()
    rows = [("bo", "q1", 0), ("ana", "q50", 1), ("bo", "q2", 0), ("bo", "elsewhere", 0), *[("bo", "q3", 1)] * 2]
    chances = predicted(ogive, rows)
    assert chances[0] == pytest.approx(0.5) and chances[2] == pytest.approx(0.413, abs=0.005)
    assert chances[1] == ogive.json("predict", ogive.write("pairs.csv", "learner,item\nana,q50\n"))[0]["p"]
    assert chances[4] < chances[2] - 0.08 and chances[5] > 0.95
    assert predicted(ogive, [*rows[:2], ("bo", "q2", 1), *rows[3:]])[:3] == chances[:3]
    assert ogive.dump() == stored
    unmarked = ogive.write("bad.csv", "learner,item,answer\nana,q1,B\n")
    assert "bad.csv, line 2" in ogive.error("predict", "--in-order", unmarked)


def test_calibrate_gives_each_group_its_own_mean(ogive):
    generator = random.Random(5)
    log = []
    for number in range(1500):
        group = "late" if number % 2 else "early"
        ability = generator.gauss(0.8 * (number % 2), 1)
        log += [(f"u{number}", f"q{item}", int(generator.random() < logistic(ability - item / 5 + 1)), group)
                for item in range(12)]
    import_log(ogive, log, ",group")
    early, late = ogive.json("calibrate", "--model", "rasch")["groups"]
    assert (early["group"], early["learners"], late["group"]) == ("early", 750, "late")
    assert late["ability_mean"] - early["ability_mean"] == pytest.approx(0.8, abs=0.1)
    assert (early["ability_sd"], late["ability_sd"]) == pytest.approx((1, 1), abs=0.12)
    assert ogive.json("cohort", "--group", "late")["learners"] == 750
    assert "no learner is in the group" in ogive.error("cohort", "--group", "noon")


def voted_bank(ogive, size=200):
    """Question n is the harder the higher n is."""
    questions = "".join(f"q{item},Question {item}?,w,x,y,z,A\n" for item in range(size))
    ogive.json("import", "questions", ogive.write("q.csv", "id,question,A,B,C,D,key\n" + questions))
    right = [38 - 26 * item // size for item in range(size)]
    votes = "".join(f"q{item},A,{count}\nq{item},B,{39 - count}\n" for item, count in enumerate(right))
    ogive.json("import", "votes", ogive.write("v.csv", "item,answer,votes\n" + votes))
    ogive.json("calibrate")


@pytest.mark.parametrize("right", [0, 130, 200])
def test_one_learner_does_not_move_a_bank_that_rests_on_votes(ogive, right):
    voted_bank(ogive)
    import_log(ogive, [("ana", f"q{item}", int(item % 4 > 0)) for item in range(0, 200, 7)])
    before = readiness(ogive, "ana")["pass_probability"]
    import_log(ogive, marks("odd", right, 200))
    ogive.json("calibrate")
    assert statistics.fmean(item["a"] for item in ogive.json("items")) == pytest.approx(1.2, abs=0.02)
    assert readiness(ogive, "ana")["pass_probability"] == pytest.approx(before, abs=0.025)


def test_suspects_are_left_out_and_listed_with_the_reason(ogive):
    generator = random.Random(8)
    voted_bank(ogive)
    for number in range(40):
        ability = generator.gauss(0, 0.8)
        honest = [(f"u{number}", f"q{item}", int(generator.random() < 0.2 + 0.8 * logistic(ability + 2.5 - item / 50)))
                  for item in range(200)]
        import_log(ogive, honest)
    clean = ogive.json("calibrate", "--model", "3pl")
    assert ogive.json("suspects") == []
    import_log(ogive, marks("copier", 200, 200) + [("clicker", f"q{item}", int(item % 4 == 0)) for item in range(200)])
    import_log(ogive, marks("speeder", 40, 50, 0.4) + marks("speeder", 5, 10, 9, first=100), ",seconds")

    result = ogive.json("calibrate", "--model", "3pl")
    assert (result["learners"], result["responses"]) == (clean["learners"], clean["responses"])
    assert any("Left out 3 learners" in warning and "ogive suspects" in warning for warning in result["warnings"])
    assert [(row["learner"], row["reason"]) for row in ogive.json("suspects")] == [
        ("copier", "copied_keys"), ("clicker", "random_clicking"), ("speeder", "impossible_speed")]
    assert "copier Looks like copied keys 200 of 200" in words(ogive, "suspects")


def test_honest_beginners_in_a_small_class_are_no_suspects(ogive):
    generator = random.Random(1)
    log = []
    for number in range(60):
        ability = generator.gauss(1 if number % 2 else -1.5, 0.7)
        log += [(f"u{number}", f"q{item}", int(generator.random() < 0.2 + 0.8 * logistic(ability + 1.5 - item / 8)))
                for item in range(25)]
    import_log(ogive, log)
    assert ogive.json("calibrate")["learners"] == 60 and ogive.json("suspects") == []


def test_real_results_correct_the_forecast_and_the_report_says_so(ogive):
    generator = random.Random(4)
    ogive.json("import", "parameters", "--anchor",
               ogive.write("bank.csv", "item,a,b\n" + "".join(f"q{item},1,0\n" for item in range(80))))
    abilities = [generator.gauss(1.2, 0.8) for _ in range(300)]
    import_log(ogive, [(f"u{number}", f"q{item}", int(generator.random() < logistic(ability)))
                       for number, ability in enumerate(abilities) for item in range(80)])
    passed = [sum(generator.random() < logistic(ability - 0.6) for _ in range(50)) >= 35 for ability in abilities]
    ogive.json("calibrate", "--model", "rasch")
    results = "learner,passed\n" + "".join(f"u{number},{int(passed[number])}\n" for number in range(200))
    ogive.json("import", "outcomes", ogive.write("results.csv", results))
    record = ogive.json("outcomes")
    assert record["with_forecast"] == 200 and record["mean_forecast"] > statistics.fmean(passed) + 0.2
    assert "calibrate" in words(ogive, "outcomes")

    result = ogive.json("calibrate", "--model", "rasch")
    assert result["real_results"] == 200
    assert result["exam_gap"] * result["ability_sd"] == pytest.approx(0.6, abs=0.12)
    others = [row["pass_probability"] for row in ogive.json("readiness", "--all")[200:]]
    assert statistics.fmean(others) == pytest.approx(statistics.fmean(passed[200:]), abs=0.07)
    assert "Judging by 200 real results, the real exam is harder" in words(ogive, "readiness", "--all")
    assert ogive.json("outcomes") == record


def test_a_result_is_held_against_the_answers_up_to_the_end_of_its_day_and_counts_once(ogive):
    import_bank(ogive)
    date = time.strftime("%Y-%m-%d", time.gmtime(time.time() - 5 * DAY))
    import_log(ogive, marks("ana", 38, 40, f"{date}T18:00:00Z") + marks("ana", 0, 60, days_ago(1), first=100), ",time")
    sent = ogive.write("results.csv", f"learner,passed,time\nana,1,{date}\nana,1,{date}\nana,1,\nana,1,{date} 09:00\n")
    result = ogive.json("import", "outcomes", sent)
    assert (result["added"], result["unchanged"]) == (1, 3)
    assert ogive.json("outcomes")["mean_forecast"] > 0.9 > 0.1 > readiness(ogive, "ana")["pass_probability"]


def test_dating_a_stored_result_takes_the_forecast_of_that_day(ogive):
    import_bank(ogive)
    import_log(ogive, marks("ana", 10, 40, days_ago(9)) + marks("ana", 100, 100, days_ago(1), first=100), ",time")
    ogive.json("import", "outcomes", ogive.write("results.csv", "learner,passed\nana,0\n"))
    assert ogive.json("outcomes")["mean_forecast"] > 0.8
    ogive.json("import", "outcomes", ogive.write("results.csv", f"learner,passed,time\nana,0,{days_ago(5)}\n"))
    assert ogive.json("outcomes")["outcomes"] == 1 and ogive.json("outcomes")["mean_forecast"] < 0.1
    assert ogive.json("calibrate") and not ogive.json("status")["exams"][0]["stale"]
    ogive.sql("UPDATE outcomes SET imported_at = imported_at + 3600")
    assert ogive.json("status")["exams"][0]["stale"]


def test_a_bank_that_lacks_a_fifth_of_the_exam_says_so(ogive):
    import_bank(ogive, domains=("Data",))
    ogive.json("import", "blueprint", ogive.write("exam.toml", "[domains]\nData = 80\nEthics = 20\n"))
    import_log(ogive, marks("ana", 60, 60))
    assert "it has no questions on 20% of the exam" in words(ogive, "readiness", "--learner", "ana")


def test_thin_or_stale_evidence_is_named_with_what_would_refresh_it(ogive):
    import_bank(ogive, 60)
    log = marks("thin", 6, 12, days_ago(0)) + marks("stale", 20, 40, days_ago(20.5))
    import_log(ogive, log + marks("worn", 40, 60, days_ago(9)) + marks("worn", 55, 60, days_ago(0)), ",time")
    thin, stale, worn = (readiness(ogive, learner)["caveats"][-1] for learner in ("thin", "stale", "worn"))
    assert "only 12 questions" in thin and "sit a mock: the bank has 48 questions" in thin
    assert "20 days ago" in stale and "last 60 answers" in worn and "met every question" in worn


def test_a_mock_that_was_left_uses_up_only_the_questions_that_it_showed(ogive):
    voted_bank(ogive, 10)

    def start(length):
        return ogive.json("session", "start", "--learner", "ana", "--mode", "mock", "--length", length)

    left = start(10)
    shown = {left["question"]["id"], ogive.json("session", "go", left["session"], 4)["question"]["id"]}
    ogive.json("session", "submit", left["session"])
    fresh = start(8)
    assert not shown & {entry["item"] for entry in fresh["sheet"]}
    for entry in fresh["sheet"]:
        ogive.json("session", "answer", fresh["session"], "--item", entry["item"], "--answer", "A")
    ogive.json("session", "submit", fresh["session"])
    assert (readiness(ogive, "ana")["answers"], readiness(ogive, "ana")["unseen"]) == (8, 0)
