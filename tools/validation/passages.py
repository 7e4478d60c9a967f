#!/usr/bin/env python3
"""Do the 90% ranges hold when each learner has a shift of their own on each passage?

The bank has 60 passages of six 3PL questions. "Without" is the same answers on a bank that is not told of its passages.
"""

import random
import sqlite3
import statistics
import sys
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, import_rows, ogive, simulated_bank, write_csv  # noqa: E402
from server_process import ServerProcess  # noqa: E402

PASSAGES = 60
QUESTIONS = 6  # On each.
PRACTISED = 4  # Passages, like the next.
EXAMINED = 5
Z90 = statistics.NormalDist().inv_cdf(0.95)
BANK = simulated_bank(PASSAGES * QUESTIONS, True, random.Random(1))
PASSAGE_OF = {item.name: number // QUESTIONS for number, item in enumerate(BANK)}


class Learner:
    def __init__(self, number: int, shift_sd: float):
        self.name = f"u{number}"
        self.generator = random.Random(self.name)
        self.ability = self.generator.gauss(0, 1)
        self.shifts = [self.generator.gauss(0, shift_sd) for _ in range(PASSAGES)]
        drawn = self.generator.sample(range(PASSAGES), PRACTISED + EXAMINED)
        marks = [(self.name, item.name, int(self.is_right(item)))
                 for passage in drawn for item in BANK[passage * QUESTIONS:][:QUESTIONS]]
        self.practice = marks[:PRACTISED * QUESTIONS]
        self.exam_score = statistics.fmean(right for _, _, right in marks[PRACTISED * QUESTIONS:])

    def is_right(self, item: Item) -> bool:
        return self.generator.random() < item.probability(self.ability + self.shifts[PASSAGE_OF[item.name]])


def import_bank(database: Path, known: bool = True) -> None:
    parameters = write_csv(database.with_name("bank.csv"), "item,a,b,c", BANK)
    if known:
        ogive("--db", database, "import", "parameters", parameters, "--anchor")
    blueprint = database.with_name("blueprint.toml")
    blueprint.write_text(f"questions = {EXAMINED * QUESTIONS}\n")
    ogive("--db", database, "import", "blueprint", blueprint)


def import_passages(database: Path) -> None:
    import_rows(database, "attributes", "id,passage", ((item, f"p{number}") for item, number in PASSAGE_OF.items()))


def ability_coverage(learners: list[Learner], rows: Iterable[dict[str, Any]]) -> float:
    truth = {learner.name: learner.ability for learner in learners}
    return statistics.fmean(abs(row["ability"] - truth[row["learner"]]) <= Z90 * row["ability_se"] for row in rows)


def readiness_coverage(database: Path, learners: list[Learner]) -> tuple[float, float]:
    """Of the ability, and of the score on an exam of other passages."""
    rows = ogive("--db", database, "readiness", "--all")
    scores = {learner.name: learner.exam_score for learner in learners}
    return (ability_coverage(learners, rows),
            statistics.fmean(row["score_low"] <= scores[row["learner"]] <= row["score_high"] for row in rows))


def learn_shift_sd(database: Path) -> float:
    ogive("--db", database, "calibrate", "--model", "3pl")
    with closing(sqlite3.connect(database)) as connection:
        return float(connection.execute("SELECT value FROM learner_rates WHERE name = 'passage_sd'").fetchone()[0])


def measure_readiness(folder: Path, shift_sd: float, variant: str) -> float:
    """Prints a row, and returns the score's coverage under the learned SD."""
    database = folder / "ogive.db"
    learners = [Learner(number, shift_sd) for number in range(3000)]
    for learner in learners if variant == "in random order" else []:
        learner.generator.shuffle(learner.practice)
    known = variant != "questions fitted too"
    import_bank(database, known)
    import_rows(database, "responses", "learner,item,correct", (row for one in learners for row in one.practice))
    if not known:
        ogive("--db", database, "calibrate", "--model", "3pl")
    without = readiness_coverage(database, learners)
    import_passages(database)
    default = readiness_coverage(database, learners)
    learned_sd = learn_shift_sd(database)
    learned = readiness_coverage(database, learners)
    cells = (f"{ability:.1%}, {score:.1%}" for ability, score in (without, default, learned))
    print(f"| {shift_sd}{variant and ', ' + variant} | {' | '.join(cells)} | {learned_sd:.2f} |", flush=True)
    return learned[1]


def measure_sessions(folder: Path, shift_sd: float) -> float:
    """The same for adaptive exams through the server, after a calibration on other learners."""
    database = folder / "ogive.db"
    import_bank(database)
    import_rows(database, "responses", "learner,item,correct",
                (row for number in range(3000) for row in Learner(number, shift_sd).practice))
    import_passages(database)
    learn_shift_sd(database)
    learners = [Learner(number, shift_sd) for number in range(3000, 4000)]
    items = {item.name: item for item in BANK}
    views, log = [], []
    server = ServerProcess([BINARY, "--db", database, "serve"], folder)

    def post(path: str, body: dict[str, object]) -> Any:
        return server.request("POST", "/v1/exams/default" + path, body, server.owner_token).json

    try:
        for seed, learner in enumerate(learners):
            view = post(f"/learners/{learner.name}/sessions", {"length": PRACTISED * QUESTIONS, "seed": seed})
            while not view["done"]:
                item = view["question"]["id"]
                right = learner.is_right(items[item])
                log.append((learner.name, item, int(right)))
                view = post(f"/sessions/{view['session']}/answers", {"item": item, "correct": right})
            views.append(view)
    finally:
        server.stop()
    plain = ogive("score", folder / "bank.csv", write_csv(folder / "sessions.csv", "learner,item,correct", log))
    coverage = ability_coverage(learners, views)
    print(f"| {shift_sd} | {ability_coverage(learners, plain):.1%} | {coverage:.1%} |", flush=True)
    return coverage


def main() -> int:
    coverages = []
    print("| true SD of the shift | without | default SD | learned SD | which is |\n|---|---|---|---|---|")
    for shift_sd, variant in ((0.0, ""), (0.5, ""), (1.0, ""), (1.0, "in random order"), (1.0, "questions fitted too")):
        with tempfile.TemporaryDirectory() as folder:
            coverages.append(measure_readiness(Path(folder), shift_sd, variant))
    print("\n| true SD of the shift | without | with |\n|---|---|---|")
    for shift_sd in (0.5, 1.0):
        with tempfile.TemporaryDirectory() as folder:
            coverages.append(measure_sessions(Path(folder), shift_sd))
    return int(min(coverages) < 0.86)


if __name__ == "__main__":
    sys.exit(main())
