#!/usr/bin/env python3
"""Answers per second and latency of `ogive serve` under load, beside a bare SQLite loop on the same disk.

The bank, the log and the learners are simulated. The clients run on this machine and take their share of it.
"""

import argparse
import json
import os
import random
import re
import resource
import select
import socket
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, simulated_bank  # noqa: E402
from load_clients import EXAM, Client, exam_requests, learner_tokens, make_database  # noqa: E402
from server_process import ServerProcess  # noqa: E402

SCENARIOS = ["empty", "million", "recalibrating", "idle"]


def bare_commits_per_second(folder: Path, seconds: float) -> float:
    """One row to a commit, as durable as the server's: write-ahead log, synchronous = FULL."""
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                               "CREATE TABLE IF NOT EXISTS answers (learner, item, correct)")
        rows, start = 0, time.perf_counter()
        while time.perf_counter() - start < seconds:
            rows += database.execute("INSERT INTO answers VALUES (?, ?, 1)", (rows, rows % 1000)).rowcount
        return rows / (time.perf_counter() - start)


def drive(clients: list[Client], seconds: float) -> list[float]:
    """Each client sends its next request the moment a reply is complete. Gives the latencies of the answers."""
    by_number = {client.connection.fileno(): client for client in clients}
    latencies: list[float] = []
    end = time.perf_counter() + seconds
    with select.epoll() as ready:
        for number in by_number:
            ready.register(number, select.EPOLLIN)
        while time.perf_counter() < end:
            for number, _ in ready.poll(0.1):
                client = by_number[number]
                is_answer = client.is_answering
                if client.receive():
                    now = time.perf_counter()
                    if is_answer:
                        latencies.append(now - client.sent_at)
                    client.send(now)
    return latencies


@contextmanager
def recalibrating(server: ServerProcess, statuses: list[int]) -> Iterator[None]:
    """Keeps one calibration after another going."""
    stop = threading.Event()

    def calibrate() -> None:
        while not stop.is_set():
            statuses.append(server.request("POST", f"{EXAM}/calibrations", {}, server.owner_token).status)

    thread = threading.Thread(target=calibrate)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def resident_mebibytes(server: ServerProcess) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) // 1024


def measure(scenario: str, folder: Path, bank: list[Item], client_count: int, seconds: float,
            options: str) -> dict[str, object]:
    database = make_database(folder, bank, 0 if scenario == "empty" else 50)
    os.sync()  # Or the first commits would wait for the copy of the database to reach the disk.
    bare = bare_commits_per_second(folder, 1)
    calibrations: list[int] = []
    with ExitStack() as stack:
        server = ServerProcess([BINARY, "--db", database, "serve", "--recalibrate-after", 0], folder)
        stack.callback(server.stop)

        def connect() -> socket.socket:
            return stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))

        learners, generator = learner_tokens(server), random.Random(4)
        for _ in range(2000 if scenario == "idle" else 0):
            idle = connect()
            idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            idle.recv(4096)
        clients = [Client(connect(), exam_requests(learners, bank, generator, options)) for _ in range(client_count)]
        for client in clients:
            client.send(time.perf_counter())
        if scenario == "recalibrating":
            stack.enter_context(recalibrating(server, calibrations))
        drive(clients, 1)
        memory, latencies = [], []
        for _ in range(4):
            latencies += drive(clients, seconds / 4)
            memory.append(resident_mebibytes(server))
    if set(calibrations) - {201}:
        sys.exit(f"a calibration failed: {server.log()[-2000:]}")
    bare = (bare + bare_commits_per_second(folder, 1)) / 2
    latencies.sort()
    rate = len(latencies) / seconds
    return {"scenario": scenario, "answers_per_second": round(rate), "bare_commits_per_second": round(bare),
            "ratio": round(rate / bare, 2), "p50_ms": round(1000 * latencies[len(latencies) // 2]),
            "p99_ms": round(1000 * latencies[len(latencies) * 99 // 100]), "memory_mib_by_quarter": memory,
            "calibrations": len(calibrations)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", action="append", choices=SCENARIOS, help="by default all")
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--folder", default=BINARY.parent, help="on the disk to measure (default: beside the program)")
    parser.add_argument("--keep-in", type=Path, help="a folder in which the databases stay for the next run")
    parser.add_argument("--mode", choices=["adaptive", "practice"], default="adaptive")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    bank = simulated_bank(1000, False, random.Random(1))
    with tempfile.TemporaryDirectory(dir=arguments.folder) as scratch:
        folder = arguments.keep_in or Path(scratch)
        folder.mkdir(exist_ok=True)
        for scenario in arguments.scenario or SCENARIOS:
            result = measure(scenario, folder.resolve(), bank, arguments.clients, arguments.seconds,
                             json.dumps({"mode": arguments.mode}))
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
