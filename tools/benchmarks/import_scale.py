#!/usr/bin/env python3
"""Processor time to import and calibrate simulated logs, beside sqlite3's own .import of the same rows."""

import argparse
import random
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, import_rows, measure, simulated_bank  # noqa: E402

ANSWERS_EACH = 50
ITEMS = 1000


def simulated_rows(responses: int, mixed: bool) -> Iterator[tuple[int, int, int, int]]:
    """Learner, position, item and mark. Mixed, each round of answers visits all learners in a new random order."""
    generator = random.Random(1)
    bank = simulated_bank(ITEMS, False, generator)
    learners = list(range(responses // ANSWERS_EACH))
    abilities = [generator.gauss(0, 1) for _ in learners]
    starts = [generator.randrange(ITEMS) for _ in learners]

    def row(learner: int, position: int) -> tuple[int, int, int, int]:
        item = (starts[learner] + 17 * position) % ITEMS
        return learner + 1, position + 1, item + 1, int(generator.random() < bank[item].probability(abilities[learner]))

    if not mixed:
        yield from (row(learner, position) for learner in learners for position in range(ANSWERS_EACH))
    for position in range(ANSWERS_EACH if mixed else 0):
        generator.shuffle(learners)
        yield from (row(learner, position) for learner in learners)


def prepare_peer(database: Path) -> str:
    """Makes ogive's own table, and returns the rest of a row after the mark: the other columns' defaults."""
    import_rows(database, "parameters", "item,a,b", [("q1", 1, 0)])
    with closing(sqlite3.connect(database)) as connection:
        defaults = connection.execute("SELECT dflt_value FROM pragma_table_info('responses') WHERE cid >= 4")
        return ",".join(default or "" for default, in defaults)


def write_logs(folder: Path, responses: int, mixed: bool, rest_of_row: str) -> None:
    """The peer's rows already hold the table's numbers, so it looks up no names."""
    with (folder / "log.csv").open("w") as ours, (folder / "rows.csv").open("w") as peers:
        ours.write("learner,item,correct\n")
        for learner, position, item, correct in simulated_rows(responses, mixed):
            ours.write(f"u{learner},q{item},{correct}\n")
            peers.write(f"{learner},{position},{item},{correct},{rest_of_row}\n")


def time_sqlite3(folder: Path) -> float:
    """Without the table's checks and foreign keys, because .import cannot write NULL."""
    return measure("sqlite3", folder / "peer.db", "PRAGMA ignore_check_constraints = ON",
                   f".import --csv {folder / 'rows.csv'} responses").cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--responses", type=int, nargs="+", default=[1_000_000, 5_000_000])
    parser.add_argument("--orders", nargs="+", choices=["by-learner", "mixed"], default=["by-learner", "mixed"])
    arguments = parser.parse_args()
    print("| responses | row order | import | peak memory | sqlite3 | ratio | again | calibrate | peak memory |")
    print("|---|---|---|---|---|---|---|---|---|")
    for order in arguments.orders:
        for responses in arguments.responses:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                write_logs(folder, responses, order == "mixed", prepare_peer(folder / "peer.db"))
                program = (BINARY, "--db", folder / "ogive.db")
                first = measure(*program, "import", "responses", folder / "log.csv")
                peer = time_sqlite3(folder)
                again = measure(*program, "import", "responses", folder / "log.csv")
                calibration = measure(*program, "calibrate")
            print(f"| {responses:,} | {order} | {first.cpu_seconds:.2f} s | {first.mebibytes:.0f} MiB | "
                  f"{peer:.2f} s | {first.cpu_seconds / peer:.2f} | {again.cpu_seconds:.2f} s | "
                  f"{calibration.cpu_seconds:.2f} s | {calibration.mebibytes:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
