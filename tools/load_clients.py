"""What the benchmarks of the server share: simulated exams to serve, and simulated learners who sit them."""

import itertools
import random
import re
import shutil
import socket
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path

from harness import Item, import_rows, ogive, simulated_log
from server_process import ServerProcess

EXAM = "/v1/exams/default"
LEARNERS = 20_000
QUESTION_HEADER = "id,question,A,B,C,D,key,domain"
SESSION = re.compile(rb'"session":"(\w+)"')
QUESTION = re.compile(rb'"question":\{"id":"(\w+)"')
LENGTH = re.compile(rb"Content-Length: (\d+)")

Requests = Generator[bytes, bytes, None]


def question_rows(names: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """Filler in six domains, whose key is always A."""
    for number, name in enumerate(names):
        yield (name, f"Question {name}. " + "Filler as long as a real scenario. " * 10,
               *(f"Option {label} of {name}, also of about the usual length." for label in "ABCD"), "A",
               f"D{number % 6}")


def make_database(folder: Path, bank: Sequence[Item], answers_each: int) -> Path:
    """A calibrated bank, and `answers_each` stored responses from every learner."""
    database = folder / f"log-{answers_each}.db"
    if not database.exists():
        import_rows(database, "questions", QUESTION_HEADER, question_rows(item.name for item in bank))
        if answers_each:
            log = simulated_log(bank, LEARNERS, answers_each, random.Random(2))
            import_rows(database, "responses", "learner,item,correct", log)
            ogive("--db", database, "calibrate")
        else:
            import_rows(database, "parameters", "item,a,b,c", bank)
    return Path(shutil.copy(database, Path(tempfile.mkdtemp(dir=folder)) / "served.db"))


def learner_tokens(server: ServerProcess, count: int = LEARNERS) -> Iterator[tuple[str, str]]:
    links = []
    for first in range(0, count, 5000):
        names = [f"u{number}" for number in range(first, min(count, first + 5000))]
        links += server.request("POST", f"{EXAM}/links", {"learners": names}, server.owner_token).json["results"]
    random.Random(3).shuffle(links)
    return itertools.cycle((link["learner"], link["token"]) for link in links)


def post_request(path: str, body: str, token: str) -> bytes:
    return (f"POST {EXAM}/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}").encode()


def exam_requests(learners: Iterator[tuple[str, str]], bank: Sequence[Item], generator: random.Random,
                  options: str = "{}") -> Requests:
    """Yields requests and is sent their replies: one session after another, each by the next learner."""
    for learner, token in learners:
        ability = generator.gauss(0, 1)
        reply = yield post_request(f"learners/{learner}/sessions", options, token)
        path = f"sessions/{SESSION.findall(reply)[0].decode()}/answers"
        while b'"done":true' not in reply and (question := QUESTION.search(reply)):
            name = question[1].decode()
            chance = bank[int(name[1:])].probability(ability) if name.startswith("q") else 0.5
            letter = "A" if generator.random() < chance else "B"
            reply = yield post_request(path, f'{{"item":"{name}","answer":"{letter}"}}', token)


class Client:
    """One keep-alive connection, with one request under way at most."""

    def __init__(self, connection: socket.socket, requests: Requests) -> None:
        self.connection = connection
        self.requests = requests
        self.request = next(requests)
        self.received = b""
        self.sent_at = 0.0

    @property
    def is_answering(self) -> bool:
        """Whether the request that is under way, or next, is an answer."""
        return b"/answers " in self.request[:100]

    def send(self, now: float) -> None:
        self.received = b""
        self.sent_at = now
        self.connection.sendall(self.request)

    def receive(self) -> bool:
        """True once the reply is complete. The next request is then ready to be sent."""
        chunk = self.connection.recv(65536)
        self.received += chunk
        head, gap, body = self.received.partition(b"\r\n\r\n")
        if chunk and (not gap or len(body) < int(LENGTH.findall(head)[0])):
            return False
        if not head.startswith(b"HTTP/1.1 20"):
            sys.exit(f"a request failed: {self.received!r}")
        self.request = self.requests.send(body)
        return True


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]
