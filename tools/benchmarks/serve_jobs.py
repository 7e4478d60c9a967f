#!/usr/bin/env python3
"""How long answers wait while the owner works, beside their wait on a quiet server.

Answers are due at a steady rate, whether or not earlier ones have had their reply, and each wait counts from when it
was due. The exam has 20,000 simulated learners with a million responses. Half of the large log is about them.
"""

import argparse
import itertools
import json
import os
import random
import resource
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, simulated_bank, write_csv  # noqa: E402
from load_clients import (EXAM, LEARNERS, QUESTION_HEADER, Client, exam_requests, learner_tokens,  # noqa: E402
                          make_database, percentile, question_rows)
from server_process import ServerProcess  # noqa: E402

JOBS = ["dry-run", "readiness", "forget", "calibrate", "import", "questions"]
CLIENTS = 600


class OpenLoop:
    """Learners in mid-exam, of whom the one who has been idle longest gives the next answer that is due."""

    def __init__(self, clients: Sequence[Client], rate: float) -> None:
        self.by_number = {client.connection.fileno(): client for client in clients}
        self.idle = deque(clients)
        self.gap = 1 / rate
        self.ready = select.epoll()
        for number in self.by_number:
            self.ready.register(number, select.EPOLLIN)

    def run(self, is_over: Callable[[], bool]) -> list[float]:
        """The waits of the answers that were due until then."""
        waits: list[float] = []
        due, over = time.perf_counter(), False
        while not over or len(self.idle) < len(self.by_number):
            over = over or is_over()
            while not over and self.idle and due <= time.perf_counter():
                client = self.idle.popleft()
                client.send(due)
                due += self.gap if client.is_answering else 0  # New sessions come on top.
            pause = self.gap if over or not self.idle else max(0, due - time.perf_counter())
            select.select([self.ready], [], [], pause)  # epoll's own time-out counts in whole milliseconds.
            for number, _ in self.ready.poll(0):
                client = self.by_number[number]
                is_answer = client.is_answering
                if client.receive():
                    waits += [time.perf_counter() - client.sent_at] if is_answer else []
                    self.idle.append(client)
        return waits

    def run_for(self, seconds: float) -> list[float]:
        end = time.perf_counter() + seconds
        return self.run(lambda: time.perf_counter() > end)


def write_large_log(path: Path, bank: Sequence[Item], megabytes: float) -> Path:
    generator = random.Random(6)
    learners = round(megabytes * 1e6 / 50 / 34)
    first = max(0, LEARNERS - learners // 2)
    rows = ((f"u{first + number}", item.name, "A" if generator.random() < item.probability(ability) else "B",
             f"2026-01-{1 + number % 28:02}T10:{minute:02}:00Z")
            for number, ability in enumerate(generator.gauss(0, 1) for _ in range(learners))
            for minute, item in enumerate(generator.sample(bank, 50)))
    return write_csv(path, "learner,item,answer,time", rows)


def owner_jobs(server: ServerProcess, database: Path, way: str, log: Path,
               questions: Path) -> dict[str, Callable[[], None]]:
    def job(words: Sequence[object], method: str, path: str, file: Path | None = None) -> None:
        if way == "command":
            subprocess.run([str(word) for word in (BINARY, "--db", database, *words)], check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return
        reply = server.request(method, EXAM + path, file and file.read_bytes(), server.owner_token)
        if reply.status > 299:
            sys.exit(reply.text)

    def forget() -> None:
        for number in range(10):  # One is over too soon for a percentile.
            job(["forget", "--learner", f"leaver{number}"], "DELETE", f"/learners/leaver{number}")

    return {"dry-run": lambda: job(["import", "responses", log, "--dry-run"], "POST",
                                   "/imports?kind=responses&dry_run=true", log),
            "readiness": lambda: job(["readiness", "--all"], "GET", "/readiness?limit=10000"),
            "forget": forget,
            "calibrate": lambda: job(["calibrate"], "POST", "/calibrations"),
            "import": lambda: job(["import", "responses", log], "POST", "/imports?kind=responses", log),
            "questions": lambda: job(["import", "questions", questions], "POST", "/imports?kind=questions", questions)}


def measure(way: str, folder: Path, bank: Sequence[Item], files: tuple[Path, Path],
            arguments: argparse.Namespace) -> None:
    kept = (arguments.exam_from or folder) / f"bank-{len(bank)}"
    kept.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        copy = make_database(kept, bank, 50)
        database = Path(shutil.move(copy.parent, folder)) / copy.name
        server = ServerProcess([BINARY, "--db", database, "serve", "--recalibrate-after", 0], folder)
        stack.callback(server.stop)
        rows = [{"learner": f"leaver{number}", "item": item.name, "answer": "A"}
                for number, item in itertools.product(range(10), bank[:50])]
        server.request("POST", f"{EXAM}/responses", {"responses": rows}, server.owner_token)
        learners, generator = learner_tokens(server), random.Random(4)
        # Sessions of many lengths, so that they do not all end at once.
        loop = OpenLoop([Client(stack.enter_context(socket.create_connection(("127.0.0.1", server.port))),
                                exam_requests(learners, bank, generator, f'{{"length":{3 + number % 40}}}'))
                         for number in range(CLIENTS)], arguments.rate)
        os.sync()  # Otherwise the files made above would be written out during whichever job came first.
        loop.run_for(2)
        quiet = percentile(loop.run_for(arguments.quiet), 99)
        print(json.dumps({"way": way, "job": "none", "p99_ms": round(1000 * quiet, 1)}), flush=True)
        jobs = owner_jobs(server, database, way, *files)
        pool = stack.enter_context(ThreadPoolExecutor(1))
        for name in arguments.job or JOBS:
            start, job = time.perf_counter(), pool.submit(jobs[name])
            waits = loop.run(job.done)
            job.result()
            seconds = time.perf_counter() - start
            after = loop.run_for(1.5)  # The server may still have to load what the job has changed.
            print(json.dumps({"way": way, "job": name, "seconds": round(seconds, 1),
                              "p50_ms": round(1000 * percentile(waits, 50), 1),
                              "p99_ms": round(1000 * percentile(waits, 99), 1),
                              "times_quiet": round(percentile(waits, 99) / quiet, 1),
                              "longest_ms": round(1000 * max(waits)), "longest_after_ms": round(1000 * max(after))}),
                  flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--job", action="append", choices=JOBS, help="by default all")
    parser.add_argument("--way", action="append", choices=["server", "command"], help="by default both")
    parser.add_argument("--rate", type=float, default=500, help="answers a second")
    parser.add_argument("--quiet", type=float, default=8, help="seconds without a job")
    parser.add_argument("--bank", type=int, default=1000, help="questions in the exam")
    parser.add_argument("--megabytes", type=float, default=43, help="of the log that is imported")
    parser.add_argument("--questions", type=int, default=20_000, help="that are imported")
    parser.add_argument("--folder", default=BINARY.parent, help="on the disk to measure (default: beside the program)")
    parser.add_argument("--exam-from", type=Path, metavar="FOLDER",
                        help="where the simulated exam is made once and kept, so that later runs start sooner")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    bank = simulated_bank(arguments.bank, False, random.Random(1))
    with tempfile.TemporaryDirectory(dir=arguments.folder) as name:
        folder = Path(name).resolve()
        files = (write_large_log(folder / "large.csv", bank, arguments.megabytes),
                 write_csv(folder / "more.csv", QUESTION_HEADER,
                           question_rows(f"n{number}" for number in range(arguments.questions))))
        for way in arguments.way or ["server", "command"]:
            measure(way, folder, bank, files, arguments)


if __name__ == "__main__":
    main()
