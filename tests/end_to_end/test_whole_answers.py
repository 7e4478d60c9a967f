"""Part marks and wrong answers, from a file or votes to the forecast. The learners here are simulated."""

import csv
import json
import math
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from validation.whole_answers import PART_MARK_LOGS, score_chances, widest_gap

STEPS = [[-0.5], [-1.0, 0.6], [-1.2, 0.0, 1.0]]
BANK = [{"item": f"q{number}", "a": 0.8 + 0.05 * number, "steps": STEPS[number % 3]} for number in range(12)]


def scored_log(learners, model="gpcm", lowest=0):
    generator = random.Random(1)
    rows = ["learner,item,score"]
    for learner in range(learners):
        ability = generator.gauss(0, 1)
        for item in BANK:
            chances = score_chances(model, item, ability)
            rows.append(f"u{learner},{item['item']},{lowest + generator.choices(range(len(chances)), chances)[0]}")
    return "\n".join(rows) + "\n"


def parameter_file(ogive, bank=BANK):
    return ogive.write("parameters.csv", "item,a,steps\n" + "".join(
        f"{item['item']},{item['a']},{';'.join(map(str, item['steps']))}\n" for item in bank))


def posterior_mean(answers):
    """By brute force, from each (item, score)."""
    nodes = [step / 20 for step in range(-140, 141)]
    weights = [math.exp(-node * node / 2) * math.prod(score_chances("gpcm", item, node)[score]
                                                      for item, score in answers) for node in nodes]
    return sum(node * weight for node, weight in zip(nodes, weights)) / sum(weights)


@pytest.mark.parametrize("model", ["pcm", "gpcm", "graded"])
@pytest.mark.parametrize("name, tolerance", [("science", 0.05), ("matura", 0.5)])
def test_part_marks_agree_with_mirt(ogive, shared, name, tolerance, model):
    reference = json.loads((shared / "reference" / f"mirt-{name}.json").read_text())[model]
    fit = ogive.json("fit", shared / PART_MARK_LOGS[name], "--model", model, "--prior", "none")
    assert fit["loglik"] == pytest.approx(reference["loglik"], abs=tolerance)
    assert fit["ability_variance"] == pytest.approx(reference["ability_variance"], abs=0.01)
    assert widest_gap(model, fit["items"], reference["items"]) < 0.005


@pytest.mark.parametrize("model", ["gpcm", "graded"])
def test_a_fit_finds_the_steps_and_its_file_scores_the_same_log(ogive, model):
    log = ogive.write("log.csv", scored_log(1500, model, lowest=1))
    fit = ogive.json("fit", log, "--model", model, "-o", "fitted.csv")
    assert widest_gap(model, fit["items"], BANK) < 0.08
    assert all(len(item["steps_se"]) == len(item["steps"]) and min(item["steps_se"]) > 0 for item in fit["items"])
    with (ogive.folder / "fitted.csv").open() as file:
        assert list(map(float, list(csv.DictReader(file))[2]["steps"].split(";"))) == fit["items"][2]["steps"]
    abilities = [row["ability"] for row in ogive.json("score", "fitted.csv", log)]
    assert sum(abilities) / len(abilities) == pytest.approx(0, abs=0.03)
    for threads in (1, 3):
        assert ogive.json("fit", log, "--model", model, "--threads", threads)["items"] == fit["items"]


def test_scores_and_next_questions_use_the_steps(ogive):
    log = ogive.write("log.csv", "learner,item,score\nann,q0,1\nann,q1,1\nann,q2,2\n")
    [score] = ogive.json("score", parameter_file(ogive), log)
    assert score["ability"] == pytest.approx(posterior_mean([(BANK[0], 1), (BANK[1], 1), (BANK[2], 2)]), abs=1e-4)
    for rule in ("auto", "mfi", "mpwi", "mepv"):
        assert ogive.json("next", "parameters.csv", log, "--select", rule)[0]["item"] == "q11"
    too_high = ogive.write("high.csv", "learner,item,score\nann,q1,3\n")
    assert "high.csv, line 2" in ogive.error("score", "parameters.csv", too_high)


def test_a_session_takes_scores_and_measures_by_them(ogive):
    ogive.run("import", "parameters", parameter_file(ogive))
    state, answers = ogive.json("session", "start", "--learner", "ann", "--length", 5, "--seed", 1), []
    while not state["done"]:
        item = BANK[int(state["question"]["id"][1:])]
        answers.append((item, 1))
        state = ogive.json("session", "answer", state["session"], "--item", item["item"], "--score", 1)
    assert state["ability"] == pytest.approx(posterior_mean(answers), abs=1e-3)
    assert ogive.sql("SELECT correct, part_score FROM response_log ORDER BY position") == [
        (1, None) if len(item["steps"]) == 1 else (0, 1) for item, _ in answers]


def test_the_forecast_is_that_of_exams_drawn_and_marked_in_points(ogive):
    bank = [item | {"item": f"q{copy}-{item['item']}"} for copy in range(40) for item in BANK]
    ogive.run("import", "parameters", parameter_file(ogive, bank))
    ogive.run("import", "blueprint", ogive.write("exam.toml", "questions = 30\npass_mark = 0.65\n"))
    generator = random.Random(2)

    def earned(item, ability):
        return generator.choices(range(len(item["steps"]) + 1), score_chances("gpcm", item, ability))[0]

    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,score\n" + "".join(
        f"ann,{item['item']},{earned(item, 0.5)}\n" for item in bank)))
    forecast = ogive.json("readiness", "--learner", "ann")
    shares = []
    for _ in range(3000):
        ability, exam = generator.gauss(forecast["ability"], forecast["ability_se"]), generator.choices(bank, k=30)
        shares.append(sum(earned(item, ability) for item in exam) / sum(len(item["steps"]) for item in exam))
    shares.sort()
    assert forecast["expected_score"] == pytest.approx(sum(shares) / 3000, abs=0.01)
    assert [forecast["score_low"], forecast["score_high"]] == pytest.approx([shares[150], shares[-150]], abs=0.015)
    assert forecast["pass_probability"] == pytest.approx(sum(share >= 0.65 for share in shares) / 3000, abs=0.04)
    assert "65% of the points" in " ".join(ogive.text("readiness", "--learner", "ann").split())


def test_a_calibration_stores_the_steps_of_a_log(ogive):
    ogive.run("import", "responses", ogive.write("log.csv", scored_log(1500)))
    assert ogive.json("calibrate", "--model", "gpcm")["model"] == "gpcm"
    stored = [{"item": name, "a": a, "steps": json.loads(steps) or [b]} for name, a, b, steps in
              ogive.sql("SELECT name, a, b, steps FROM item_parameters JOIN items ON id = item_id")]
    assert widest_gap("gpcm", stored, BANK) < 0.08


def choice_bank(ogive, count, key="A", options="ABCD"):
    ogive.run("import", "questions", ogive.write("questions.csv", "id,question,A,B,C,D,key\n" + "".join(
        f"q{number},Question {number}?,{','.join(f'Option {letter}{number}' for letter in options)},{key}\n"
        for number in range(count))))


def abilities_of(ogive, answers, count):
    """Of learners who each give one answer to every question, and are named after it."""
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,answer\n" + "".join(
        f"{answer},q{number},{answer}\n" for answer in answers for number in range(count))))
    return [ogive.json("readiness", "--learner", answer)["ability"] for answer in answers]


def test_votes_alone_tell_a_near_miss_from_a_wild_guess(ogive):
    choice_bank(ogive, 8)
    ogive.run("import", "votes", ogive.write("votes.csv", "item,answer,votes\n" + "".join(
        f"q{number},{answer},{votes}\n" for number in range(8) for answer, votes in zip("ABCD", (24, 13, 2, 0)))))
    ogive.run("calibrate", "--model", "2pl")
    ogive.run("calibrate", "--model", "nested")
    popular, rare = abilities_of(ogive, "BD", 8)
    assert popular > rare + 0.3
    assert ogive.sql("SELECT DISTINCT correct FROM response_log") == [(0,)]
    ogive.run("calibration", "activate", 1)
    assert len(set(abilities_of(ogive, "BD", 8))) == 1


def test_curves_of_wrong_answers_are_dropped_once_the_options_move(ogive):
    choice_bank(ogive, 8)
    ogive.run("import", "votes", ogive.write("votes.csv", "item,answer,votes\n" + "".join(
        f"q{number},A,24\nq{number},B,15\n" for number in range(8))))
    ogive.run("calibrate", "--model", "nested")
    choice_bank(ogive, 8, options="ADCB")
    assert len(set(abilities_of(ogive, "BD", 8))) == 1


def lettered_log():
    """The key is A. Of the wrong answers, B attracts the abler learners and D the weaker."""
    generator, rows = random.Random(3), []
    for learner in range(500):
        ability = generator.gauss(0, 1)
        for item in range(12):
            right = generator.random() < 1 / (1 + math.exp(0.5 - ability))
            answer = "A" if right else generator.choices("BCD", [math.exp(ability), 1, math.exp(-ability)])[0]
            rows.append(f"u{learner},q{item},{answer},{int(right)}\n")
    return "learner,item,answer,correct\n" + "".join(rows)


def test_auto_picks_the_nested_model_and_a_file_keeps_its_curves(ogive):
    log = ogive.write("all.csv", lettered_log())
    assert ogive.json("fit", log, "-o", "fitted.csv")["model"] == "nested"
    with (ogive.folder / "fitted.csv").open() as file:
        assert {row["wrong_answers"] for row in csv.DictReader(file)} == {"B;C;D"}
    misses = ogive.write("misses.csv", "learner,item,answer,correct\nb,q0,B,0\nx,q0,,0\nd,q0,D,0\n")
    near, unknown, far = (row["ability"] for row in ogive.json("score", "fitted.csv", misses))
    assert near > unknown + 0.3 > far + 0.6

    choice_bank(ogive, 12)
    ogive.run("import", "responses", log)
    assert ogive.json("calibrate")["model"] == "nested"


def test_a_blueprint_turns_part_marks_for_multi_select_on_and_off(ogive):
    choice_bank(ogive, 10, key="AC")
    ogive.run("calibrate")
    abilities_of(ogive, ["AB", "BD"], 10)
    for part_marks, scores in [("true", [1, None]), ("false", [None, None])]:
        ogive.run("import", "blueprint", ogive.write("exam.toml", f"questions = 10\npart_marks = {part_marks}\n"))
        stored = ogive.sql("SELECT DISTINCT learner, part_score FROM response_log ORDER BY 1")
        assert [score for _, score in stored] == scores
        ogive.run("calibrate", "--model", "2pl")
        half, none = (ogive.json("readiness", "--learner", name)["expected_score"] for name in ("AB", "BD"))
        assert half > none + 0.2 if part_marks == "true" else half == none


def test_bare_items_have_curves_for_the_letters_in_their_log(ogive):
    ogive.run("import", "responses", ogive.write("all.csv", lettered_log()))
    ogive.run("calibrate", "--model", "nested")
    ogive.run("import", "responses", ogive.write("more.csv", "learner,item,answer,correct\n" + "".join(
        f"{answer},q{item},{answer},0\n" for answer in "BD" for item in range(6))))
    near, far = (ogive.json("readiness", "--learner", name)["ability"] for name in "BD")
    assert near > far + 1


def test_a_log_may_give_marks_for_some_items_and_scores_for_others(ogive):
    log = ogive.write("log.csv", "learner,item,correct,score\n" + "".join(
        f"u{n},plain,{n % 2},\nu{n},essay,,{n % 3}\n" for n in range(30)) + "u0,essay,,7\n")
    fit = ogive.json("fit", log, "--model", "gpcm")
    assert fit["responses"] == 60 and [len(item["steps"]) for item in fit["items"]] == [1, 2]


@pytest.mark.parametrize("scores, expected", [
    ("score\nann,q2,1", 1), ("score,max_score\nann,q2,1,3", 1), ("correct\nann,q2,1", 3),
    ("score\nann,q2,2\nb,q2,0\nc,q2,4\nd,q2,6", 1), ("score,max_score\nann,q2,3,6", None),
    ("score\nann,q2,1\nb,q2,0\nc,q2,4\nd,q2,2", None)])
def test_a_score_finds_its_step_or_is_refused(ogive, scores, expected):
    words = ["score", parameter_file(ogive), ogive.write("log.csv", f"learner,item,{scores}\n")]
    if expected is None:
        assert '"q2"' in ogive.error(*words)
    else:
        assert ogive.json(*words)[0]["ability"] == pytest.approx(posterior_mean([(BANK[2], expected)]), abs=1e-4)


def test_stored_marks_keep_their_meaning_when_the_top_score_changes(ogive):
    ogive.run("import", "responses", ogive.write("one.csv", "learner,item,correct\nann,e,1\n"))
    raised = ogive.run("import", "responses", ogive.write("two.csv", "learner,item,score,max_score\nbo,e,4,6\n"))
    assert "earlier right answers count as full marks" in " ".join(raised.stderr.split())
    ogive.run("import", "questions", ogive.write("bank.json", json.dumps([
        {"id": "e", "question": "Match.", "type": "matching", "pairs": [["a", "1"], ["b", "2"], ["c", "3"]]}])))
    assert ogive.sql("SELECT correct, part_score FROM response_log ORDER BY learner") == [(1, None), (0, 2)]


def test_stored_answers_follow_their_parts(ogive):
    def import_bank(order):
        ogive.run("import", "questions", ogive.write("bank.json", json.dumps([
            {"id": "b", "question": "[[1]] goes with [[2]].", "type": "blanks",
             "blanks": [{"answer": ["Paris"]}, {"answer": ["France"]}][::order]},
            {"id": "m", "question": "Match.", "type": "matching",
             "pairs": [["a", "x"], ["b", "y"], ["c", "z"]][::order]}])))

    import_bank(1)
    log = ogive.write("log.csv", "learner,item,answer\nann,b,Paris | France\nann,m,x | z | y\n")
    ogive.run("import", "responses", log)
    import_bank(-1)
    assert ogive.sql("SELECT answer, correct, part_score FROM response_log ORDER BY item") == [
        ("France | Paris", 1, None), ("y | z | x", 0, 1)]


def test_a_migration_that_is_killed_half_way_loses_nothing(ogive):
    def rows():
        with closing(sqlite3.connect(ogive.database)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return (connection.execute("PRAGMA user_version").fetchone()[0],
                    connection.execute("SELECT count(*), sum(correct) FROM response_log").fetchone())

    shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "databases" / "format-1.sqlite", ogive.database)
    # Many distinct answers, so that the migration has written much, and has much left to do, when its log first grows.
    ogive.sql("WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) "
              "INSERT INTO responses (learner_id, position, item_id, correct, answer) "
              "SELECT (SELECT min(id) FROM learners), i, (SELECT min(id) FROM items), 0, printf('%0200d', i) FROM n")
    before, log = rows(), ogive.folder / "ogive.db-wal"
    process = subprocess.Popen([ogive.binary, "status"], cwd=ogive.folder, env=ogive.environment)
    while process.poll() is None and not (log.exists() and log.stat().st_size > 1_000_000):
        time.sleep(0.001)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert rows() == before and before[0] == 1
    ogive.run("status")
    version, counts = rows()
    assert version > 1 and counts == before[1]
