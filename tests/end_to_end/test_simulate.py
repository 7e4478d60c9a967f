"""`ogive simulate` and `ogive next`."""

import json
import random

import pytest

from harness import simulated_bank, write_csv
from sitting import HEADER, make_bank, question_row

BLUEPRINT = "[domains]\nd0 = 13\nd1 = 14\nd2 = 18\nd3 = 20\nd4 = 22\nd5 = 13\n"


@pytest.fixture
def bank():
    return simulated_bank(775, True, random.Random(1))


def write_parameters(ogive, bank):
    rows = ((*item, f"d{number % 6}") for number, item in enumerate(bank))
    return write_csv(ogive.folder / "truth.csv", "item,a,b,c,domain", rows)


def test_twenty_adaptive_questions_beat_fifty_random_ones_within_cap_and_blueprint(ogive, bank):
    ogive.run("import", "parameters", write_parameters(ogive, bank))
    ogive.run("import", "blueprint", ogive.write("blueprint.toml", BLUEPRINT))
    before = ogive.dump()
    adaptive = ogive.json("simulate", "--learners", 1000, "--length", 20)
    drawn = ogive.json("simulate", "--learners", 400, "--length", 50, "--select", "random")
    assert adaptive["rmse"] < drawn["rmse"]
    assert adaptive["max_exposure"] <= 0.255 and adaptive["content_violations"] == 0
    assert 0.87 <= adaptive["coverage"] <= 0.93 and abs(adaptive["bias"]) < 0.03
    assert sum(band["learners"] for band in adaptive["by_ability"]) == 1000
    assert drawn["overlap"] == pytest.approx(50 / 775, abs=0.005) and drawn["unused_items"] == 0
    assert ogive.dump() == before


def test_a_calibration_from_votes_gives_honest_intervals(ogive, bank):
    generator = random.Random(2)
    votes = "item,answer,votes\n"
    for item in bank:
        voters = generator.randint(20, 60)
        right = sum(generator.random() < item.probability(generator.gauss(0, 1)) for _ in range(voters))
        votes += f"{item.name},A,{right}\n{item.name},B,{voters - right}\n"
    ogive.run("import", "questions", ogive.write("q.csv", HEADER + "".join(question_row(item.name) for item in bank)))
    ogive.run("import", "votes", ogive.write("votes.csv", votes))
    ogive.run("calibrate")
    truth = ("--truth", write_parameters(ogive, bank), "--learners", 1000)
    adaptive = ogive.json("simulate", *truth, "--length", 25)
    assert adaptive["rmse"] < ogive.json("simulate", *truth, "--length", 30, "--select", "random")["rmse"]
    assert 0.87 <= adaptive["coverage"] <= 0.93


def test_a_seed_repeats_at_any_number_of_threads(ogive):
    make_bank(ogive, {"x": 20, "y": 20})
    flags = ("simulate", "--learners", 1500, "--length", 4)
    one = ogive.json(*flags, "--seed", 5, "--threads", 1)
    assert one == ogive.json(*flags, "--seed", 5, "--threads", 4) != ogive.json(*flags, "--seed", 6)


def test_rules_stand_side_by_side_and_a_thin_domain_counts_as_a_violation(ogive):
    make_bank(ogive, {"x": 20, "y": 1}, "[domains]\nx = 1\ny = 1\n")
    rules = ogive.json("simulate", "--learners", 20, "--length", 6, "--compare")["rules"]
    assert [(rule["select"], rule["content_violations"], rule["mean_length"]) for rule in rules] == [
        (name, 20, 6) for name in ("auto", "mfi", "mpwi", "mepv", "random")]
    assert "mepv" in ogive.text("simulate", "--learners", 20, "--compare")


def test_replaying_all_of_a_log_reaches_its_own_estimates(ogive):
    make_bank(ogive, {"x": 40})
    ogive.run("simulate", "--learners", 60, "--length", 12, "--select", "random", "--write-log", "log.csv")
    whole = ogive.json("simulate", "--replay", "log.csv", "--length", 40)
    assert (whole["learners"], whole["mean_length"], whole["stop_reasons"]) == (60, 12, {"pool_exhausted": 60})
    assert whole["rmse"] < 1e-6 and whole["agreement"][-1]["with_ability"] == 1
    assert 1 < whole["questions_for_95"] <= 12
    ogive.run("import", "responses", "log.csv")
    assert ogive.json("simulate", "--replay-stored", "--length", 40) == whole
    stray = ogive.write("stray.csv", "learner,item,correct\nada,x-1,1\nada,nowhere,0\n")
    assert 'line 3: item "nowhere" is not in the bank' in ogive.error("simulate", "--replay", stray)


def test_next_needs_no_database_and_never_repeats(ogive):
    parameters = ogive.write("p.csv", "item,a,b,c\nhard,1,0.3,0.25\neasy,1,-0.3,0.25\nflat,0.0001,0,0\n")
    log = ogive.write("log.csv", "learner,item,correct\na,flat,1\nb,easy,1\nb,hard,1\nc,easy,1\nc,hard,0\nc,flat,0\n")
    assert ogive.json("next", parameters, log, "--select", "mfi") == [
        {"learner": "a", "item": "easy"}, {"learner": "b", "item": "flat"}, {"learner": "c", "item": None}]
    assert not ogive.database.exists()


@pytest.mark.parametrize("rule", ["mfi", "mpwi", "mepv"])
def test_next_picks_what_catr_picks(ogive, shared, rule):
    cases = json.loads((shared / "reference" / "catr-tcals.json").read_text())
    log = "".join(f"case{number},{item},{correct}\n"
                  for number, case in enumerate(cases) for item, correct in zip(case["items"], case["correct"]))
    picks = ogive.json("next", shared / "real" / "tcals-parameters.csv",
                       ogive.write("log.csv", "learner,item,correct\n" + log), "--select", rule)
    assert [pick["item"] for pick in picks] == [case["next_item"][rule] for case in cases]
