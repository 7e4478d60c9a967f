"""The write-ahead log gives its space back, and a write that runs out of room leaves nothing behind."""

import resource
import sqlite3
import subprocess
import time
from contextlib import closing

from serving import EXAM, numbered_bank, stock

MEGABYTE = 1 << 20


def log_size(ogive):
    return (ogive.folder / "ogive.db-wal").stat().st_size


def wait_for_small_log(ogive):
    deadline = time.monotonic() + 120
    while log_size(ogive) > 4 * MEGABYTE and time.monotonic() < deadline:
        time.sleep(0.05)
    assert log_size(ogive) <= 4 * MEGABYTE


def test_the_log_shrinks_after_a_large_import_while_others_have_the_database_open(serve, ogive):
    def long_questions(prefix):
        return "id,question,A,B,key,explanation\n" + "".join(
            f"{prefix}{n},Is {prefix}{n} long?,Yes,No,A,{'.' * 60_000}\n" for n in range(100))

    ogive.run("import", "questions", ogive.write("bank.csv", numbered_bank()))
    with closing(sqlite3.connect(ogive.database)) as other:  # The last to close removes the log in any case.
        other.execute("SELECT * FROM exams").fetchall()
        ogive.run("import", "questions", ogive.write("long.csv", long_questions("a")))
        assert ogive.database.stat().st_size > 6_000_000 and log_size(ogive) <= 4 * MEGABYTE

        server = serve()
        other.execute("BEGIN").execute("SELECT * FROM exams").fetchall()  # A reader keeps the log from being emptied.
        server.post(f"{EXAM}/imports?kind=questions&file=more.csv", long_questions("b"))
        assert log_size(ogive) > 6_000_000
        other.rollback()
        wait_for_small_log(ogive)
    assert server.get(EXAM)["items"] == 240


def test_a_limit_on_file_size_leaves_no_part_of_a_file_and_keeps_the_older_one(serve, ogive):
    stock(serve())  # The server has made the database's own small files, which the limit would forbid.
    for name in "old.csv", "old.html", "behind.csv":
        ogive.write(name, "older")
    (ogive.folder / "link.csv").symlink_to("behind.csv")
    before = sorted(ogive.folder.iterdir())
    for words in (["export", "questions", "-o", "new.csv"], ["export", "questions", "-o", "old.csv"],
                  ["export", "questions", "-o", "link.csv"], ["report", "bank", "-o", "old.html"],
                  ["backup", "copy.db"]):
        result = subprocess.run([ogive.binary, *words], cwd=ogive.folder, env=ogive.environment, capture_output=True,
                                text=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)))
        assert result.returncode == 1 and "cannot write" in result.stderr and words[-1] in result.stderr, result
        assert sorted(ogive.folder.iterdir()) == before
    assert {(ogive.folder / name).read_text() for name in ("old.csv", "old.html", "behind.csv")} == {"older"}

    ogive.run("export", "questions", "-o", "link.csv")
    assert (ogive.folder / "link.csv").is_symlink()
    streamed = ogive.text("export", "questions", "-o", "/dev/stdout")
    assert streamed == (ogive.folder / "behind.csv").read_text() + "Wrote 40 questions to /dev/stdout.\n"
