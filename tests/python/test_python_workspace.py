"""A Workspace beside the command line."""

import inspect
import json
import os
import signal
import sqlite3
import threading
import typing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pandas as pd
import pytest

import ogive
import simulated
from harness import ROOT, ogive as command

EXAMPLES = ROOT / "docs" / "examples"
QUESTIONS = pd.DataFrame({"id": ["007", "q2"], "question": ["Is <b>$1</b>\nenough?", "=2+2"], "A": ["Yes", "4"],
                          "B": ["No", "5"], "key": ["B", "A"]})


@pytest.fixture
def empty(tmp_path):
    with ogive.Workspace(tmp_path / "ogive.db", create=True) as workspace:
        yield workspace


@pytest.fixture
def workspace(empty):
    empty.import_questions(EXAMPLES / "questions.csv")
    empty.import_votes(EXAMPLES / "votes.csv")
    empty.calibrate()
    return empty


def stored(workspace):
    with closing(sqlite3.connect(workspace.path)) as database:
        return [line for line in database.iterdump() if line.startswith("INSERT") and "sqlite_sequence" not in line]


def test_every_operation_is_a_method_with_its_fields_and_their_types():
    for operation in json.loads(ogive._core.operations()):
        name = {"import": "import_votes", "export": "export_votes"}.get(operation["name"], operation["name"])
        method = getattr(ogive.Workspace, name.replace(" ", "_"))
        parameters = set(inspect.signature(method).parameters) - {"self"}
        assert set(typing.get_type_hints(method)) == parameters | {"return"}
        fields = {field["name"] for field in operation["fields"] if name == operation["name"]}
        assert fields <= {parameter.rstrip("_") for parameter in parameters}


def test_replies_are_the_commands(workspace):
    def run(*words):
        return command("--db", workspace.path, *words)

    first = workspace.items()["id"][0]
    assert workspace.item_show(first).to_dict() == run("item", "show", first)
    assert workspace.items()["b"].tolist() == [item["b"] for item in run("items")]
    assert workspace.audit().attrs["items"] == workspace.status().items == 16
    assert workspace.simulate(learners=20, length=5).to_dict() == run("simulate", "--learners", 20, "--length", 5)
    workspace.export_parameters(workspace.path + ".csv", format="mirt")
    with open(workspace.path + ".csv") as file:
        assert file.read() == run("export", "parameters", "--format", "mirt")["content"]


def test_an_empty_list_has_the_columns_of_a_full_one(workspace):
    found, everything = workspace.items(search="zebra"), workspace.items()
    assert (len(found), list(found), found.attrs) == (0, list(everything), everything.attrs)
    assert "pass_probability" in workspace.cohort_estimate()
    assert workspace.bulk_change("retire", items=found["id"]).selected == 0


def test_an_import_takes_only_its_own_options_and_says_what_it_leaves_behind(empty):
    with pytest.raises(TypeError, match="anchor"):
        empty.import_votes(EXAMPLES / "votes.csv", anchor=True)
    with pytest.warns(UserWarning, match="ability variance of .* is not imported"):
        empty.import_parameters(ogive.fit(simulated.scores(), "rasch"), anchor=True)


def test_a_frames_date_is_a_date_and_standings_name_their_domains(workspace):
    day = pd.Timestamp.now().normalize() + pd.Timedelta(days=30)
    assert workspace.study_plan("ada", exam_date=day).exam_date == f"{day:%Y-%m-%d}"
    assert workspace.study_plan("bob", exam_date=day.to_datetime64()).exam_date == f"{day:%Y-%m-%d}"
    assert workspace.readiness_estimate("ada").standings["domain"].tolist() == ["Numbers", "Geometry"]


def test_a_session_leads_to_readiness_and_a_report(workspace, tmp_path):
    session = workspace.session_start(7, length=10, seed=1)
    assert session.question.options["label"].tolist()[:2] == ["A", "B"]
    while not session.done:
        session = workspace.session_answer(session.session, item=session.question.id, answer=["A"])
    assert workspace.readiness_estimate("7").answers == 10
    pairs = pd.DataFrame({"learner": [7], "item": workspace.items()["id"][:1]})
    assert 0 < workspace.predict(pairs)["p"][0] < 1
    assert workspace.predict(pairs.assign(correct=1), in_order=True)["learner"].tolist() == ["7"]

    report = workspace.report_learner("7")
    report.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text() == report.html and "<svg" in report.html
    assert report._repr_html_().count("<") == 2 and "sandbox" in report._repr_html_()


def test_frames_go_in_and_come_out_with_their_text_unchanged(empty):
    assert empty.import_questions(QUESTIONS).added == 2
    exported = empty.export_questions()
    assert exported["id"].tolist() == ["007", "q2"]
    assert empty.import_questions(exported).unchanged == 2
    assert "=2+2" in exported.iloc[1].tolist()
    assert len(json.loads(empty.export_questions(format="json"))) == 2
    assert "<b>" not in empty.item_get("007")._repr_html_()

    log = pd.DataFrame({"learner": [1, 2], "item": "007", "answer": ["A", "B"],
                        "time": pd.to_datetime(["2026-01-05 10:00", "2026-01-05 11:00"]).tz_localize("Europe/Paris")})
    assert empty.import_responses(log[:1]).added == empty.responses_add(log[1:]).added == 1
    assert empty.export_responses()[["learner", "item", "correct", "time"]].values.tolist() == [
        ["1", "007", 0, "2026-01-05T09:00:00Z"], ["2", "007", 1, "2026-01-05T10:00:00Z"]]


def test_a_fit_becomes_a_calibration(empty):
    wide = simulated.scores(top=2)
    fit = ogive.fit(wide, "graded")
    empty.import_parameters(fit)
    pd.testing.assert_frame_equal(ogive.curves(empty.export_parameters()), ogive.curves(fit), atol=1e-6)


def test_a_bad_import_stores_nothing(workspace):
    before = stored(workspace)
    good = pd.DataFrame({"learner": "ada", "item": workspace.items()["id"][:2], "correct": [1, 0]})
    with pytest.raises(ValueError, match='frame 2, row 1: "correct" is "7".*\n.*skip_bad_rows=True'):
        workspace.import_responses(good, good.assign(correct=[1, 7]))
    with pytest.raises(ValueError, match="nothing names the learners"):
        workspace.import_responses(simulated.scores().reset_index(drop=True))
    assert stored(workspace) == before


def test_errors_are_pythons_own_with_advice_in_its_words(empty, tmp_path):
    with pytest.raises(FileNotFoundError, match="pass create=True"):
        ogive.Workspace(tmp_path / "absent.db")
    with pytest.raises(KeyError, match=r"^the database holds no exam yet. Start with import_questions\(\)"):
        empty.status()
    with pytest.raises(FileNotFoundError, match="absent.csv"):
        empty.import_questions(tmp_path / "absent.csv")
    empty.import_questions(QUESTIONS)
    with pytest.raises(RuntimeError, match=r"Call calibrate\(\) first"):
        empty.session_start("ada")
    with pytest.raises(TypeError, match='"length" must be a whole number'):
        empty.session_start("ada", length="ten")
    with pytest.raises(ValueError, match="is a database and was left untouched"):
        empty.export_votes(empty.path)
    empty.exam_create("second")
    with pytest.raises(ValueError, match="exam=NAME"):
        empty.items()
    empty.exam = "default"
    assert len(empty.items()) == 2
    empty.close()
    with pytest.raises(ValueError, match="closed"):
        empty.status()


def test_threads_share_a_workspace(workspace):
    def sit(learner):
        session = workspace.session_start(learner, length=5)
        while not session.done:
            session = workspace.session_answer(session.session, item=session.question.id, answer="A")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sit, range(8)))
    assert workspace.status().responses == 40


def interrupt_once(is_under_way):
    """From a Python thread, which runs only if the work has released the GIL."""
    def watch():
        while not is_under_way():
            threading.Event().wait(0.002)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()


@pytest.fixture
def ctrl_c():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield interrupt_once
    signal.signal(signal.SIGINT, earlier)


def workers():
    return [thread for thread in threading.enumerate() if thread.name.startswith("ogive")]


def test_ctrl_c_ends_a_fit(ctrl_c, monkeypatch):
    endings = []

    def fit(call, whole=ogive._core.Call.fit):
        ctrl_c(lambda: True)
        try:
            return whole(call)
        except RuntimeError as error:
            endings.append(str(error))

    monkeypatch.setattr(ogive._core.Call, "fit", fit)
    with pytest.raises(KeyboardInterrupt):
        ogive.fit(simulated.scores(20_000, 100, top=4), "gpcm", tolerance=1e-6)
    for worker in workers():
        worker.join()
    assert endings == ["the work was interrupted"]


def test_ctrl_c_ends_an_import_with_nothing_stored(empty, ctrl_c):
    empty.import_responses(simulated.scores(3, 50))
    before, log = stored(empty), simulated.scores(20_000, 50)

    def has_hidden_rows():
        with closing(sqlite3.connect(empty.path)) as database:
            return database.execute("SELECT count(*) FROM drafts").fetchone()[0] > 0

    ctrl_c(has_hidden_rows)
    with pytest.raises(KeyboardInterrupt):
        empty.import_responses(log)
    assert empty.status().learners == 3
    assert stored(empty) == before


def test_exported_parameters_are_floats_even_where_all_are_whole():
    with ogive.Workspace(":memory:", create=True) as whole:
        whole.import_parameters(pd.DataFrame({"item": ["q1", "q2"], "a": 1, "b": [0, 2]}))
        assert whole.export_parameters()[["a", "b", "c"]].dtypes.tolist() == [float] * 3
