#!/usr/bin/env python3
"""Times `readiness --all` beside the import of the same simulated log, on a bank of 600 questions in six domains."""

import argparse
import random
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, import_rows, measure, simulated_bank, simulated_log, write_csv  # noqa: E402


def best_seconds(original: Path, copy: Path, *words: object) -> float:
    """The fastest of three runs, each on a fresh copy of the database and printing to a file."""
    timings = []
    for _ in range(3):
        shutil.copyfile(original, copy)
        with copy.with_suffix(".out").open("wb") as output:
            timings.append(measure(BINARY, "--db", copy, *words, stdout=output).seconds)
    return min(timings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, nargs="+", default=[25_000, 100_000])
    parser.add_argument("--answers", type=int, nargs="+", default=[25], help="for each learner")
    options = parser.parse_args()
    generator = random.Random(1)
    bank = simulated_bank(600, True, generator)
    print("| learners | answers each | import | readiness | ratio |\n" + "|---" * 5 + "|")
    for answers in options.answers:
        for learners in options.learners:
            with tempfile.TemporaryDirectory() as name:
                empty, imported, scratch = (Path(name, f"{stage}.db") for stage in ("empty", "imported", "scratch"))
                parameters = ((*item, f"domain {index % 6}") for index, item in enumerate(bank))
                import_rows(empty, "parameters", "item,a,b,c,domain", parameters)
                log = write_csv(Path(name, "log.csv"), "learner,item,correct",
                                simulated_log(bank, learners, answers, generator))
                importing = best_seconds(empty, imported, "import", "responses", log)
                forecasting = best_seconds(imported, scratch, "readiness", "--all", "--json")
            print(f"| {learners:,} | {answers} | {importing:.2f} s | {forecasting:.2f} s | "
                  f"{forecasting / importing:.2f} |", flush=True)


if __name__ == "__main__":
    main()
