#!/usr/bin/env python3
"""How near is the chance on the exam's date to the truth, when a simulated log is cut some weeks before its end?"""

import argparse
import datetime
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import import_rows, ogive, read_csv, shared_file  # noqa: E402

DAYS, DAY = 42, 86400


def errors_after_cut(days_left: int, learners: int, seed: int, folder: Path) -> list[float]:
    """The log is moved so that the cut is now, and each learner plans to keep their pace."""
    database = folder / "ogive.db"
    subprocess.run([sys.executable, shared_file("peers/make_study.py"), folder, f"--seed={seed}",
                    f"--learners={learners}"], check=True)
    for kind, name in (("questions", "questions.csv"), ("blueprint", "blueprint.toml")):
        ogive("--db", database, "import", kind, folder / name)
    log = read_csv(folder / "log.csv")
    cut = min(int(row["time"]) for row in log) + (DAYS - days_left) * DAY
    import_rows(database, "responses", "learner,item,correct,time,seconds",
                ((row["learner"], row["item"], row["correct"], int(row["time"]) + days_left * DAY, row["seconds"])
                 for row in log if int(row["time"]) < cut))
    ogive("--db", database, "calibrate")
    seconds: Counter[str] = Counter()
    for row in log:
        seconds[row["learner"]] += int(row["seconds"])
    date = datetime.date.today() + datetime.timedelta(days_left)
    return [ogive("--db", database, "study", "--learner", row["learner"], "--exam-date", date, "--minutes",
                  round(seconds[row["learner"]] / DAYS / 60))["pass_probability_on_date"]
            - float(row["pass_probability"]) for row in read_csv(folder / "truth.csv")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days-left", type=int, nargs="+", default=[14, 28])
    parser.add_argument("--learners", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs="+", default=[3, 4, 5], help="1 and 2 were seen while tuning")
    options = parser.parse_args()
    print("| days left | absolute error | mean error |\n" + "|---" * 3 + "|")
    for days_left in options.days_left:
        errors = []
        for seed in options.seeds:
            with tempfile.TemporaryDirectory() as folder:
                errors += errors_after_cut(days_left, options.learners, seed, Path(folder))
        print(f"| {days_left} | {statistics.fmean(map(abs, errors)):.3f} | {statistics.fmean(errors):+.3f} |",
              flush=True)


if __name__ == "__main__":
    main()
