#!/usr/bin/env python3
"""What does it cost in precision that a step weighs only a shortlist, in a bank of more than 2,000 questions?

Release 0.1.0 weighs every question, so it sits the same simulated exams for comparison. On 2,000 questions both builds
weigh every question, which shows what else differs between them.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, simulated_bank, write_csv  # noqa: E402

# Questions, domains and the exposure cap.
DESIGNS = [(2000, 6, 0.25), (2001, 6, 0.25), (20_000, 6, 0.25), (20_000, 1, 0.25), (20_000, 6, 0.02), (20_000, 1, 0.02)]
LENGTH = 25


def errors(program: Path, parameters: Path, learners: int, cap: float) -> tuple[float, float]:
    """The root mean squares of the sessions' own standard errors, and of their true errors."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), "--db", f"{folder}/ogive.db", "--json"]
        subprocess.run([*command, "import", "parameters", parameters], check=True, stdout=subprocess.DEVNULL)
        flags = f"--learners {learners} --length {LENGTH} --max-exposure {cap}".split()
        result = json.loads(subprocess.check_output([*command, "simulate", *flags]))
    return result["reported_se"], result["rmse"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the program of release 0.1.0")
    parser.add_argument("--learners", type=int, default=1000)
    options = parser.parse_args()
    print("| questions | domains | cap | reported error | weighing all | ratio | true error | weighing all |")
    print("|---" * 8 + "|")
    for size, domains, cap in DESIGNS:
        bank = simulated_bank(size, True, random.Random(1))
        rows = ((*item, f"d{number % domains}") for number, item in enumerate(bank))
        with tempfile.TemporaryDirectory() as folder:
            parameters = write_csv(Path(folder, "bank.csv"), "item,a,b,c,domain", rows)
            (reported, true), (all_reported, all_true) = (errors(program, parameters, options.learners, cap)
                                                          for program in (BINARY, options.release))
        print(f"| {size:,} | {domains} | {cap} | {reported:.4f} | {all_reported:.4f} | {reported / all_reported:.3f} | "
              f"{true:.3f} | {all_true:.3f} |", flush=True)


if __name__ == "__main__":
    main()
