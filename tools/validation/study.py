#!/usr/bin/env python3
"""Does the model of the learner follow weeks of simulated study, and predict real practice logs answer by answer?"""

import argparse
import math
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import import_rows, ogive, read_csv, shared_file, write_csv  # noqa: E402

# The simulator's arguments, and the largest mean error that passes.
STUDIES = {"": 0.09, "--memory boost": 0.09, "--pace 11 --in-order": 0.09, "--pace 10": 0.066, "--harder 0.6": 0.09}
LEAST_AUC = {"statics": 0.830, "assist09": 0.775, "spanish": 0.860}


class Forecast(NamedTuple):
    chance: float
    ready: bool
    by_default: float  # The chance on the same questions' parameters, with nothing else learned.
    truth: float


def forecasts_and_truths(arguments: str, seed: int, folder: Path) -> list[Forecast]:
    """Where the real exam is harder, the first half's results are imported and the second half is returned."""
    database, unlearned = folder / "ogive.db", folder / "unlearned.db"
    subprocess.run([sys.executable, shared_file("peers/make_study.py"), folder, f"--seed={seed}", *arguments.split()],
                   check=True)
    for kind, name in (("questions", "questions.csv"), ("blueprint", "blueprint.toml"), ("responses", "log.csv")):
        ogive("--db", database, "import", kind, folder / name)
    shutil.copyfile(database, unlearned)
    outcomes = read_csv(folder / "outcomes.csv")
    known = len(outcomes) // 2 if "--harder" in arguments else 0
    if known:
        half = write_csv(folder / "half.csv", "learner,passed", (list(row.values()) for row in outcomes[:known]))
        ogive("--db", database, "import", "outcomes", half)
    ogive("--db", database, "calibrate")
    import_rows(unlearned, "parameters", "item,a,b,c",
                ((item["id"], item["a"], item["b"], item["c"]) for item in ogive("--db", database, "items")))
    truth = {row["learner"]: float(row["pass_probability"]) for row in read_csv(folder / "truth.csv")}
    by_default = {row["learner"]: row["pass_probability"] for row in ogive("--db", unlearned, "readiness", "--all")}
    return [Forecast(row["pass_probability"], row["verdict"] == "ready", by_default[row["learner"]],
                     truth[row["learner"]]) for row in ogive("--db", database, "readiness", "--all")[known:]]


def check_study(arguments: str, seeds: list[int]) -> bool:
    rows = []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            rows += forecasts_and_truths(arguments, seed, Path(folder))
    error = statistics.fmean(abs(row.chance - row.truth) for row in rows)
    default_error = statistics.fmean(abs(row.by_default - row.truth) for row in rows)
    forecast, _, by_default, true = map(statistics.fmean, zip(*rows))
    told = statistics.fmean(row.ready for row in rows if row.truth >= 0.9)
    print(f"| {arguments or 'default'} | {error:.3f} | {forecast:.3f} | {true:.3f} | {told:.0%} | "
          f"{default_error:.3f} | {by_default:.3f} |", flush=True)
    return error <= STUDIES[arguments] and abs(forecast - true) <= 0.05 and told >= 0.85


def area_under_curve(chances: list[float], marks: list[int]) -> float:
    right = sum(marks)
    ranks = sum(rank for rank, row in enumerate(sorted(range(len(marks)), key=chances.__getitem__), 1) if marks[row])
    return (ranks - right * (right + 1) / 2) / (right * (len(marks) - right))


def check_sequences(name: str) -> bool:
    test = shared_file(f"sequences/{name}-test.csv.gz")
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "ogive.db")
        ogive("--db", database, "import", "responses", shared_file(f"sequences/{name}-train.csv.gz"))
        ogive("--db", database, "import", "questions", shared_file(f"sequences/{name}-topics.csv"))
        ogive("--db", database, "calibrate")
        chances = [row["p"] for row in ogive("--db", database, "predict", "--in-order", test)]
    marks = [int(row["correct"]) for row in read_csv(test)]
    area, mean, share = area_under_curve(chances, marks), statistics.fmean(chances), statistics.fmean(marks)
    loss = -statistics.fmean(math.log(p if mark else 1 - p) for p, mark in zip(chances, marks, strict=True))
    print(f"| {name} | {area:.3f} | {loss:.3f} | {mean:.3f} | {share:.3f} |", flush=True)
    return area >= LEAST_AUC[name] and abs(mean - share) <= 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[4, 5], help="the model was developed on 1 to 3")
    seeds = parser.parse_args().seeds
    print("| simulation | mean error | mean forecast | mean truth | truly ready and told so "
          "| default rates: mean error | mean forecast |\n" + "|---" * 7 + "|")
    passed = [check_study(arguments, seeds) for arguments in STUDIES]
    print("\n| log | AUC | log loss | mean prediction | share right |\n" + "|---" * 5 + "|")
    passed += [check_sequences(name) for name in LEAST_AUC]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
