#!/usr/bin/env python3
"""Do calibrations from a few votes cover the truth? Draws votes from real logs and compares with the whole log."""

import argparse
import math
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import import_rows, ogive, read_csv, shared_file  # noqa: E402
from validation.real_tests import load_test  # noqa: E402

LOGS = ["logs/credential.csv.gz", "logs/eedi-train.csv.gz", "logs/statics-train.csv.gz", "logs/assist09-train.csv.gz",
        "real/lsat7.csv", "real/sat12.csv", "real/ecpe.csv", "real/timss.csv", "real/fims.csv"]
LEAST_ANSWERS = 300


class Result(NamedTuple):
    coverage: float
    error: float
    raw_error: float


def marks_by_item(logs: dict[str, list[dict[str, str]]]) -> dict[str, list[int]]:
    marks: dict[str, list[int]] = defaultdict(list)
    for log, rows in logs.items():
        for row in rows:
            marks[f"{log}:{row['item']}"].append(int(row["correct"]))
    return {item: values for item, values in marks.items() if len(values) >= LEAST_ANSWERS}


def trial(marks: dict[str, list[int]], votes: int, seed: int) -> Result:
    generator = random.Random(seed)
    right = {item: sum(generator.sample(values, votes)) for item, values in marks.items()}
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "votes.db")
        questions = ((item, f"Question {item}", "w", "x", "y", "z", "A") for item in marks)
        counts = [row for item, count in right.items() for row in ((item, "A", count), (item, "B", votes - count))]
        import_rows(database, "questions", "id,question,A,B,C,D,key", questions)
        import_rows(database, "votes", "item,answer,votes", counts)
        ogive("--db", database, "calibrate")
        items = ogive("--db", database, "items")
    truth = {item: sum(values) / len(values) for item, values in marks.items()}
    return Result(statistics.fmean(item["p_low"] <= truth[item["id"]] <= item["p_high"] for item in items),
                  math.sqrt(statistics.fmean((item["p_correct"] - truth[item["id"]]) ** 2 for item in items)),
                  math.sqrt(statistics.fmean((right[item] / votes - truth[item]) ** 2 for item in marks)))


def check_bank(name: str, marks: dict[str, list[int]], seeds: int) -> bool:
    results = {votes: Result(*map(statistics.fmean, zip(*(trial(marks, votes, seed) for seed in range(seeds)))))
               for votes in (5, 10, 39)}
    for votes, result in results.items():
        print(f"| {name}, {len(marks)} questions | {votes} | {result.coverage:.1%} | {result.error:.3f} | "
              f"{result.raw_error:.3f} |", flush=True)
    return 0.85 <= results[39].coverage <= 0.96 and results[10].error < results[10].raw_error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = parser.parse_args().seeds
    banks = {"pooled": marks_by_item({log: read_csv(shared_file(log)) for log in LOGS}),
             "medical": marks_by_item({"medical": load_test("medical").marks()})}
    print("| bank | votes each | 90% range covers | RMSE of `p_correct` | RMSE of the raw share |\n" + "|---" * 5 + "|")
    if not all([check_bank(name, marks, seeds) for name, marks in banks.items()]):
        sys.exit("missed: 39 votes must cover 85-96%, and 10 votes must beat the raw share")


if __name__ == "__main__":
    main()
