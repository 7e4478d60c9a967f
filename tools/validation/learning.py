#!/usr/bin/env python3
"""Does readiness keep up with simulated learners who improve, and does a calibration learn how much they vary?

Each learner has ten weekly sittings, the last one today, of random questions from a 3PL bank in four domains.
"""

import math
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import Item, ogive, simulated_bank, write_csv  # noqa: E402

LEARNERS = 1000
SITTINGS = 10
DOMAINS = 4
WEEK = 7 * 24 * 3600
Z90 = statistics.NormalDist().inv_cdf(0.95)


class Scenario(NamedTuple):
    name: str
    answers: int  # A sitting.
    improving: float  # The share of learners who gain one standard deviation; the others stay as they are.
    domain_sd: float
    learned: bool  # From the log, with the questions' parameters held; otherwise the defaults apply.


SCENARIOS = [
    Scenario("all improve; defaults", 10, 1.0, 0.0, False),
    Scenario("all improve; defaults", 25, 1.0, 0.0, False),
    Scenario("all improve; learned", 25, 1.0, 0.0, True),
    Scenario("half improve; learned", 25, 0.5, 0.3, True),
    Scenario("a tenth improve; learned", 25, 0.1, 0.3, True),
    Scenario("none improve; learned", 25, 0.0, 0.6, True),
]


def simulate(scenario: Scenario, bank: list[Item], current: dict[str, float],
             generator: random.Random) -> Iterator[tuple[str, str, int, str]]:
    """Yields the log, and notes each learner's ability at the last sitting in `current`."""
    now = time.time()
    times = [time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(now - (SITTINGS - 1 - sitting) * WEEK))
             for sitting in range(SITTINGS)]
    for number in range(LEARNERS):
        gain = 1.0 if number < scenario.improving * LEARNERS else 0.0
        learner = f"{'improving' if gain else 'steady'}-{number}"
        start = generator.gauss(-scenario.improving / 2, 1)
        offsets = [generator.gauss(0, scenario.domain_sd) for _ in range(DOMAINS)]
        current[learner] = start + gain + statistics.fmean(offsets)
        for position, index in enumerate(generator.sample(range(len(bank)), SITTINGS * scenario.answers)):
            sitting = position // scenario.answers
            ability = start + gain * sitting / (SITTINGS - 1) + offsets[index % DOMAINS]
            yield learner, bank[index].name, int(generator.random() < bank[index].probability(ability)), times[sitting]


def measure(scenario: Scenario, folder: Path) -> float:
    """Prints the scenario's row and returns the coverage of the learners who improve."""
    generator = random.Random(1)
    database = folder / "ogive.db"
    bank = simulated_bank(400, True, generator)
    parameters = write_csv(folder / "bank.csv", "item,a,b,c,domain",
                           ((*item, f"domain {index % DOMAINS}") for index, item in enumerate(bank)))
    ogive("--db", database, "import", "parameters", parameters, "--anchor")
    current: dict[str, float] = {}
    log = write_csv(folder / "log.csv", "learner,item,correct,time", simulate(scenario, bank, current, generator))
    ogive("--db", database, "import", "responses", log)
    if scenario.learned:
        ogive("--db", database, "calibrate", "--model", "3pl")
    rows = ogive("--db", database, "readiness", "--all")
    with closing(sqlite3.connect(database)) as connection:
        learned = connection.execute("SELECT domain_sd * ability_sd, sitting_gain * ability_sd, "
                                     "sitting_sd * ability_sd FROM calibrations ORDER BY number DESC").fetchone()

    def coverage(kind: str) -> float:
        covered = [abs(row["ability"] - current[row["learner"]]) <= Z90 * row["ability_se"]
                   for row in rows if row["learner"].startswith(kind)]
        return statistics.fmean(covered) if covered else math.nan

    cells = [scenario.name, scenario.answers, scenario.domain_sd,
             *("" if math.isnan(share) else f"{share:.1%}" for share in map(coverage, ("improving", "steady"))),
             *("" if value is None else f"{value:.2f}" for value in learned)]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return coverage("improving")


def main() -> int:
    print("| learners; rates | answers a sitting | true domain SD | covers the improving | covers the steady "
          "| learned domain SD | gain | sitting SD |\n|---|---|---|---|---|---|---|---|")
    missed = False
    for scenario in SCENARIOS:
        with tempfile.TemporaryDirectory() as folder:
            missed |= measure(scenario, Path(folder)) < 0.85
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
