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
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402

ASKED = 20
VOTES = 39
PART_MARK_LOGS = {"science": "real/science.csv", "matura": "logs/matura.csv.gz"}

Answers = dict[str, str]  # By question.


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


class Test(NamedTuple):
    questions: list[dict[str, str]]
    learners: dict[str, Answers]


def load_test(name: str) -> Test:
    """The credential log has no list of questions, but its right answers show the keys."""
    log = {"sat12": "real/sat12-answers.csv"}.get(name, f"logs/{name}.csv.gz")
    rows = [row for row in harness.read_csv(harness.shared_file(log)) if row["answer"]]
    learners: dict[str, Answers] = defaultdict(dict)
    for row in rows:
        learners[row["learner"]][row["item"]] = row["answer"]
    if name != "credential":
        folder = "real" if name == "sat12" else "logs"
        return Test(harness.read_csv(harness.shared_file(f"{folder}/{name}-questions.csv")), learners)
    keys = {row["item"]: row["answer"] for row in rows if row["correct"] == "1"}
    return Test([{"id": item, "question": f"Question {item}", **{letter: f"{letter} of {item}" for letter in "ABCD"},
                  "key": key} for item, key in keys.items()], learners)


def import_answers(database: Path, learners: dict[str, Answers]) -> None:
    harness.import_rows(database, "responses", "learner,item,answer",
                        ((learner, *answer) for learner, answers in learners.items() for answer in answers.items()))


def shorter_exams(name: str, seed: int, sources: Sequence[str], folder: Path) -> None:
    """Calibrates on half the learners, or on votes drawn from them, and scores the rest from a few questions."""
    test, generator = load_test(name), random.Random(seed)
    keys = {question["id"]: question["key"] for question in test.questions}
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

    for evidence in sources:
        base = folder / f"{name}-{seed}-{evidence}.db"
        harness.import_rows(base, "questions", ",".join(test.questions[0]), (list(q.values()) for q in test.questions))
        harness.ogive("--db", base, "import", "blueprint", blueprint)
        if evidence == "logs":
            import_answers(base, training)
        else:
            harness.import_rows(base, "votes", "item,answer,votes", ((*vote, count) for vote, count in votes.items()))
        figures = []
        for model in ("2pl", "nested"):
            database = shutil.copyfile(base, base.with_name(f"{base.stem}-{model}.db"))
            harness.ogive("--db", database, "calibrate", "--model", model)
            import_answers(database, asked)
            rows = [row for row in harness.ogive("--db", database, "readiness", "--all") if row["learner"] in asked]
            scores = [statistics.fmean(rest[row["learner"]]) for row in rows]
            figures.append((statistics.correlation([row["ability"] for row in rows], scores) ** 2, statistics.fmean(
                row["score_low"] <= score <= row["score_high"] for row, score in zip(rows, scores))))
        (plain, plain_covered), (nested, covered) = figures
        print(f"{name:11}seed {seed}  {evidence:6} R² {plain:.3f} to {nested:.3f} ({nested - plain:+.3f})  "
              f"ranges cover {plain_covered:.1%} and {covered:.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["agreement", "shorter"])
    parser.add_argument("--tests", nargs="+", default=["medical", "credential", "sat12"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--evidence", nargs="+", choices=["logs", "votes"], default=["logs", "votes"])
    arguments = parser.parse_args()
    if arguments.part == "agreement":
        agreement()
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.tests:
            for seed in arguments.seeds:
                shorter_exams(name, seed, arguments.evidence, Path(folder))


if __name__ == "__main__":
    main()
