#!/usr/bin/env python3
"""Measures the models of whole answers on real data: agreement with mirt, and what wrong answers add."""

import argparse
import json
import math
import random
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402
from validation.real_tests import RealTest, import_answers, import_questions, load_test  # noqa: E402

ASKED = 20
VOTES = 39
PART_MARK_LOGS = {"science": "real/science.csv", "matura": "logs/matura.csv.gz"}


def score_chances(model: str, item: dict[str, Any], ability: float) -> list[float]:
    log_odds = [item["a"] * (ability - step) for step in item["steps"]]
    if model == "graded":
        reached = [1.0, *(1 / (1 + math.exp(-value)) for value in log_odds), 0.0]
        return [lower - upper for lower, upper in zip(reached, reached[1:])]
    weights = [math.exp(total) for total in accumulate(log_odds, initial=0.0)]
    return [weight / sum(weights) for weight in weights]


def widest_gap(model: str, ours: Sequence[dict[str, Any]], theirs: Sequence[dict[str, Any]]) -> float:
    """Between any score's two curves, over abilities from -3 to 3."""
    by_name = {item["item"]: item for item in ours}
    listed = [item | {"steps": item["steps"] if isinstance(item["steps"], list) else [item["steps"]]}
              for item in theirs]
    return max(abs(one - other) for item in listed for tenths in range(-30, 31)
               for one, other in zip(score_chances(model, by_name[item["item"]], tenths / 10),
                                     score_chances(model, item, tenths / 10), strict=True))


def agreement() -> None:
    for name, log in PART_MARK_LOGS.items():
        references = json.loads(harness.shared_file(f"reference/mirt-{name}.json").read_text())
        for model in ("pcm", "gpcm", "graded"):
            fit = harness.ogive("fit", harness.shared_file(log), "--model", model, "--prior", "none")
            print(f"{name:8}{model:7} loglik {fit['loglik'] - references[model]['loglik']:+.3f}  "
                  f"curve {widest_gap(model, fit['items'], references[model]['items']):.4f}  "
                  f"{fit['iterations']} cycles, {fit['fit_seconds']:.3f} s")


class Figures(NamedTuple):
    plain_r_squared: float
    plain_covered: float
    nested_r_squared: float
    nested_covered: float


def shorter_exams(test: RealTest, seed: int, evidence: str, folder: Path) -> Figures:
    """Calibrates on half the learners, or on votes drawn from them, and scores the rest from a few questions."""
    keys, generator = test.keys(), random.Random(seed)
    names = generator.sample(sorted(test.learners), len(test.learners))
    training = {learner: test.learners[learner] for learner in names[::2]}
    asked, rest = {}, {}
    for learner in (learner for learner in names[1::2] if len(test.learners[learner]) >= ASKED + 10):
        answers = generator.sample(sorted(test.learners[learner].items()), len(test.learners[learner]))
        asked[learner] = dict(answers[:ASKED])
        rest[learner] = [answer == keys[item] for item, answer in answers[ASKED:]]
    votes = Counter((item, answer) for item in keys for answer in generator.sample(
        [answers[item] for answers in training.values() if item in answers], VOTES))
    blueprint = folder / "blueprint.toml"
    blueprint.write_text(f"questions = {round(statistics.median(map(len, rest.values())))}\n")

    base = folder / "base.db"
    import_questions(base, test.questions)
    harness.ogive("--db", base, "import", "blueprint", blueprint)
    if evidence == "logs":
        import_answers(base, training)
    else:
        harness.import_rows(base, "votes", "item,answer,votes", ((*vote, count) for vote, count in votes.items()))
    figures = []
    for model in ("2pl", "nested"):
        database = shutil.copyfile(base, folder / f"{model}.db")
        harness.ogive("--db", database, "calibrate", "--model", model)
        import_answers(database, asked)
        rows = [row for row in harness.ogive("--db", database, "readiness", "--all") if row["learner"] in asked]
        scores = [statistics.fmean(rest[row["learner"]]) for row in rows]
        figures.append(statistics.correlation([row["ability"] for row in rows], scores) ** 2)
        figures.append(statistics.fmean(row["score_low"] <= score <= row["score_high"]
                                        for row, score in zip(rows, scores)))
    return Figures(*figures)


def compare_models(name: str, seeds: Sequence[int], sources: Sequence[str]) -> None:
    test = load_test(name)
    for evidence in sources:
        runs = []
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                runs.append(shorter_exams(test, seed, evidence, Path(folder)))
        mean = Figures(*map(statistics.fmean, zip(*runs)))
        gains = [run.nested_r_squared - run.plain_r_squared for run in runs]
        print(f"| {name} | {evidence} | {mean.plain_r_squared:.3f} | {mean.nested_r_squared:.3f} | "
              f"{statistics.fmean(gains):+.3f} ({min(gains):+.3f} to {max(gains):+.3f}) | {mean.plain_covered:.1%} | "
              f"{mean.nested_covered:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["agreement", "shorter"])
    parser.add_argument("--tests", nargs="+", default=["medical", "credential", "sat12"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[21, 22, 23, 24, 25])
    parser.add_argument("--evidence", nargs="+", choices=["logs", "votes"], default=["logs", "votes"])
    arguments = parser.parse_args()
    if arguments.part == "agreement":
        agreement()
        return
    print("| test | from | R², 2pl | R², nested | gain (least to most) | covered, 2pl | covered, nested |")
    for name in arguments.tests:
        compare_models(name, arguments.seeds, arguments.evidence)


if __name__ == "__main__":
    main()
