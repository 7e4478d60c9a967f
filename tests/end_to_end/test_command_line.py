"""What holds for every command: flags, exit statuses and the choice of database and exam."""

import sqlite3
from contextlib import closing

import pytest

QUESTIONS = "id,question,A,B,key\nq1,One or two?,one,two,A\n"


@pytest.mark.parametrize("words, message", [
    (["calibrat"], 'Did you mean "calibrate"'),
    (["calibrate", "--modle", "2pl"], 'Did you mean "--model"'),
    (["calibrate", "--model", "4pl"], "must be one of"),
    (["exam", "--learner", "ada", "--mode", "practise"], 'Did you mean "practice"'),
    (["session"], "needs one of"),
    (["session", "--json", "strat"], 'Did you mean "start"'),
    (["help", "session", "strat"], 'Did you mean "start"'),
    (["score", "only-one.csv"], "LOG_FILE is missing"),
    (["items", "extra"], "unexpected argument"),
    (["items", "--threads", "0"], "whole number"),
    (["items", "--db"], "missing"),
    (["--json"], "command is missing"),
])
def test_wrong_usage_exits_2_and_says_what_is_wrong(ogive, words, message):
    assert message in ogive.error(*words, status=2)


@pytest.mark.parametrize("command", ["status", "items", "calibrate", "audit", "readiness --all", "session show s1"])
def test_only_imports_create_a_database(ogive, command):
    assert "there is no database" in ogive.error(*command.split())
    assert list(ogive.folder.iterdir()) == []


def test_global_flags_work_before_and_after_the_command_and_outrank_the_environment(ogive):
    ogive.environment["OGIVE_DB"] = "from-environment.db"
    questions = ogive.write("q.csv", QUESTIONS)
    ogive.text("--db", "named.db", "import", "--exam", "one", "questions", questions)
    assert ogive.text("--json", "--db=named.db", "items") == ogive.text("items", "--db", "named.db", "--json")
    assert not (ogive.folder / "from-environment.db").exists()
    ogive.text("import", "questions", questions)
    assert ogive.json("status")["database"] == "from-environment.db"


def test_several_exams_stay_apart_and_must_be_named(ogive):
    ogive.text("import", "questions", ogive.write("q.csv", QUESTIONS))
    ogive.text("import", "questions", ogive.write("r.csv", QUESTIONS.replace("One or two", "Other")), "--exam", "other")
    assert "default, other" in ogive.error("items")
    assert 'no exam "third"' in ogive.error("items", "--exam", "third")
    assert [item["text"] for item in ogive.json("items", "--exam", "default")] == ["One or two?"]
    assert [exam["exam"] for exam in ogive.json("status")["exams"]] == ["default", "other"]


@pytest.mark.parametrize("kind, message", [("text", "not an ogive database"), ("foreign", "not an ogive database"),
                                           ("foreign wal", "not an ogive database"), ("newer", "newer version")])
def test_a_file_that_is_not_ours_or_is_newer_is_refused_untouched(ogive, kind, message):
    questions = ogive.write("q.csv", QUESTIONS)
    if kind == "text":
        ogive.database.write_text("Dear diary,\n" * 100)
    else:
        if kind == "newer":
            ogive.text("import", "questions", questions)
        with closing(sqlite3.connect(ogive.database)) as connection:
            connection.executescript({"foreign": "CREATE TABLE recipes (name)",
                                      "foreign wal": "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)",
                                      "newer": "PRAGMA user_version = 999"}[kind])
    before = {path: path.read_bytes() for path in ogive.folder.iterdir()}
    for words in (["items"], ["import", "questions", questions]):
        assert message in ogive.run(*words, status=1).stderr
    assert {path: path.read_bytes() for path in ogive.folder.iterdir()} == before


def test_control_characters_in_a_question_never_reach_the_terminal(ogive):
    ogive.text("import", "questions", ogive.write("q.csv", QUESTIONS.replace("One", "\x1b[2JOne")))
    assert "\x1b" not in ogive.text("items")
    assert "One or two?" in ogive.text("items")


def test_help_and_version_are_json_when_that_is_asked_for(ogive):
    assert f"ogive {ogive.json('--version')['version']}\n" == ogive.text("--version")
    assert ogive.json("items", "--help") == {"content": ogive.text("items", "--help")}


@pytest.mark.parametrize("name, cause", [(" ", "empty"), ("bob ", "ends with a space"), ("x" * 257, "256 bytes")])
def test_a_name_that_would_not_survive_an_export_is_refused(ogive, name, cause):
    questions = ogive.write("q.csv", QUESTIONS)
    ogive.text("import", "questions", questions)
    ogive.text("calibrate")
    assert cause in ogive.error("session", "start", "--learner", name)
    assert cause in ogive.error("import", "questions", questions, "--exam", name)
