"""The owner's long work goes in slices, and is still all or nothing. All the answers here are simulated."""

import base64
import json
import mmap
import random
import sqlite3
import subprocess
from contextlib import closing

from benchmarks.serve_kills import FAULTS, Drill, faults_in
from serving import EXAM, OPERATIONS, numbered_bank, sit, stock

# An import then fails at its very last step and cannot clear up, which leaves what a kill would.
OBSTRUCTIONS = ("drafts", "responses", "item_origins")


def large_log(learners):
    """It names one question that the bank lacks."""
    rows = (f"{learner},q{item},{'AB'[item % 2]},{1 - item % 2},2026-01-01T10:{item:02}:00Z,evening\n"
            for learner in learners for item in range(1, 41))
    return "learner,item,answer,correct,time,group\n" + "".join(rows)


def abandon_import(server, ogive, path, file, tables=OBSTRUCTIONS):
    for table in tables:
        ogive.sql(f"CREATE TRIGGER stop_{table} BEFORE DELETE ON {table} BEGIN SELECT RAISE(ABORT, 'stop'); END")
    server.post(path, file, status=500)
    for table in tables:
        ogive.sql(f"DROP TRIGGER stop_{table}")
    assert ogive.sql("SELECT hidden FROM drafts") == [(1,)]


def all_that_is_shown(server, ogive):
    """Every route that needs no more than a learner and a question, and every documented view."""
    paths = [pattern.replace("{exam}", "default").replace("{learner}", "ada").replace("{item}", "q1")
             for method, pattern, _ in OPERATIONS if method == "GET" and pattern.startswith("/v1/")]
    paths += [f"{EXAM}/learners?search=new", f"{EXAM}/items?search=squared", f"{EXAM}/learners/new1/readiness"]
    replies = {path: server.request("GET", path, None, server.owner_token) for path in paths if "{" not in path}

    def timeless(value):
        if isinstance(value, dict):
            return {name: timeless(part) for name, part in value.items() if not name.endswith("_at")}
        if isinstance(value, list):
            return [timeless(part) for part in value]
        return None if isinstance(value, float) else value  # Beliefs fade by the second.

    return ({path: timeless(reply.json) for path, reply in replies.items() if "json" in reply.headers["Content-Type"]},
            ogive.sql("SELECT * FROM response_log"))


def rows_of(ogive):
    return [row for row in ogive.dump() if "sqlite_sequence" not in row and "item_search" not in row]


def test_nobody_sees_an_import_that_is_cut_short_and_the_next_long_work_clears_it_away(serve, ogive):
    server = stock(serve("--recalibrate-after", 0))
    sit(server, "ada")
    shown, rows = all_that_is_shown(server, ogive), rows_of(ogive)
    log = large_log(["ada", *(f"new{number}" for number in range(30))])
    for path, file in ((f"{EXAM}/imports?kind=questions", numbered_bank(900)),
                       ("/v1/exams/other/imports?kind=responses", log), (f"{EXAM}/imports?kind=responses", log)):
        abandon_import(server, ogive, path, file)
        assert len(rows_of(ogive)) > len(rows) + 1000
        assert all_that_is_shown(server, ogive) == shown
    server.delete(f"{EXAM}/learners/nobody", status=404)
    assert rows_of(ogive) == rows

    abandon_import(server, ogive, f"{EXAM}/imports?kind=responses", log)
    sit(server, "ada")
    sit(server, "new1")
    server.link("new2")
    assert server.post(f"{EXAM}/learners/ada/merge", {"into": "new2"})["responses"] == 6
    assert (server.get(EXAM)["learners"], server.get(EXAM)["responses"]) == (2, 9)
    assert server.post(f"{EXAM}/imports?kind=responses", log)["added"] == 30 * 40 + 40
    assert (server.get(EXAM)["learners"], server.get(EXAM)["responses"]) == (30, 9 + 31 * 40)
    assert server.post(f"{EXAM}/imports?kind=responses", log)["added"] == 0
    assert server.post(f"{EXAM}/imports?kind=questions", numbered_bank(900))["added"] == 859
    many = [{"learner": f"sent{number % 9}", "item": f"q{1 + number // 9}", "answer": "A"} for number in range(500)]
    assert server.post(f"{EXAM}/responses", {"responses": many})["added"] == 500
    assert (server.get(EXAM)["items"], server.get(f"{EXAM}/imports")["total"]) == (900, 3)
    assert {fault: ogive.sql(sql)[0][0] for fault, sql in FAULTS.items()} == dict.fromkeys(FAULTS, 0)


def test_an_import_that_is_cut_short_takes_its_new_pictures_with_it(serve, ogive):
    def questions(numbers):
        pictures = {n: base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes([n % 5]) * 600).decode() for n in numbers}
        return json.dumps([{"id": f"p{n}", "question": f"Is this {n}? ![](data:image/png;base64,{picture})",
                            "options": ["Yes", "No"], "answer": "A"} for n, picture in pictures.items()])

    server = serve("--recalibrate-after", 0)
    path = f"{EXAM}/imports?kind=questions"
    server.post(path, numbered_bank(301))  # Beside a bank of this size, any import of questions goes in slices.
    server.post(path, questions([0]))
    rows = rows_of(ogive)
    abandon_import(server, ogive, path, questions(range(1, 10)))
    assert ogive.sql("SELECT count(*) FROM pictures") == [(5,)]
    server.delete(f"{EXAM}/learners/nobody", status=404)
    assert rows_of(ogive) == rows
    server.post(path, questions(range(1, 10)))
    assert ogive.sql("SELECT exam_id, count(*) FROM exam_pictures JOIN pictures USING (hash) GROUP BY 1") == [(1, 5)]


def test_a_copy_of_an_exam_is_whole_or_absent_and_follows_a_change_made_meanwhile(serve, ogive):
    server = stock(serve("--recalibrate-after", 0))
    server.post(f"{EXAM}/imports?kind=questions", json.dumps([
        {"id": f"farm{n}", "question": f"Is field {n} wet?", "options": ["Yes", "No"], "answer": "A",
         "passage": "A farm lies by a river."} for n in range(2)]))
    sit(server, "ada")
    shown, rows = all_that_is_shown(server, ogive), rows_of(ogive)
    abandon_import(server, ogive, f"{EXAM}/copies", {"name": "copy"}, ("drafts", "items"))
    assert all_that_is_shown(server, ogive) == shown
    server.delete(f"{EXAM}/learners/nobody", status=404)
    assert rows_of(ogive) == rows

    ogive.sql("CREATE TRIGGER edit AFTER INSERT ON drafts BEGIN "
              "UPDATE items SET text = 'Edited' WHERE name = 'q1'; "
              "UPDATE exams SET bank_revision = 7 WHERE id = 1; END")
    server.post(f"{EXAM}/copies", {"name": "copy"})
    assert ogive.sql("SELECT text FROM items WHERE name = 'q1'") == [("Edited",)] * 2


def test_a_dry_run_needs_no_write_lock(serve, ogive):
    server = stock(serve("--lock-wait", 0.05))
    with closing(sqlite3.connect(ogive.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert server.post(f"{EXAM}/imports?kind=responses&dry_run=true", large_log(["ada"]))["added"] == 40
    assert server.get(EXAM)["responses"] == 0


def test_forgetting_clears_the_copies_that_sqlite_leaves_between_rows_and_harms_no_other(serve, ogive):
    server = stock(serve("--recalibrate-after", 0))
    generator = random.Random(1)
    names = [f"{generator.getrandbits(64):016x}" * generator.randint(1, 12) for _ in range(400)]
    with closing(sqlite3.connect(ogive.database)) as connection, connection:
        connection.execute("PRAGMA secure_delete = OFF")  # As where SQLite is built not to zero freed space.
        connection.execute("CREATE TABLE copies (name TEXT UNIQUE, long TEXT)")
        connection.executemany("INSERT INTO copies VALUES (?, ?)", [(name, name * 40) for name in names])
        connection.executemany("DELETE FROM copies WHERE name = ?", [(name,) for name in names[:200]])
    sit(server, names[0])

    def found():
        content = b"".join(path.read_bytes() for path in ogive.folder.glob("ogive.db*"))
        return [name for name in names if name[:16].encode() in content]

    assert len(found()) > 300
    assert server.delete(f"{EXAM}/learners/{names[0]}")["compacted"]
    assert found() == names[200:]
    assert ogive.sql("SELECT * FROM copies ORDER BY rowid") == [(name, name * 40) for name in names[200:]]
    assert ogive.sql("PRAGMA integrity_check") == [("ok",)] and sit(server, "ada")["done"]


def test_killing_forget_while_it_clears_the_file_harms_nothing(serve, ogive):
    server = stock(serve("--recalibrate-after", 0))
    with closing(sqlite3.connect(ogive.database)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("CREATE TABLE copies (text TEXT)")
        with connection:  # Each page is left with a row that stays, beside the bytes of one that has gone.
            connection.executemany("INSERT INTO copies VALUES (?)", [("stays" * 300,), ("GONE!" * 400,)] * 3000)
            connection.execute("DELETE FROM copies WHERE text LIKE 'GONE%'")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for name in "abcd":
        sit(server, name)

    left = []
    for name in "abc":
        with ogive.database.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            first = content.find(b"GONE!")
            with subprocess.Popen([ogive.binary, "forget", "--learner", name], cwd=ogive.folder,
                                  env=ogive.environment) as forget:
                while content[first:first + 5] == b"GONE!" and forget.poll() is None:
                    pass
                forget.kill()
            left.append(content.find(b"GONE!") >= 0)
        server.get(f"{EXAM}/learners/{name}/readiness", status=404)
        assert sit(server, f"after-{name}")["done"]
        assert ogive.sql("PRAGMA integrity_check") == [("ok",)]
    assert any(left), "no kill came while the file was being cleared"

    server.kill()
    assert ogive.json("forget", "--learner", "d")["compacted"]
    assert b"GONE!" not in ogive.database.read_bytes()
    assert ogive.sql("SELECT text, count(*) FROM copies GROUP BY 1") == [("stays" * 300, 3000)]
    assert ogive.sql("SELECT learner, count(*) FROM response_log GROUP BY 1") == [(f"after-{n}", 3) for n in "abc"]
    assert {fault: ogive.sql(sql)[0][0] for fault, sql in FAULTS.items()} == dict.fromkeys(FAULTS, 0)


def test_kills_among_merges_and_sliced_imports_lose_and_double_nothing(tmp_path):
    counts = Drill(tmp_path, log_learners=100).run(kills=3, learners=3)
    assert not faults_in(counts)
    assert all(counts[done] for done in ("imports", "forgotten", "merges of guests", "merges of learners"))
