#!/usr/bin/env python3
"""Simulates 1,000 adaptive exams on each real pool, and checks them against the owner's own files."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import load_pool, ogive, read_csv  # noqa: E402
from validation.specification import breaches, read_pool  # noqa: E402

LEARNERS = 1000


def report(folder: Path, name: str, cap: float) -> None:
    database, log = load_pool(folder / f"{name}-{cap}.db", name), folder / "log.csv"
    result = ogive("--db", database, "simulate", "--learners", LEARNERS, "--max-exposure", cap, "--write-log", log)
    sessions: dict[str, list[str]] = {}
    for row in read_csv(log):
        sessions.setdefault(row["learner"], []).append(row["item"])
    blueprint, attributes = read_pool(name)
    broken = sum(bool(breaches(blueprint, attributes, asked)) for asked in sessions.values())
    uses = Counter(item for asked in sessions.values() for item in asked)
    print(f"{name}, cap {cap}: {broken} of {len(sessions)} sessions break a rule; "
          f"reported error {result['reported_se']:.4f}, true error {result['rmse']:.4f}; most used: "
          + ", ".join(f"{item} {count / LEARNERS:.3f}" for item, count in uses.most_common(4)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("science", "reading"):
            for cap in (1.0, 0.25):
                report(Path(folder), name, cap)


if __name__ == "__main__":
    main()
