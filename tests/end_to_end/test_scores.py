"""`score` and `predict`."""

import json
import math

import pytest

from harness import write_csv


def test_score_gives_closed_forms_and_null_where_there_is_no_estimate(ogive):
    parameters = write_csv(ogive.folder / "p.csv", "item,a,b", ((f"q{n}", 1, 0) for n in range(10)))
    rows = [(learner, f"q{n}", int(n < right)) for learner, right in (("seven", 7), ("all", 10)) for n in range(10)]
    log = write_csv(ogive.folder / "log.csv", "learner,item,correct", rows)
    seven, perfect = ogive.json("score", parameters, log, "--method", "ml")
    assert seven["ability"] == pytest.approx(math.log(7 / 3), abs=1e-6)
    assert (perfect["learner"], perfect["ability"], perfect["ability_se"]) == ("all", None, None)
    assert not ogive.database.exists()


def test_score_takes_the_populations_variance_and_writes_csv(ogive):
    ogive.write("p.csv", "item,a,b\nq1,1,0\n")
    ogive.write("log.csv", "learner,item,correct\nu,q1,1\n")
    ogive.text("score", "p.csv", "log.csv", "--method", "map", "--ability-variance", 4, "-o", "scores.csv")
    header, row = (ogive.folder / "scores.csv").read_text().splitlines()
    mode = float(row.split(",")[2])
    assert header == "learner,answers,ability,ability_se" and row.startswith("u,1,")
    assert mode / 4 == pytest.approx(1 / (1 + math.exp(mode)), abs=1e-5)  # The log posterior is level there.


def test_score_names_the_line_of_an_item_without_parameters(ogive):
    ogive.write("p.csv", "item,a,b\nq1,1,0\n")
    ogive.write("log.csv", "learner,item,correct\nu,q1,1\nu,q2,1\n")
    assert 'log.csv, line 3: item "q2"' in ogive.error("score", "p.csv", "log.csv")


@pytest.mark.parametrize("command, field, expected", [("score", "answers", 1), ("next", "item", "q2")])
def test_score_and_next_read_a_log_with_the_flags_of_fit(ogive, command, field, expected):
    ogive.write("p.csv", "item,a,b\nq1,1,0\nq2,1,0\n")
    ogive.write("log.csv", "learner,item,correct,time\nu,q1,1,03/04/2026\nu,q2,maybe,03/04/2026\n")
    result = ogive.run(command, "p.csv", "log.csv", "--dates", "day-first", "--skip-bad-rows", "--json")
    assert "skipped log.csv, line 3" in result.stderr
    assert json.loads(result.stdout)[0][field] == expected


@pytest.mark.parametrize("method", ["eap", "map", "wle", "ml"])
def test_scores_agree_with_mirt_on_lsat7(ogive, shared, method):
    reference = json.loads((shared / "reference/mirt-lsat7.json").read_text())
    items = reference["2pl"]["items"]
    parameters = write_csv(ogive.folder / "p.csv", "item,a,b", ((i["item"], i["a"], i["b"]) for i in items))
    rows = ((row["pattern"], item["item"], mark)
            for row in reference["scores_2pl"] for item, mark in zip(items, row["pattern"]))
    scores = ogive.json("score", parameters, write_csv(ogive.folder / "log.csv", "learner,item,correct", rows),
                        "--method", method)
    assert len(scores) == 32
    for score, expected in zip(scores, reference["scores_2pl"]):
        assert score["ability"] == pytest.approx(expected[method], abs=0.001)
        if method != "wle":
            assert score["ability_se"] == pytest.approx(expected[method + "_se"], abs=0.001)


def test_predict_keeps_the_files_order_and_falls_back_on_the_prior(ogive):
    ogive.json("import", "parameters", ogive.write("p.csv", "item,a,b\nq1,1,0\nq2,1,0\n"))
    ogive.json("import", "responses", ogive.write("log.csv", "learner,item,correct\nright,q1,1\nwrong,q1,0\n"))
    pairs = [("wrong", "q2"), ("nobody", "q2"), ("right", "q2"), ("nobody", "new"), ("wrong", "q2")]
    rows = ogive.json("predict", write_csv(ogive.folder / "pairs.csv", "learner,item", pairs))
    assert [(row["learner"], row["item"]) for row in rows] == pairs
    # E[p^2] / E[p] for p = logistic(theta), theta ~ N(0, 1), is 0.29338 / 0.5. The belief keeps only the posterior's
    # mean and variance, which moves the fourth decimal.
    assert [row["p"] for row in rows] == pytest.approx([0.41324, 0.5, 0.58676, 0.5, 0.41324], abs=2e-4)


def test_a_question_whose_key_changed_counts_as_new_until_the_next_calibration(ogive):
    ogive.json("import", "questions", ogive.write("q.csv", "id,question,A,B,key\nq1,One?,x,y,A\nq2,Two?,x,y,A\n"))
    ogive.json("import", "votes", ogive.write("v.csv", "item,answer,votes\nq1,A,5\nq1,B,95\nq2,A,70\nq2,B,30\n"))
    pairs = ogive.write("pairs.csv", "learner,item\nnobody,q1\nnobody,never-seen\n")

    def chances():
        return [row["p"] for row in ogive.json("predict", pairs)]

    ogive.json("calibrate")
    assert chances()[0] < 0.1
    ogive.json("item", "set-key", "q1", "B")
    assert chances()[0] == chances()[1] > 0.3
    ogive.json("calibrate")
    assert chances()[0] > 0.9


def test_a_one_in_a_wide_table_is_a_part_mark_even_where_nobody_has_more(ogive):
    ogive.write("parameters.csv", "item,a,steps\np1,1,-1;0;1\np2,1,-1;0;1\n")
    ogive.write("wide.csv", "learner,p1,p2\nann,1,1\n")
    # The GPCM's weights for the scores 0 to 3, under a standard normal prior.
    grid = [point / 100 for point in range(-800, 801)]
    posterior = [math.exp(-t * t / 2) * (math.exp(t + 1) / sum(map(math.exp, (0, t + 1, 2 * t + 1, 3 * t)))) ** 2
                 for t in grid]
    [scored] = ogive.json("score", "parameters.csv", "wide.csv")
    assert scored["ability"] == pytest.approx(sum(t * p for t, p in zip(grid, posterior)) / sum(posterior), abs=1e-3)


def test_a_wide_table_of_ratings_is_fitted_as_its_long_form_is(ogive):
    ratings = [[1 + (learner + item * (learner // 7)) % 3 for item in range(3)] for learner in range(60)]
    ogive.write("wide.csv", "learner,p0,p1,p2\n" + "".join(
        f"u{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate(ratings)))
    ogive.write("long.csv", "learner,item,score\n" + "".join(
        f"u{n},p{item},{score}\n" for n, row in enumerate(ratings) for item, score in enumerate(row)))
    wide, long = (ogive.json("fit", name, "--model", "pcm")["loglik"] for name in ("wide.csv", "long.csv"))
    assert wide == pytest.approx(long)
