#!/usr/bin/env python3
"""Times feedback, a review, the quiz counts and a search on a simulated log of two million answers."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY  # noqa: E402
from server_process import ServerProcess  # noqa: E402

ITEMS, LEARNERS, ANSWERS_EACH = 1000, 10_000, 200
EXAM = "/v1/exams/default"


def load(folder: Path) -> None:
    draw = random.Random(1)
    tables = {
        "questions": ["id,question,A,B,C,D,key"] + [f"q{n},What is {n} + 1?,{n + 1},{n + 2},{n + 3},{n + 4},A"
                                                    for n in range(ITEMS)],
        "parameters": ["item,a,b"] + [f"q{n},1,0" for n in range(ITEMS)],
        "responses": ["learner,item,answer"] + [
            f"u{learner},q{item},{draw.choice('AAAABCD')}" for learner in range(LEARNERS)
            for item in draw.sample(range(ITEMS), ANSWERS_EACH if learner else ITEMS)]}
    for kind, rows in tables.items():
        (folder / f"{kind}.csv").write_text("\n".join(rows))
        subprocess.run([BINARY, "--db", "ogive.db", "import", kind, f"{kind}.csv"], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL)


def measure(server: ServerProcess) -> dict[str, float]:
    times: dict[str, list[float]] = {}

    def timed(name: str, method: str, path: str, body: Any = None) -> Any:
        began = time.perf_counter()
        reply = server.request(method, EXAM + path, body, server.owner_token)
        times.setdefault(name, []).append(1000 * (time.perf_counter() - began))
        assert reply.status < 300, reply.text
        return reply.json

    session = timed("start", "POST", "/learners/u0/sessions", {"mode": "practice", "only": "missed", "length": 50})
    path = f"/sessions/{session['session']}"
    while not session["done"]:
        session = timed("answer", "POST", f"{path}/answers", {"item": session["question"]["id"], "answer": "A"})
        assert session["feedback"]["learners"]["answers"] > 1000
    for _ in range(9):
        timed("review of 50", "GET", f"{path}/review")
        timed("counts", "GET", "/learners/u0/quiz-counts")
        timed("search", "GET", "/learners/u0/questions?words=77")
    return {name: round(statistics.median(values), 1) for name, values in times.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        load(Path(name))
        server = ServerProcess([BINARY, "--db", "ogive.db", "serve"], Path(name))
        try:
            print("Median milliseconds:", json.dumps(measure(server)))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
