#!/usr/bin/env python3
"""How the cost of following learners grows: with the size of the log, and with the length of one learner's history."""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, measure, ogive, simulated_bank, write_csv  # noqa: E402
from server_process import ServerProcess  # noqa: E402

DAY = 86_400
HEADER = "learner,item,correct,time"


def weeks_of_study(bank: list[Item], name: str, answers: int, generator: random.Random) -> Iterator[tuple[object, ...]]:
    """One improving learner, who answers 25 questions a day and recalls half of those met before."""
    start, gain, now = generator.gauss(-0.9, 0.7), generator.gauss(1.2, 0.5), int(time.time())
    met = set()
    for step, item in enumerate(generator.choices(bank, k=answers)):
        right = item.name in met and generator.random() < 0.5
        right = right or generator.random() < item.probability(start + gain * step / answers)
        met.add(item.name)
        yield name, item.name, int(right), now - (answers - step) // 25 * DAY - DAY


def time_calibration(bank: list[Item], answers: int, folder: Path) -> float:
    generator = random.Random(answers)
    database = folder / f"{answers}.db"
    rows = (row for number in range(answers // 1000) for row in weeks_of_study(bank, f"u{number}", 1000, generator))
    ogive("--db", database, "import", "responses", write_csv(folder / "log.csv", HEADER, rows))
    cost = measure(BINARY, "--db", database, "calibrate")
    print(f"| {answers:,} | {cost.seconds:.1f} s | {cost.mebibytes:.0f} MiB |", flush=True)
    return cost.seconds


def time_answers(bank: list[Item], folder: Path) -> None:
    """Through the server, where nothing else hides the cost. The two learners take turns."""
    database = folder / "answers.db"
    ogive("--db", database, "import", "parameters", write_csv(folder / "bank.csv", "item,a,b,c", bank))
    rows = [row for size in (50, 5000) for row in weeks_of_study(bank, f"after-{size}", size, random.Random(1))]
    ogive("--db", database, "import", "responses", write_csv(folder / "log.csv", HEADER, rows))
    server = ServerProcess([BINARY, "--db", database, "serve"], folder)

    def post(path: str, body: dict[str, object]) -> Any:
        return server.request("POST", "/v1/exams/default" + path, body, server.owner_token).json

    try:
        for mode in ("adaptive", "practice"):
            views = [post(f"/learners/after-{size}/sessions", {"mode": mode, "length": 41}) for size in (50, 5000)]
            timings: list[list[float]] = [[], []]
            for step in range(80):
                view, start = views[step % 2], time.perf_counter()
                views[step % 2] = post(f"/sessions/{view['session']}/answers",
                                       {"item": view["question"]["id"], "correct": step % 3 > 0})
                timings[step % 2].append(1000 * (time.perf_counter() - start))
            short, long = (statistics.median(own) for own in timings)
            print(f"| {mode} | {short:.2f} ms | {long:.2f} ms | {long / short:.2f} |")
    finally:
        server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, nargs="*", default=[1_000_000, 10_000_000])
    sizes = parser.parse_args().answers
    bank = simulated_bank(600, True, random.Random(1))
    with tempfile.TemporaryDirectory() as name:
        print("| session | an answer after 50 | after 5,000 | ratio |\n|---|---|---|---|")
        time_answers(bank, Path(name))
        print("\n| answers | calibrate | peak memory |\n|---|---|---|")
        seconds = [time_calibration(bank, size, Path(name)) for size in sizes]
    if len(seconds) > 1:
        print(f"\nThe last took {seconds[-1] / seconds[0]:.1f} times as long as the first.")


if __name__ == "__main__":
    main()
