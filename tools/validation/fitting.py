#!/usr/bin/env python3
"""Measures the fit: agreement with mirt, coverage of its standard errors, bias on adaptive logs, and prediction."""

import argparse
import json
import math
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402
from benchmarks import fit_peers  # noqa: E402

Z90 = 1.6449


def items_by_name(rows: Sequence[dict[str, Any]]) -> dict[str, harness.Item]:
    return {row["item"]: harness.Item(row["item"], float(row["a"]), float(row["b"]), float(row["c"])) for row in rows}


def print_agreement(name: str, model: str, prior: str, against: str, reference: dict[str, Any]) -> None:
    result = harness.ogive("fit", harness.shared_file(f"real/{name}.csv"), "--model", model, "--prior", prior)
    ours = items_by_name(result["items"])
    gap = max(abs(ours[item.name].probability(step / 10) - item.probability(step / 10))
              for item in items_by_name(reference["items"]).values() for step in range(-30, 31))
    rows = {row["item"]: row for row in result["items"]}
    errors = [abs(rows[row["item"]][field] / row[field] - 1)
              for row in reference["items"] for field in ("a_se", "b_se") if field in row]
    print(f"{name:6} {model:6} {prior:5} against {against:12} loglik {result['loglik'] - reference['loglik']:+8.3f}  "
          f"curve {gap:.4f}" + (f"  standard errors {max(errors):.2%}" if errors else ""))


def agreement(folder: Path, peers: Path | None) -> None:
    for name in ("lsat7", "sat12", "ecpe", "timss"):
        references = json.loads(harness.shared_file(f"reference/mirt-{name}.json").read_text())
        for model in ("rasch", "1pl", "2pl", "3pl"):
            for prior in ["none"] * (model in references) + ["mirt"] * (model in references and model == "3pl"):
                print_agreement(name, model, prior, "mirt", references[model])
        if peers and "3pl" in references:
            fit_peers.install_peers(peers)
            run = fit_peers.run_peer(peers, "mirt-newton", "3pl", harness.shared_file(f"real/{name}.csv"),
                                     folder / "mirt.csv")
            print_agreement(name, "3pl", "mirt", "mirt-newton",
                            {"loglik": run.loglik, "items": harness.read_csv(folder / "mirt.csv")})


def adaptive_log(bank: Sequence[harness.Item], learners: int, answers_each: int,
                 generator: random.Random) -> Iterator[tuple[str, str, int]]:
    """Each next item is one of the five nearest to a running estimate, by difficulties that are off by 0.5."""
    believed = {item: generator.gauss(item.b, 0.5) for item in bank}
    for number in range(learners):
        ability, estimate, left = generator.gauss(0, 1), 0.0, dict(believed)
        for asked in range(1, answers_each + 1):
            item = generator.choice(sorted(left, key=lambda item: abs(left[item] - estimate))[:5])
            right = int(generator.random() < item.probability(ability))
            estimate += (right - 1 / (1 + math.exp(left.pop(item) - estimate))) / (1 + asked / 4)
            yield f"u{number}", item.name, right


def coverage(folder: Path, replications: int) -> None:
    print("design   model learners items each prior         a covered  b covered  a / true a")
    for adaptive, model, learners, size, each in [
            (False, "2pl", 5000, 300, 40), (False, "2pl", 20000, 50, 50), (False, "2pl", 1000, 1000, 30),
            (False, "2pl", 5000, 300, 8), (False, "3pl", 5000, 300, 40), (True, "2pl", 1000, 150, 25),
            (True, "3pl", 1000, 150, 25)]:
        pairs: dict[str, list[tuple[dict[str, Any], harness.Item]]] = {"hierarchical": [], "none": []}
        for seed in range(replications):
            generator = random.Random(seed)
            bank = harness.simulated_bank(size, model == "3pl", generator)
            rows = (adaptive_log if adaptive else harness.simulated_log)(bank, learners, each, generator)
            log = harness.write_csv(folder / "log.csv", "learner,item,correct", rows)
            truth = {item.name: item for item in bank}
            for prior, found in pairs.items():
                result = harness.ogive("fit", log, "--model", model, "--prior", prior, "--approximate-errors")
                found += [(row, truth[row["item"]]) for row in result["items"]]
        for prior, found in pairs.items():
            a, b = (statistics.fmean(abs(row[field] - getattr(item, field)) < Z90 * row[f"{field}_se"]
                                     for row, item in found) for field in "ab")
            ratio = sum(row["a"] for row, _ in found) / sum(item.a for _, item in found)
            print(f"{'adaptive' if adaptive else 'random':9}{model:5}{learners:9}{size:6}{each:5} {prior:13}"
                  f"{a:10.1%}{b:11.1%}{ratio:12.3f}", flush=True)


def prediction() -> None:
    for name in ("eedi", "statics", "assist09", "credential"):
        parts = [""] if name == "credential" else ["-train", "-heldout"]
        result = harness.ogive("evaluate", *(harness.shared_file(f"logs/{name}{part}.csv.gz") for part in parts))
        best = min(result["baselines"], key=lambda baseline: float(baseline["log_loss"]))
        for label, scores in ((result["model"], result), (best["name"], best)):
            print(f"{name:11}{label:12} log loss {scores['log_loss']:.4f}  AUC {scores['auc']:.4f}  "
                  f"calibration error {scores['calibration_error']:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["agreement", "coverage", "prediction"])
    parser.add_argument("--replications", type=int, default=10, help="simulated logs for each row of coverage")
    parser.add_argument("--peers", type=Path, help="a prefix for mirt, to compare the 3PL with its Newton optimiser")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.part == "agreement":
            agreement(Path(folder), arguments.peers)
        elif arguments.part == "coverage":
            coverage(Path(folder), arguments.replications)
        else:
            prediction()


if __name__ == "__main__":
    main()
