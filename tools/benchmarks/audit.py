#!/usr/bin/env python3
"""Times the audit and the bank report beside `calibrate`, on a simulated log with options, groups and times."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, import_rows, measure, simulated_bank, simulated_log  # noqa: E402


def prepare(database: Path, questions: int, learners: int, answers_each: int) -> None:
    generator = random.Random(1)
    bank = simulated_bank(questions, False, generator)

    def phrase(words: int) -> str:
        return " ".join(f"w{int(20_000 ** generator.random())}" for _ in range(words))  # Zipf's law

    texts = [(item.name, phrase(50), *(phrase(10) for _ in range(4)), "A", f"Domain {number % 6}")
             for number, item in enumerate(bank)]
    rows = ((learner, item, "A" if right else generator.choice("BCD"), f"g{int(learner[1:]) % 2}", 1_700_000_000 + row)
            for row, (learner, item, right) in enumerate(simulated_log(bank, learners, answers_each, generator)))
    import_rows(database, "questions", "id,question,A,B,C,D,key,domain", texts)
    import_rows(database, "responses", "learner,item,answer,group,time", rows)


def best_time(database: Path, *words: object) -> float:
    return min(measure(BINARY, "--db", database, *words, "--json").seconds for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=5000)
    parser.add_argument("--learners", type=int, default=20_000)
    parser.add_argument("--answers-each", type=int, default=50)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database, page = Path(folder) / "ogive.db", Path(folder) / "bank.html"
        prepare(database, arguments.questions, arguments.learners, arguments.answers_each)
        uncalibrated = best_time(database, "audit")
        calibration = best_time(database, "calibrate", "--model", "2pl")
        for name, seconds in [("calibrate --model 2pl", calibration), ("audit", best_time(database, "audit")),
                              ("audit, before any calibration", uncalibrated),
                              ("report bank", best_time(database, "report", "bank", "-o", page))]:
            print(f"{name:30} {seconds:6.2f} s {seconds / calibration:5.1f} x")
        print(f"The report takes {page.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
