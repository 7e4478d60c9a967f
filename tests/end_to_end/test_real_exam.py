"""The real exam that forecasts and scores refer to: its passages, its constraints and its scale."""

import csv
import io
import math

import pytest

from harness import import_rows
from validation import passages

SCALE = "[scale]\nmin = 100\nmax = 1000\npass = 700\n"


def test_ranges_hold_when_learners_have_a_shift_on_each_passage(ogive):
    learners = [passages.Learner(number, shift_sd=1.0) for number in range(800)]
    for learner in learners[::2]:
        learner.generator.shuffle(learner.practice)
    passages.import_bank(ogive.database)
    import_rows(ogive.database, "responses", "learner,item,correct", (row for one in learners for row in one.practice))
    ability, score = passages.readiness_coverage(ogive.database, learners)
    assert ability < 0.82 and score < 0.86
    passages.import_passages(ogive.database)
    assert passages.learn_shift_sd(ogive.database) == pytest.approx(1.0, abs=0.15)
    assert passages.readiness_coverage(ogive.database, learners) == pytest.approx((0.9, 0.9), abs=0.03)
    simulated = ogive.json("simulate", "--learners", 500, "--length", 24)
    assert simulated["rmse"] > 0.45 and simulated["reported_se"] == pytest.approx(simulated["rmse"], rel=0.15)


def test_a_session_keeps_its_ability_and_widens_its_error_on_a_passage(ogive, serve):
    import_rows(ogive.database, "parameters", "item,a,b", ((f"q{item}", 2, 0) for item in range(6)))
    server = serve()

    def sit(learner, **options):
        view = server.post(f"/v1/exams/default/learners/{learner}/sessions", options)
        while not view["done"]:
            view = server.post(f"/v1/exams/default/sessions/{view['session']}/answers",
                               {"item": view["question"]["id"], "correct": view["answered"] % 2 == 0})
        return view

    alone = sit("ada", length=6)
    precise = {"min_length": 2, "max_length": 6, "precision": alone["ability_se"] + 0.06}
    assert sit("bo", **precise)["stop_reason"] == "precision"
    import_rows(ogive.database, "attributes", "id,passage", ((f"q{item}", "case") for item in range(6)))
    together = sit("cy", **precise)
    assert (together["stop_reason"], together["ability"]) == ("length", pytest.approx(alone["ability"]))
    variance, pairs = alone["ability_se"] ** 2, 6 * 5  # Each question's information is 1.
    assert together["ability_se"] == pytest.approx(math.sqrt(variance + variance ** 2 * 0.5 ** 2 * pairs), abs=0.002)


def test_the_forecast_is_of_an_exam_that_keeps_to_the_constraints(ogive):
    levels = {f"q{item}": "hard" if item % 2 else "easy" for item in range(120)}
    import_rows(ogive.database, "parameters", "item,a,b,domain",
                ((item, 1, 1 if level == "hard" else -1, "Design" if item < "q3" and level == "hard" else "Other")
                 for item, level in levels.items()))
    import_rows(ogive.database, "attributes", "id,level", levels.items())
    import_rows(ogive.database, "responses", "learner,item,correct",
                (("ada", f"q{item}", int(item % 4 != 1)) for item in range(80)))

    def forecast(constraints):
        ogive.run("import", "blueprint", ogive.write("exam.toml", f"questions = 20\nconstraints = [{constraints}]\n"))
        return ogive.json("readiness", "--learner", "ada")

    mixed = forecast("")
    hard = forecast('{ where = { level = "hard" }, min = 20 }')
    no_easy = forecast('{ where = { level = "easy" }, max = 0 }')
    assert hard["pass_probability"] < mixed["pass_probability"] - 0.3
    assert hard["expected_score"] == pytest.approx(1 / (1 + math.exp(1 - hard["ability"])), abs=0.02)
    assert hard["expected_score"] == pytest.approx(no_easy["expected_score"], abs=1e-5)
    assert no_easy["domains"][1]["weight"] == pytest.approx(2 * mixed["domains"][1]["weight"])
    assert [mixed[name] for name in ("scaled_score", "scaled_low", "scaled_high", "scale")] == [None] * 4


def test_scores_are_shown_on_the_vendors_scale(ogive, serve):
    import_rows(ogive.database, "parameters", "item,a,b", ((f"q{item}", 1, 0) for item in range(40)))
    import_rows(ogive.database, "responses", "learner,item,correct",
                (("ada", f"q{item}", int(item < 20)) for item in range(30)))
    server = serve()

    def mock(blueprint, right):
        server.post("/v1/exams/default/imports?kind=blueprint", "questions = 4\n" + blueprint)
        view = server.post("/v1/exams/default/learners/bo/sessions", {"mode": "mock"})
        for entry in view["sheet"][:right]:
            server.post(f"/v1/exams/default/sessions/{view['session']}/answers",
                        {"item": entry["item"], "correct": True})
        score = server.post(f"/v1/exams/default/sessions/{view['session']}/submit")["score"]
        return score["passed"], score["scaled_score"]

    assert mock("pass_mark = 0.7501\n" + SCALE, 3) == (False, 699)
    assert mock("pass_mark = 1.0\n" + SCALE, 4) == (True, 1000)
    assert mock("pass_mark = 0.6\n[scale]\nmin = 0\nmax = 9\npass = 6.5\n", 1) == (False, 2.7)
    assert [mock("pass_mark = [0.7, 0.8]\n" + SCALE, right) for right in (0, 3)] == [(False, 100), (True, 700)]
    scale = "the exam's scale of 100 to 1000, where 700 passes"
    assert f"It is an estimated 700 on {scale}." in " ".join(ogive.text("session", "show", "s5").split())

    ada = server.get("/v1/exams/default/learners/ada/readiness")
    assert ada["scale"] == {"min": 100, "max": 1000, "pass": 700}
    assert ada["scaled_score"] == round(100 + 600 * ada["expected_score"] / 0.75)
    assert ada["scaled_high"] == round(700 + 300 * (ada["score_high"] - 0.75) / 0.25)
    sentence = "an estimated {scaled_score} ({scaled_low} to {scaled_high}) on".format(**ada)
    assert sentence in " ".join(ogive.text("readiness", "--learner", "ada").split())
    assert sentence in server.get("/v1/exams/default/learners/ada/report")
    assert f"scaled: about {ada['scaled_score']}" in server.get("/v1/exams/default/reports/cohort")
    assert ogive.text("readiness", "--all").splitlines()[1].split()[-1] == str(ada["scaled_score"])
    row = next(csv.DictReader(io.StringIO(ogive.text("readiness", "--all", "--csv"))))
    assert row["scaled_low"] == str(ada["scaled_low"])
