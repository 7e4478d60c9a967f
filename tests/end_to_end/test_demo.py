"""`ogive demo` and the bank that ships with it."""

import re
import shlex
import shutil
import statistics
from collections import Counter
from urllib.parse import quote

import pytest

from program import Ogive

LEARNER = "simulated-learner"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """The demo's database and its story. Simulating the class takes a second, so the tests share one run."""
    ogive = Ogive(tmp_path_factory.mktemp("demo"))
    return ogive.folder / "ogive-demo.db", ogive.text("demo")


@pytest.fixture
def story(ogive, first_run):
    """With a copy of that database, which `ogive` then works on."""
    ogive.database = ogive.folder / "ogive-demo.db"
    ogive.environment["OGIVE_DB"] = str(shutil.copy(first_run[0], ogive.database))
    return first_run[1]


def test_the_demo_ends_with_a_readiness_row_that_its_own_sql_reads(ogive, story):
    before = ogive.dump()
    result = ogive.json("demo")
    assert ogive.dump() == before
    words = " ".join(story.split())
    assert "model-written" in words and "votes are simulated, and so are the learners" in words
    assert result["query"] in story

    [(learner, _, chance, _)] = ogive.sql(result["query"])
    assert (learner, chance) == (LEARNER, pytest.approx(result["readiness"]["pass_probability"], abs=0.006))
    session = ogive.json("session", "show", result["session"])
    assert (session["learner"], session["mode"], session["answered"]) == (LEARNER, "adaptive", 25)
    assert ogive.sql("SELECT DISTINCT source FROM votes") == [("simulated",)]
    assert all(learner["name"].endswith(" (simulated)") for learner in ogive.json("learner", "list"))


def test_the_story_says_what_the_commands_say_of_the_learner_and_the_class(ogive, story):
    weeks = re.findall(r"^(the first exam|week \d) +(\d+) +\d+% +(\d+)%$", story, re.MULTILINE)
    assert [when for when, _, _ in weeks] == ["the first exam", "week 1", "week 2", "week 3"]
    assert [(int(weeks[-1][1]),)] == ogive.sql("SELECT count(*) FROM response_log WHERE learner = ?", LEARNER)
    study = ogive.json("study", "--learner", LEARNER)
    assert int(weeks[0][2]) + 20 < int(weeks[-1][2]) == pytest.approx(100 * study["pass_probability"], abs=3)
    assert (study["days_left"], study["today"]["answered"]) == (10, 0) and study["today"]["next"]

    # The simulation makes the class weak in this domain, and lets Farid stop.
    view = ogive.json("class", "show")
    assert view["teach_next"] == "Serving and scaling" and "Teach next: Serving and scaling." in story
    assert [member["name"] for member in view["stopped"]] == ["Farid (simulated)"]
    assert f"At risk: {view['at_risk'][0]['name']}." in story
    assert [one["basis"] for one in ogive.json("calibration", "list")] == ["votes", "votes and logs"]


def test_the_commands_that_the_story_suggests_work(ogive, story, serve):
    (*serving, flag), *commands = (shlex.split(line) for line in re.findall(r"^  \S*ogive (.*)", story, re.MULTILINE))
    for words in commands:
        ogive.text(*words, stdin="A\n" * 3 + "quit\n")
    assert {path.name for path in ogive.folder.glob("*.html")} == {"learner.html", "class.html", "bank.html"}

    assert serving == ["--db", ogive.database.name, "demo"]
    server = serve(flag, command="demo")
    for link, learner, sessions in (("simulated_learner_link", LEARNER, 21), ("learner_link", "me", 1)):
        page, token = server.announced[link].split("#token=")
        me = server.get("/v1/me", token=token)
        assert (page, me["learner"]) == (server.url + "/", learner)
        listed = server.get(f"/v1/exams/{quote(me['exam'])}/learners/{learner}/sessions", token=token)
        assert listed["total"] == sessions


def test_a_later_run_simulates_only_those_who_are_missing(ogive, story):
    others = f"SELECT * FROM response_log WHERE learner != '{LEARNER}'"
    before = len(ogive.sql(others))
    ogive.text("forget", "--learner", LEARNER)
    assert ogive.json("demo")["readiness"]["answers"] > 25
    assert len(ogive.sql(others)) == before


@pytest.mark.parametrize("name, flags", [("ogive.db", []), ("mine.db", ["--db", "mine.db"]), ("ogive-demo.db", [])])
def test_the_demo_never_touches_a_users_database(ogive, first_run, name, flags):
    expected = "ogive-demo-2.db" if name == "ogive-demo.db" else "ogive-demo.db"
    shutil.copy(first_run[0], ogive.folder / expected)
    ogive.environment["OGIVE_DB"] = name
    ogive.text("import", "questions", ogive.write("q.csv", "id,question,A,B,key\nq1,One or two?,one,two,A\n"))
    before = (ogive.folder / name).read_bytes()
    assert ogive.json("demo", *flags)["database"] == expected
    assert (ogive.folder / name).read_bytes() == before


def test_the_demo_bank_is_complete_and_its_keys_have_no_tell(ogive, story):
    items = ogive.json("items")
    assert len(items) >= 120 and len({item["domain"] for item in items}) == 6
    assert all(item["explanation"] and item["topics"] for item in items)
    assert min(item["p_correct"] for item in items) < 0.4 < 0.9 < max(item["p_correct"] for item in items)

    single = [item for item in items if len(item["key"]) == 1]
    letters = Counter(item["key"][0] for item in single)
    assert all(0.2 < letters[letter] / len(single) < 0.3 for letter in "ABCD")
    for pick in (max, min):
        found = [pick(item["options"], key=lambda option: len(option["text"]))["label"] == item["key"][0]
                 for item in single]
        assert 0.17 < statistics.fmean(found) < 0.33
