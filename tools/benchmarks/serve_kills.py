#!/usr/bin/env python3
"""Kills the server again and again while learners answer, are merged or forgotten, and have logs imported in slices.

Every client sends a request again until it is acknowledged. After each kill, every acknowledged answer must be in the
file, and each import must be there wholly or not at all. At the end, the file must hold each exactly once. The learners
and their answers are simulated.
"""

import argparse
import http.client
import itertools
import json
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY  # noqa: E402
from load_clients import EXAM, QUESTION_HEADER, question_rows  # noqa: E402
from server_process import ServerProcess  # noqa: E402

QUESTIONS = 40
KEEPERS = 20  # The learners into whom all others are merged. Every log has rows of theirs.
PATIENCE = 120

Answer = tuple[str, str, str]  # Learner, question, letter.

FAULTS = {
    "rows that name nothing": "SELECT count(*) FROM pragma_foreign_key_check",
    "damage": "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
    "hidden rows": "SELECT count(*) FROM drafts",
    "histories with gaps": "SELECT count(*) FROM (SELECT 1 FROM responses GROUP BY learner_id "
                           "HAVING max(position) <> count(*))",
    "wrong counts of first answers": """
        SELECT count(*) FROM (SELECT 1 FROM (
          SELECT item_id, answer, correct, learners FROM first_answers UNION ALL
          SELECT item_id, coalesce(answer, ''), correct, -1 FROM (
            SELECT item_id, answer, correct, min(position) FROM responses GROUP BY learner_id, item_id))
        GROUP BY item_id, answer, correct HAVING sum(learners) <> 0)"""}


class Drill:
    def __init__(self, folder: Path, log_learners: int) -> None:
        self.folder, self.log_learners = folder, log_learners
        self.server = self.start(0)
        self.owner = self.server.owner_token
        self.answers: list[Answer] = []  # Under the name that their learner has in the end.
        self.imported: list[Answer] = []
        self.logs = 0
        self.counts: Counter[str] = Counter()
        self.stopping = False
        self.clients: list[Future[None]] = []
        rows = (",".join(f'"{cell}"' for cell in row) for row in question_rows(f"q{n}" for n in range(QUESTIONS)))
        self.send("imports?kind=questions", "\n".join([QUESTION_HEADER, *rows]))
        self.send("calibrations")
        self.send("links", {"learners": [f"k{number}" for number in range(KEEPERS)]})
        self.send("guests", {"enabled": True, "guests_per_hour": 100_000, "questions_per_day": QUESTIONS}, method="PUT")

    def start(self, port: int) -> ServerProcess:
        return ServerProcess([BINARY, "--db", "drill.db", "serve", "--learner-rate", 0, "--recalibrate-after", 0],
                             self.folder, port)

    def send(self, path: str, body: Any = None, key: str = "", method: str = "POST", may_be_gone: bool = False) -> Any:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                reply = self.server.request(method, f"{EXAM}/{path}", body, self.owner,
                                            {"Idempotency-Key": key} if key else {})
            except (OSError, http.client.HTTPException):
                self.counts["resends"] += 1
                time.sleep(0.01)
                continue
            if reply.status >= 300 and not (may_be_gone and reply.status == 404):
                raise RuntimeError(f"{path}: {reply.text}")
            return reply.json
        raise TimeoutError(path)

    def sit(self, learner: str, keeper: str, key: str) -> None:
        session = self.send(f"learners/{learner}/sessions", {"length": 4}, key)
        while question := session["question"]:
            letter = random.choice("ABCD")
            session = self.send(f"sessions/{session['session']}/answers", {"item": question["id"], "answer": letter})
            self.answers.append((keeper, question["id"], letter))

    def learn(self, client: int) -> None:
        """In turn as a guest, under another id and as themselves."""
        for number in itertools.count(client):
            keeper, name = f"k{random.randrange(KEEPERS)}", f"u{client}-{number}"
            if number % 3 == 0:
                guest = self.send("guests")["learner"]
                self.sit(guest, keeper, name)
                self.send(f"guests/{guest}/merge", {"learner": keeper})
                self.counts["merges of guests"] += 1
            elif number % 3 == 1:
                self.sit(name, keeper, name)
                self.send(f"learners/{name}/merge", {"into": keeper})
                self.counts["merges of learners"] += 1
            else:
                self.sit(keeper, keeper, name)
            if self.stopping:
                return

    def log_rows(self, log: int) -> list[Answer]:
        learners = [f"k{n}" for n in range(KEEPERS)] + [f"log{log}-{n}" for n in range(self.log_learners)]
        generator = random.Random(log)
        return [(learner, f"q{item}", generator.choice("ABCD"))
                for learner in learners for item in generator.sample(range(QUESTIONS), 10)]

    def import_logs(self) -> None:
        while not self.stopping:
            rows = self.log_rows(self.logs)
            own_time = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1e9 + self.logs))  # It tells the logs apart.
            lines = (f"{','.join(row)},{own_time}\n" for row in rows)
            self.send("imports?kind=responses", "learner,item,answer,time\n" + "".join(lines))
            self.imported += rows
            self.logs += 1

    def forget_learners(self) -> None:
        """Each time, the server writes to the database file itself, beside everybody's commits."""
        while not self.stopping:
            self.send("links", {"learners": ["leaver"]})
            self.send("learners/leaver", method="DELETE", may_be_gone=True)
            self.counts["forgotten"] += 1
            time.sleep(0.1)

    def query(self, sql: str) -> list[Any]:
        # Read-only, which leaves the recovery of the write-ahead log to the next server.
        with closing(sqlite3.connect(f"file:{self.folder / 'drill.db'}?mode=ro", uri=True)) as reader:
            return reader.execute(sql).fetchall()

    def wait_until(self, is_time: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_time():
            for client in self.clients:
                if client.done():
                    client.result()
            if time.monotonic() > deadline:
                raise TimeoutError("the clients make no progress")
            time.sleep(0.001)

    def kill_and_check(self) -> None:
        wanted, logs = len(self.answers) + random.randint(10, 60), self.logs
        self.wait_until(lambda: len(self.answers) >= wanted)
        if self.counts["kills"] % 3 == 1:  # Otherwise no import might ever be finished.
            self.wait_until(lambda: self.logs > logs)
            self.wait_until(lambda: self.logs > logs + 3 or self.query("SELECT 1 FROM drafts"))
        self.server.kill()
        self.counts["kills"] += 1
        self.counts["kills within an import"] += len(self.query("SELECT 1 FROM drafts"))
        acknowledged, logs = Counter(answer[1:] for answer in list(self.answers)), self.logs
        stored = Counter(self.query("SELECT item, answer FROM response_log WHERE session IS NOT NULL"))
        self.counts["lost"] += (acknowledged - stored).total()
        sizes = self.query("SELECT count(*) FROM response_log WHERE session IS NULL GROUP BY answered_at")
        self.counts["imports in part"] += sum(size != len(self.log_rows(0)) for size, in sizes)
        self.counts["lost"] += max(0, logs - len(sizes))
        self.server = self.start(self.server.port)

    def run(self, kills: int, learners: int) -> Counter[str]:
        try:
            with ThreadPoolExecutor(learners + 2) as pool:
                self.clients = [pool.submit(self.import_logs), pool.submit(self.forget_learners),
                                *(pool.submit(self.learn, n) for n in range(learners))]
                try:
                    for _ in range(kills):
                        self.kill_and_check()
                finally:
                    self.stopping = True
            for client in self.clients:
                client.result()
        finally:
            self.server.stop()
        stored = Counter(self.query("SELECT learner, item, answer FROM response_log"))
        acknowledged = Counter(self.answers + self.imported)
        self.counts.update({"answers": len(self.answers), "imports": self.logs, "lost": (acknowledged - stored).total(),
                            "doubled": (stored - acknowledged).total()})
        self.counts.update({fault: self.query(sql)[0][0] for fault, sql in FAULTS.items()})
        return self.counts


def faults_in(counts: Counter[str]) -> dict[str, int]:
    return {fault: counts[fault] for fault in ("lost", "doubled", "imports in part", *FAULTS) if counts[fault]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--folder", default=BINARY.parent, help="on the disk to use (default: beside the program)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        counts = Drill(Path(folder).resolve(), log_learners=300).run(arguments.kills, learners=8)
    print(json.dumps(counts))
    sys.exit(1 if faults_in(counts) else 0)


if __name__ == "__main__":
    main()
