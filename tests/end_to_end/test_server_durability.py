"""No acknowledged answer is lost or doubled. OGIVE_KILL_ROUNDS=100 runs the long version of the first test."""

import http.client
import itertools
import os
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from serving import EXAM, answer, sit, start, stock

STORED = "SELECT learner, item, answer FROM response_log"


class Crowd:
    """Learners who sit exams without pause, each sending a request again until it is acknowledged."""

    def __init__(self, servers):
        self.servers = servers
        self.acknowledged = []
        self.sessions = []
        self.resends = 0
        self.stopping = False

    def post(self, path, body, headers=None):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            server = random.choice(self.servers)
            try:
                reply = server.request("POST", path, body, server.owner_token, headers)
            except (OSError, http.client.HTTPException):
                self.resends += 1
                time.sleep(0.01)
                continue
            assert reply.status < 300, reply.text
            return reply.json
        raise TimeoutError(path)

    def sit_exams(self, client):
        for learner in (f"u{client}-{number}" for number in itertools.count()):
            session = self.post(f"{EXAM}/learners/{learner}/sessions", {"length": 8}, {"Idempotency-Key": learner})
            self.sessions.append(session["session"])
            while question := session["question"]:
                letters = "".join(sorted(random.sample("ABCD", question["choose"])))
                session = self.post(f"{EXAM}/sessions/{session['session']}/answers",
                                    {"item": question["id"], "answer": letters})
                self.acknowledged.append((learner, question["id"], letters))
            if self.stopping:
                return

    def await_answers(self, count):
        wanted, deadline = len(self.acknowledged) + count, time.monotonic() + 60
        while len(self.acknowledged) < wanted:
            assert time.monotonic() < deadline
            time.sleep(0.001)


@contextmanager
def under_load(ogive, servers, clients=12):
    crowd = Crowd(servers)
    with ThreadPoolExecutor(clients) as pool:
        sitting = [pool.submit(crowd.sit_exams, client) for client in range(clients)]
        try:
            yield crowd
        finally:
            crowd.stopping = True
            for client in sitting:
                client.result()
    assert sorted(ogive.sql(STORED)) == sorted(crowd.acknowledged)
    assert sorted(session for session, in ogive.sql("SELECT session FROM session_log")) == sorted(crowd.sessions)
    assert len(ogive.sql("SELECT * FROM readiness")) == len(crowd.sessions)
    assert ogive.sql("PRAGMA integrity_check") == [("ok",)] and ogive.sql("PRAGMA foreign_key_check") == []


def test_kill_9_under_load_loses_and_doubles_nothing(serve, ogive):
    rounds = int(os.environ.get("OGIVE_KILL_ROUNDS", 4))
    servers = [stock(serve())]
    with under_load(ogive, servers) as crowd:
        for _ in range(rounds):
            crowd.await_answers(random.randint(10, 60))
            servers[0].kill()
            acknowledged = set(crowd.acknowledged)
            # Read-only, which leaves the recovery of the write-ahead log to the next server.
            with closing(sqlite3.connect(f"file:{ogive.database}?mode=ro", uri=True)) as reader:
                assert acknowledged <= set(reader.execute(STORED))
            servers[0] = serve(port=servers[0].port)
    assert crowd.resends >= rounds
    print(f"{rounds} kills, {len(crowd.acknowledged)} answers, {len(crowd.sessions)} sessions, {crowd.resends} resends")


def test_two_servers_the_command_line_and_a_backup_share_one_file(serve, ogive):
    with under_load(ogive, [stock(serve()), serve()], clients=6) as crowd:
        crowd.await_answers(30)
        assert ogive.json("calibrate")["calibration"] == 2
        ogive.run("compact")
        acknowledged = set(crowd.acknowledged)
        made = ogive.json("backup", "copy.db")
        crowd.await_answers(10)
    copy = ogive.folder / "copy.db"
    assert made["bytes"] == copy.stat().st_size and copy.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(copy)) as backup:
        assert acknowledged <= set(backup.execute(STORED)) < set(crowd.acknowledged)
        assert backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert sit(serve("--db", copy), "restored")["done"]


def test_a_backup_never_replaces_a_file_or_leaves_half_of_one(serve, ogive):
    assert "no database" in ogive.error("backup", "copy.db")
    serve()
    assert "does not exist yet" in ogive.error("backup", "ogive.db")
    assert "cannot write the backup" in ogive.error("backup", "missing/copy.db")
    assert not list(ogive.folder.glob("**/copy.db*"))


def test_a_locked_database_is_a_clear_error_and_the_server_recovers(serve, ogive):
    server = stock(serve("--lock-wait", 0.1))
    session = start(server, "ada")
    with closing(sqlite3.connect(ogive.database)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        assert answer(server, session, status=503)["detail"].startswith("the database is locked by another program")
        assert server.get(f"{EXAM}/sessions/{session['session']}")["answered"] == 0
    assert answer(server, session)["answered"] == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process")
def test_a_full_disk_is_a_clear_error_and_the_server_recovers(serve, ogive):
    """A limit on the size of the server's files stands in for the disk: its writes fail in the same place."""
    server = stock(serve())
    sessions = [start(server, f"u{number}") for number in range(8)]
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    full = (ogive.folder / "ogive.db-wal").stat().st_size + 5000  # Part of a commit fits.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, room[1]))
    before = ogive.dump()
    with ThreadPoolExecutor(8) as pool:
        assert all("has room" in refusal["detail"]
                   for refusal in pool.map(lambda session: answer(server, session, status=503), sessions))
    # Too large for SQLite's cache, so this one fails before its commit.
    log = "learner,item,correct\n" + "".join(f"{'x' * 200}{number},q1,1\n" for number in range(8000))
    assert "has room" in server.post(f"{EXAM}/imports?kind=responses", log, status=503)["detail"]
    assert ogive.dump() == before and server.get(EXAM)["responses"] == 0 and "error: cannot use" in server.log()

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert [answer(server, session)["answered"] for session in sessions] == [1] * 8
    assert len(ogive.sql(STORED)) == 8 and ogive.sql("PRAGMA integrity_check") == [("ok",)]
