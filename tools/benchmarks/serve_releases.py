#!/usr/bin/env python3
"""Durable answers a second of this build beside those of an earlier one, taking turns on the same machine.

Each build makes its own database from the same simulated files, and serve_load.py drives both.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY  # noqa: E402

MODES = ["adaptive", "practice"]


def answers_per_second(binary: Path, folder: Path, mode: str, seconds: float) -> float:
    command = [sys.executable, str(Path(__file__).with_name("serve_load.py")), "--scenario", "million", "--mode", mode,
               "--seconds", str(seconds), "--keep-in", str(folder)]
    output = subprocess.run(command, env={**os.environ, "OGIVE_BINARY": str(binary)}, stdout=subprocess.PIPE,
                            check=True).stdout
    return float(json.loads(output)["answers_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="the program `ogive` of the earlier release")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--mode", action="append", choices=MODES, help="by default both")
    arguments = parser.parse_args()
    builds = {"earlier": arguments.earlier.resolve(), "this": BINARY}
    with tempfile.TemporaryDirectory(dir=BINARY.parent) as folder:
        for mode in arguments.mode or MODES:
            rates: dict[str, list[float]] = {name: [] for name in builds}
            for _ in range(arguments.rounds):
                for name, binary in builds.items():
                    rates[name].append(answers_per_second(binary, Path(folder) / name, mode, arguments.seconds))
            ratio = statistics.median(rates["this"]) / statistics.median(rates["earlier"])
            print(json.dumps({"mode": mode, **rates, "ratio_of_medians": round(ratio, 2)}), flush=True)


if __name__ == "__main__":
    main()
