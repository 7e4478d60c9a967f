#!/usr/bin/env python3
"""Runs benchmark_shadow_step on the real pools, and on the science pool grown to 10,000 simulated questions.

Build it first: cmake --build build --target benchmark_shadow_step
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, import_rows, load_pool, read_csv, shared_file  # noqa: E402


def add_copies(database: Path, copies: int) -> None:
    """Each copy keeps a question's attributes, and shifts its difficulty and discrimination by chance."""
    generator = random.Random(1)
    suffixes = ["", *(f"-{number}" for number in range(copies))]
    parameters = []
    for row in read_csv(shared_file("pools/science-parameters.csv")):
        for suffix in suffixes:
            shift, factor = (generator.gauss(0, 0.3), generator.lognormvariate(0, 0.1)) if suffix else (0.0, 1.0)
            b, steps = (";".join(str(float(one) + shift) for one in row[name].split(";") if one)
                        for name in ("b", "steps"))
            parameters.append((row["item"] + suffix, float(row["a"]) * factor, b, row["c"], steps))
    import_rows(database, "parameters", "item,a,b,c,steps", parameters)
    attributes = read_csv(shared_file("pools/science-attributes.csv"))
    import_rows(database, "attributes", ",".join(attributes[0]),
                [list((row | {"id": row["id"] + suffix}).values()) for row in attributes for suffix in suffixes])


def time_steps(title: str, database: Path, cold_sessions: int, cap: float) -> None:
    print(f"\n{title}, exposure cap {cap}", flush=True)
    program = BINARY.with_name("benchmark_shadow_step")
    subprocess.run([program, database, "100", str(cold_sessions), str(cap)], check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        science = load_pool(Path(folder) / "science.db", "science")
        time_steps("Science", science, 5, 1)
        time_steps("Science", science, 5, 0.25)
        time_steps("Reading", load_pool(Path(folder) / "reading.db", "reading"), 3, 0.25)
        add_copies(science, 9)
        time_steps("Science, grown tenfold", science, 2, 0.25)


if __name__ == "__main__":
    main()
