#!/usr/bin/env python3
"""Answers per second and latency of `ogive serve` under load, beside a bare SQLite loop on the same disk.

The bank, the log and the learners are simulated. The clients run on this machine and take their share of it.
"""

import argparse
import itertools
import json
import random
import re
import resource
import select
import shutil
import socket
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, import_rows, ogive, simulated_bank, simulated_log  # noqa: E402
from server_process import ServerProcess  # noqa: E402

EXAM = "/v1/exams/default"
LEARNERS = 20_000
SCENARIOS = ["empty", "million", "recalibrating", "idle"]
SESSION = re.compile(rb'"session":"(\w+)"')
QUESTION = re.compile(rb'"question":\{"id":"(\w+)"')
LENGTH = re.compile(rb"Content-Length: (\d+)")


def make_database(folder: Path, bank: list[Item], answers_each: int) -> Path:
    """A calibrated bank in six domains, and `answers_each` stored responses from every learner."""
    database = folder / f"log-{answers_each}.db"
    if not database.exists():
        questions = ((item.name, f"Question {item.name}. " + "Filler as long as a real scenario. " * 10,
                      *(f"Option {label}, also of about the usual length." for label in "ABCD"), "A", f"D{number % 6}")
                     for number, item in enumerate(bank))
        import_rows(database, "questions", "id,question,A,B,C,D,key,domain", questions)
        if answers_each:
            log = simulated_log(bank, LEARNERS, answers_each, random.Random(2))
            import_rows(database, "responses", "learner,item,correct", log)
            ogive("--db", database, "calibrate")
        else:
            import_rows(database, "parameters", "item,a,b,c", bank)
    return Path(shutil.copy(database, Path(tempfile.mkdtemp(dir=folder)) / "served.db"))


def bare_commits_per_second(folder: Path, seconds: float) -> float:
    """One row to a commit, as durable as the server's: write-ahead log, synchronous = FULL."""
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                               "CREATE TABLE IF NOT EXISTS answers (learner, item, correct)")
        rows, start = 0, time.perf_counter()
        while time.perf_counter() - start < seconds:
            rows += database.execute("INSERT INTO answers VALUES (?, ?, 1)", (rows, rows % 1000)).rowcount
        return rows / (time.perf_counter() - start)


def exam_requests(learners: Iterator[tuple[str, str]], bank: dict[bytes, Item],
                  generator: random.Random) -> Generator[bytes, bytes, None]:
    """Yields requests and is sent their replies: one default adaptive exam after another, each by the next learner."""
    for learner, token in learners:
        def post(path: str, body: str) -> bytes:
            return (f"POST {EXAM}/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n{body}").encode()

        ability = generator.gauss(0, 1)
        reply = yield post(f"learners/{learner}/sessions", "{}")
        path = f"sessions/{SESSION.findall(reply)[0].decode()}/answers"
        while question := QUESTION.search(reply):
            item = bank[question[1]]
            letter = "A" if generator.random() < item.probability(ability) else "B"
            reply = yield post(path, f'{{"item":"{item.name}","answer":"{letter}"}}')


class Client:
    """One keep-alive connection that sends its next request the moment a reply is complete."""

    def __init__(self, connection: socket.socket, requests: Generator[bytes, bytes, None]) -> None:
        self.connection = connection
        self.requests = requests
        self.send(next(requests))

    def send(self, request: bytes) -> None:
        self.is_answer = request.endswith(b'"}')
        self.received = b""
        self.sent_at = time.perf_counter()
        self.connection.sendall(request)

    def receive(self, latencies: list[float]) -> None:
        chunk = self.connection.recv(65536)
        self.received += chunk
        head, gap, body = self.received.partition(b"\r\n\r\n")
        if chunk and (not gap or len(body) < int(LENGTH.findall(head)[0])):
            return
        if not head.startswith(b"HTTP/1.1 20"):
            sys.exit(f"a request failed: {self.received!r}")
        if self.is_answer:
            latencies.append(time.perf_counter() - self.sent_at)
        self.send(self.requests.send(body))


def drive(clients: list[Client], seconds: float) -> list[float]:
    """The latencies of the answers acknowledged in that time."""
    by_number = {client.connection.fileno(): client for client in clients}
    latencies: list[float] = []
    end = time.perf_counter() + seconds
    with select.epoll() as ready:
        for number in by_number:
            ready.register(number, select.EPOLLIN)
        while time.perf_counter() < end:
            for number, _ in ready.poll(0.1):
                by_number[number].receive(latencies)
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


def learner_tokens(server: ServerProcess) -> Iterator[tuple[str, str]]:
    links = []
    for first in range(0, LEARNERS, 5000):
        names = [f"u{number}" for number in range(first, first + 5000)]
        links += server.request("POST", f"{EXAM}/links", {"learners": names}, server.owner_token).json["results"]
    random.Random(3).shuffle(links)
    return itertools.cycle((link["learner"], link["token"]) for link in links)


def resident_mebibytes(server: ServerProcess) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) // 1024


def measure(scenario: str, folder: Path, bank: list[Item], client_count: int, seconds: float) -> dict[str, object]:
    database = make_database(folder, bank, 0 if scenario == "empty" else 50)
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
        by_name = {item.name.encode(): item for item in bank}
        clients = [Client(connect(), exam_requests(learners, by_name, generator)) for _ in range(client_count)]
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
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    bank = simulated_bank(1000, False, random.Random(1))
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        for scenario in arguments.scenario or SCENARIOS:
            result = measure(scenario, Path(folder).resolve(), bank, arguments.clients, arguments.seconds)
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
