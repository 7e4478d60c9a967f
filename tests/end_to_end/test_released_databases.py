"""Every database format that was released still opens and reads back. A release may add fields, but lose none."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from database_fixture import value_of, write_fixture

RELEASED = sorted((Path(__file__).resolve().parents[1] / "fixtures" / "databases").glob("format-*.sqlite"),
                  key=lambda path: int(path.stem.removeprefix("format-")))
FILLED_ONLY_DURING_AN_IMPORT = {"drafts", "draft_touches", "draft_groups"}


@pytest.fixture(scope="module", params=[*RELEASED, None], ids=lambda path: path.stem if path else "written-now")
def original(request, tmp_path_factory):
    """Each released file, and a new one, so that the script for the next release is known to work."""
    return request.param or write_fixture(tmp_path_factory.mktemp("fixture"))


@pytest.fixture
def expected(ogive, original):
    """Also puts a copy of the database where `ogive` finds it."""
    shutil.copyfile(original, ogive.database)
    return json.loads(original.with_suffix(".json").read_text("utf-8"))


def assert_kept(actual, stored, where):
    if isinstance(stored, dict):
        assert isinstance(actual, dict) and stored.keys() <= actual.keys(), where
        for name, field in stored.items():
            assert_kept(actual[name], field, f"{where}.{name}")
    elif isinstance(stored, list):
        assert isinstance(actual, list) and len(actual) == len(stored), where
        for place, entry in enumerate(stored):
            assert_kept(actual[place], entry, f"{where}[{place}]")
    else:
        assert actual == (pytest.approx(stored, abs=1e-6) if isinstance(stored, float) else stored), where


def contents(ogive):
    """The rows of each table and view."""
    with closing(sqlite3.connect(ogive.database)) as connection:
        connection.row_factory = sqlite3.Row
        names = [row["name"] for row in connection.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")]
        return {name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")] for name in names}


def schema(ogive):
    return (ogive.sql("SELECT * FROM pragma_application_id, pragma_user_version"),
            ogive.sql("SELECT type, name, sql FROM sqlite_master ORDER BY name"))


def assert_sound(ogive):
    assert ogive.sql("PRAGMA integrity_check") == [("ok",)]
    assert ogive.sql("PRAGMA foreign_key_check") == []


def test_a_new_database_has_the_schema_of_the_newest_fixture(ogive):
    """A released schema script never changes. A new format needs a new script, and a fixture of its own."""
    ogive.run("import", "parameters", ogive.write("parameters.csv", "item,a,b\nq1,1,0\n"))
    today = schema(ogive)
    shutil.copyfile(RELEASED[-1], ogive.database)
    assert today == schema(ogive)


def test_every_table_is_filled_and_opening_loses_no_row(ogive, expected):
    before = contents(ogive)
    assert [name for name, rows in before.items() if not rows and name not in FILLED_ONLY_DURING_AN_IMPORT] == []
    ogive.run("status")
    assert_kept(contents(ogive), before, "database")
    assert_sound(ogive)


def test_the_commands_read_it_back(ogive, expected):
    for reading in expected["commands"]:
        words = reading["command"].split()
        printed = ogive.text(*words, "--json", stdin=reading.get("stdin", ""))
        assert_kept(value_of(words, printed), reading["value"], reading["command"])
    reported = [entry for entry in ogive.json("--exam", "maths", "audit", "--dismissed") if entry["flag"] == "reported"]
    assert_kept(reported, expected["reports"], "reports")


def test_the_server_reads_it_back_with_the_old_tokens(serve, expected):
    server, tokens = serve(), expected["tokens"]
    for reading in expected["requests"]:
        assert_kept(server.get(reading["path"], token=tokens[reading["token"]]), reading["value"], reading["path"])
    for name in ("revoked", "expired"):
        server.get("/v1/me", token=tokens[name], status=401)


def test_a_receipt_that_has_not_expired_is_replayed(ogive, serve, expected):
    ogive.sql("UPDATE receipts SET created_at = strftime('%s')")
    receipt = expected["receipt"]
    reply = serve().request("POST", receipt["path"], receipt["body"], expected["tokens"]["owner"],
                            {"Idempotency-Key": receipt["key"]})
    assert (reply.status, reply.json) == (receipt["status"], receipt["value"])
    assert reply.headers["Idempotent-Replayed"] == "true"


def test_open_sessions_go_on_and_the_exams_calibrate_again(ogive, expected):
    open_sessions = ogive.sql("SELECT exam, session, mode, answered FROM session_log "
                              "WHERE finished_at IS NULL AND learner <> 'late' AND learner NOT LIKE 'guest%'")
    assert {mode for _, _, mode, _ in open_sessions} == {"adaptive", "mock", "practice"}
    rows = len(ogive.sql("SELECT id FROM readiness"))
    for exam, session, _, answered in open_sessions:
        question = ogive.json("--exam", exam, "session", "show", session)["question"]
        state = ogive.json("--exam", exam, "session", "answer", session, "--item", question["id"], "--answer", "A")
        assert state["answered"] == answered + 1
        assert ogive.json("--exam", exam, "session", "submit", session)["done"]
        assert len(ogive.sql("SELECT item FROM response_log WHERE session = ?", session)) == answered + 1
    assert len(ogive.sql("SELECT id FROM readiness")) == rows + len(open_sessions)

    for exam, newest in ogive.sql("SELECT name, max(number) FROM calibrations JOIN exams ON exams.id = exam_id "
                                  "GROUP BY name"):
        assert ogive.json("--exam", exam, "readiness", "--learner", "ada")["answers"] > 0
        assert ogive.json("--exam", exam, "calibrate")["calibration"] == newest + 1
    assert_sound(ogive)
