"""`fit` and `evaluate`, on simulated logs and against mirt's figures for real ones."""

import csv
import gzip
import json
import math
import random

import pytest


def simulated_rows(learners=400, items=12, prefix="", seed=1):
    generator = random.Random(seed)
    bank = [(generator.uniform(0.8, 2), generator.uniform(-1.5, 1.5)) for _ in range(items)]
    rows = []
    for learner in range(learners):
        ability = generator.gauss(0, 1)
        rows += [(f"{prefix}u{learner}", f"{prefix}q{item}", int(generator.random() < curve(dict(a=a, b=b), ability)))
                 for item, (a, b) in enumerate(bank)]
    return rows


def curve(item, ability):
    guessing = item.get("c", 0)
    return guessing + (1 - guessing) / (1 + math.exp(-item["a"] * (ability - item["b"])))


def as_csv(rows):
    return "learner,item,correct\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def fit(ogive, rows, *flags):
    """The fit, with items and warnings by name, once it has proved finite and repeatable."""
    log = ogive.write("log.csv", as_csv(rows))
    result, again = (ogive.json("fit", log, *flags) | {"fit_seconds": 0} for _ in range(2))
    assert result == again
    assert math.isfinite(result["loglik"])
    assert all(math.isfinite(item[field]) for item in result["items"] for field in ("a", "b", "c", "a_se", "b_se"))
    return result | {"items": {item["item"]: item for item in result["items"]},
                     "warnings": {warning["kind"]: warning for warning in result["warnings"]}}


def compare_with_mirt(ogive, shared, name, model, prior="none"):
    reference = json.loads((shared / "reference" / f"mirt-{name}.json").read_text())[model]
    result = ogive.json("fit", shared / "real" / f"{name}.csv", "--model", model, "--prior", prior)
    ours = {item["item"]: item for item in result["items"]}
    pairs = [(ours[item["item"]], item) for item in reference["items"]]
    gap = max(abs(curve(own, step / 4) - curve(other, step / 4)) for own, other in pairs for step in range(-12, 13))
    return result, reference, pairs, gap


@pytest.mark.parametrize("name, model", [(name, model) for name in ("lsat7", "sat12", "ecpe")
                                         for model in ("rasch", "1pl", "2pl")] + [("timss", "2pl")])
def test_agrees_with_mirt(ogive, shared, name, model):
    result, reference, pairs, gap = compare_with_mirt(ogive, shared, name, model)
    assert result["converged"]
    assert result["loglik"] == pytest.approx(reference["loglik"], abs=0.05)
    assert result["ability_variance"] == pytest.approx(reference["ability_variance"], abs=0.005)
    assert gap < 0.005
    for own, other in pairs:
        for field in {"a_se", "b_se"} & other.keys():
            assert own[field] == pytest.approx(other[field], rel=0.05)


@pytest.mark.parametrize("prior", ["none", "mirt"])
def test_3pl_agrees_with_mirt_on_lsat7(ogive, shared, prior):
    result, reference, _, gap = compare_with_mirt(ogive, shared, "lsat7", "3pl", prior)
    assert result["loglik"] == pytest.approx(reference["loglik"], abs=0.5)
    assert gap < 0.02


@pytest.mark.parametrize("name", ["sat12", "ecpe"])
def test_3pl_reaches_a_higher_posterior_than_mirt(ogive, shared, name):
    def log_posterior(fitted):
        return fitted["loglik"] + sum(4 * math.log(i["c"]) + 16 * math.log(1 - i["c"]) for i in fitted["items"])

    result, reference, _, _ = compare_with_mirt(ogive, shared, name, "3pl")
    assert log_posterior(result) > log_posterior(reference)


def test_predicts_eedi(ogive, shared):
    result = ogive.json("evaluate", shared / "logs/eedi-train.csv.gz", shared / "logs/eedi-heldout.csv.gz")
    assert result["held_out_responses"] == 10629
    assert result["auc"] >= 0.772
    assert result["log_loss"] <= 0.557


@pytest.mark.parametrize("model", ["2pl", "3pl", "auto"])
def test_thread_count_changes_nothing(ogive, model):
    log = ogive.write("log.csv", as_csv(simulated_rows(learners=250, items=280)))
    one, many = (ogive.json("fit", log, "--model", model, "--threads", count) | {"fit_seconds": 0} for count in (1, 4))
    assert one == many


def test_gzip_wide_and_repeated_attempts_give_the_same_fit(ogive):
    rows = simulated_rows(items=4)
    wide = "learner,q0,q1,q2,q3\n" + "".join(
        f"{rows[start][0]},{','.join(str(row[2]) for row in rows[start:start + 4])}\n"
        for start in range(0, len(rows), 4))
    files = [ogive.write("long.csv", as_csv(rows)), ogive.write("wide.csv", wide),
             ogive.write("packed.csv.gz", gzip.compress(as_csv(rows).encode())),
             ogive.write("retried.csv", as_csv(rows + [(learner, item, 1) for learner, item, _ in rows]))]
    results = [ogive.json("fit", file, "--model", "2pl")["items"] for file in files]
    assert all(result == results[0] for result in results)


def test_written_parameters_can_be_imported(ogive):
    result = fit(ogive, simulated_rows(), "--model", "3pl", "-o", "parameters.csv")
    assert not ogive.database.exists()
    with (ogive.folder / "parameters.csv").open() as file:
        assert {row["item"]: float(row["b"]) for row in csv.DictReader(file)} == {
            name: item["b"] for name, item in result["items"].items()}
    ogive.run("import", "parameters", "parameters.csv")
    assert ogive.json("items")[0]["c"] == pytest.approx(result["items"]["q0"]["c"])


def test_auto_says_why(ogive):
    text = " ".join(ogive.text("fit", ogive.write("log.csv", as_csv(simulated_rows()))).split())
    assert "400 held-out learners" in text and "log loss: 1pl 0." in text


@pytest.mark.parametrize("prior", ["hierarchical", "none"])
@pytest.mark.parametrize("model", ["rasch", "2pl", "3pl"])
class TestHardCases:
    def test_items_that_all_or_none_get_right(self, ogive, model, prior):
        rows = simulated_rows()
        rows += [(f"u{learner}", name, mark) for learner in range(400) for name, mark in (("easy", 1), ("hard", 0))]
        result = fit(ogive, rows, "--model", model, "--prior", prior)
        assert result["converged"]
        assert curve(result["items"]["easy"], 0) > 0.97
        assert curve(result["items"]["hard"], 0) < 0.05
        assert result["warnings"]["all_right"]["items"] == ["easy"]
        assert result["warnings"]["all_wrong"]["items"] == ["hard"]

    def test_one_learner(self, ogive, model, prior):
        result = fit(ogive, simulated_rows(learners=1, items=5), "--model", model, "--prior", prior)
        assert "only 1 learner" in result["warnings"]["few_learners"]["message"]
        assert all(0.5 < item["a"] < 1.5 for item in result["items"].values())

    def test_a_learner_with_5000_answers(self, ogive, model, prior):
        rows = simulated_rows(learners=100) + [("u0", f"extra{item}", int(item % 3 > 0)) for item in range(5000)]
        result = fit(ogive, rows, "--model", model, "--prior", prior)
        assert result["converged"]
        assert curve(result["items"]["extra1"], 0) >= curve(result["items"]["extra0"], 0)


@pytest.mark.parametrize("prior", ["hierarchical", "none"])
@pytest.mark.parametrize("reversed_items", [["q3"], ["q0", "q1", "q2", "q3", "q4"]])
def test_reversed_keys_are_reported_and_the_scale_stays_upright(ogive, prior, reversed_items):
    rows = [(learner, item, mark ^ (item in reversed_items)) for learner, item, mark in simulated_rows()]
    result = fit(ogive, rows, "--model", "2pl", "--prior", prior)
    assert [name for name, item in result["items"].items() if item["a"] < 0] == reversed_items
    assert result["warnings"]["negative_slope"]["items"] == reversed_items


@pytest.mark.parametrize("model", ["2pl", "3pl"])
@pytest.mark.parametrize("items, reversed_items", [(5, ["q0"]), (10, ["q0", "q1", "q2"])])
def test_a_short_test_with_reversed_keys_converges(ogive, model, items, reversed_items):
    for seed in range(3):
        rows = [(learner, item, mark ^ (item in reversed_items))
                for learner, item, mark in simulated_rows(items=items, seed=seed)]
        result = fit(ogive, rows, "--model", model)
        assert result["converged"]
        assert [name for name, item in result["items"].items() if item["a"] < 0] == reversed_items
        assert max(abs(item["a"]) for item in result["items"].values()) < 4


def test_a_copied_item_cannot_run_away(ogive):
    rows = simulated_rows(items=5)
    rows += [(learner, "copy", mark) for learner, item, mark in rows if item == "q0"]
    result = fit(ogive, rows, "--model", "2pl", "--prior", "none")
    assert result["warnings"]["runaway_slope"]["items"] == ["q0", "copy"]


def test_unlinked_groups_are_reported_until_a_learner_links_them(ogive):
    rows = simulated_rows(items=3, prefix="x") + simulated_rows(items=4, prefix="y")
    result = fit(ogive, rows, "--model", "2pl")
    assert result["unlinked_groups"] == [["yq0", "yq1", "yq2", "yq3"], ["xq0", "xq1", "xq2"]]
    assert "2 groups that no learner links" in ogive.run("fit", "log.csv").stderr
    assert fit(ogive, rows + [("xu0", "yq2", 1)], "--model", "2pl")["unlinked_groups"] == []


def test_empty_rows_and_columns_are_harmless(ogive):
    log = ogive.write("wide.csv", "learner,q0,q1,q2,q3\nann,1,0,1,\nbob,,,,\ncy,0,1,0,\n")
    result = ogive.json("fit", log, "--model", "2pl")
    assert result["converged"] and result["responses"] == 6


def test_no_convergence_is_said(ogive):
    result = fit(ogive, simulated_rows(), "--model", "2pl", "--max-iterations", 2)
    assert not result["converged"] and result["iterations"] == 2
    assert "did not converge in 2 cycles" in result["warnings"]["not_converged"]["message"]


def test_bad_input_is_refused(ogive):
    assert "bad.csv, line 3" in ogive.error("fit", ogive.write("bad.csv", as_csv([("u", "q", 1), ("u", "r", 7)])))
    assert "empty.csv" in ogive.error("fit", ogive.write("empty.csv", as_csv([])))
    ogive.error("fit", "bad.csv", "--model", "4pl", status=2)
    assert "too few" in ogive.error("evaluate", ogive.write("one.csv", as_csv([("u", "q", 1)])))
    assert "no response that the training log lacks" in ogive.error("evaluate", "one.csv", "one.csv")
    ogive.error("evaluate", "one.csv", "one.csv", "--holdout", 0.5, status=2)


def test_evaluate_beats_the_baselines_and_stores_nothing(ogive):
    ogive.run("import", "responses", ogive.write("log.csv", as_csv(simulated_rows(learners=1000))))
    before = ogive.dump()
    result = ogive.json("evaluate")
    assert ogive.dump() == before
    assert (result["training_responses"], result["held_out_responses"]) == (9600, 2400)
    assert all(result["log_loss"] < baseline["log_loss"] for baseline in result["baselines"])
    assert result["calibration_error"] < 0.04
    assert result == ogive.json("evaluate") != ogive.json("evaluate", "--seed", 2)
    assert "Calibrated model" in ogive.text("evaluate", "log.csv")


def test_evaluate_matches_names_across_files(ogive):
    rows = simulated_rows()
    ogive.write("train.csv", as_csv(row for index, row in enumerate(rows) if index % 5))
    held_out = rows[::5] + [("stranger", "q0", 1), ("u0", "new", 0)]
    results = [ogive.json("evaluate", "train.csv", ogive.write("held.csv", as_csv(order)), "--model", "2pl")
               for order in (held_out, held_out[::-1] + [rows[1]])]
    assert [result["held_out_responses"] for result in results] == [len(held_out)] * 2
    assert results[0]["log_loss"] == pytest.approx(results[1]["log_loss"], abs=1e-4)
    assert results[0]["auc"] > 0.75


@pytest.mark.parametrize("separator, line_end", [(",", "\n"), ("\t", "\r\n")])
def test_plain_rows_read_as_quoted_ones_do(ogive, separator, line_end):
    names = {"q0": "q", "q1": "12345678", "q2": "123456789", "q3": "123456780", "q4": "a-long.item_name=7"}
    rows = [(mark, names[item], learner) for learner, item, mark in simulated_rows(items=5)]
    rows[1500] = (1, "q", "zoë x")

    def log(quote):
        lines = [separator.join(f"{quote}{cell}{quote}" for cell in row) for row in rows]
        return ogive.write("log.csv", line_end.join([separator.join(["correct", "item", "learner"]), *lines]))

    plain, quoted = (ogive.json("fit", log(quote), "--model", "2pl") | {"fit_seconds": 0} for quote in ("", '"'))
    assert plain == quoted
    assert [item["item"] for item in plain["items"]] == list(names.values())
    rows[700] = (2, "q", "u1")
    assert "log.csv, line 702" in ogive.error("fit", log(""))
