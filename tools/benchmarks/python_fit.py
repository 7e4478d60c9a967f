#!/usr/bin/python3
"""Times ogive.fit on a million simulated responses, against the `fit_seconds` of `ogive fit` on the same log.

The time runs from the frame to the finished result. The two take turns, and each figure is a median. Run it with the
interpreter for which tools/test.sh built the package.
"""

import argparse
import importlib
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402

sys.path.append(str(harness.BINARY.parent / "python"))
ogive = importlib.import_module("ogive")

LEARNERS, ANSWERS_EACH = 20_000, 50


def forms_of(file: Path, scratch: Path) -> dict[str, Any]:
    long = pd.read_csv(file)
    wide = long.pivot(index="learner", columns="item", values="correct")
    wide.to_csv(scratch)
    return {"long, text ids": long,
            "long, categorical ids": long.astype({"learner": "category", "item": "category"}),
            "long, integer ids": long.assign(learner=pd.factorize(long["learner"])[0],
                                             item=pd.factorize(long["item"])[0]),
            "long, a string object for each cell": long.assign(**{
                column: pd.Series([text[0] + text[1:] for text in long[column]], dtype=object)
                for column in ("learner", "item")}),
            "wide frame": pd.read_csv(scratch),
            "array": wide.to_numpy(float)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--questions", type=int, nargs="+", default=[50, 1000], help="the sizes of the bank")
    options = parser.parse_args()
    print(f"pandas {pd.__version__}\n")
    print("| questions | form | fit_seconds, ms | ogive.fit, ms | ratio |\n|---|---|---|---|---|")
    for questions in options.questions:
        generator = random.Random(1)
        bank = harness.simulated_bank(questions, False, generator)
        rows = harness.simulated_log(bank, LEARNERS, ANSWERS_EACH, generator)
        with tempfile.TemporaryDirectory() as folder:
            file = harness.write_csv(Path(folder) / "log.csv", "learner,item,correct", rows)
            for form, data in forms_of(file, Path(folder) / "wide.csv").items():
                theirs, ours = [], []
                for _ in range(options.runs):
                    expected = harness.ogive("fit", file, "--model", "2pl", "--prior", "none")
                    theirs.append(expected["fit_seconds"])
                    start = time.perf_counter()
                    fit = ogive.fit(data, model="2pl", prior="none")
                    ours.append(time.perf_counter() - start)
                    if abs(fit.loglik / expected["loglik"] - 1) > 1e-6:
                        sys.exit(f"{form}: the log-likelihood is {fit.loglik}, and the command's {expected['loglik']}")
                command, package = statistics.median(theirs), statistics.median(ours)
                print(f"| {questions:,} | {form} | {1000 * command:.1f} | {1000 * package:.1f} | "
                      f"{package / command:.2f} |", flush=True)


if __name__ == "__main__":
    main()
