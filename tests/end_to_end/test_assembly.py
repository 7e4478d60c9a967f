"""Exams under a blueprint's constraints. The small bank is made up; the pools are TestDesign's."""

import signal
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import read_csv
from serving import EXAM, answer, start
from sitting import form, make_bank
from validation.specification import breaches, read_pool

ATTRIBUTES = {f"{domain}-{number}": {"domain": domain, "level": str(number % 3), "style": "drag" if number < 4 else "",
                                     "passage": f"{domain}{number // 6}" if 6 <= number < 18 else ""}
              for domain in "ab" for number in range(30)}
BLUEPRINT = """questions = 10
enemies = [["a-20", "a-21", "b-20"]]
together = [["a-19", "b-29"]]
include = ["b-28"]
constraints = [
  { name = "drag and drop", where = { style = "drag" }, min = 2, max = 3 },
  { where = { level = { min = 1 }, domain = "a" }, min = 4 },
]
[passages]
count = 1
min_questions = 3
max_questions = 4
[domains]
a = 60
b = 40
"""


@pytest.fixture
def bank(ogive):
    make_bank(ogive, {"a": 30, "b": 30}, BLUEPRINT)
    rows = "".join(f"{item},{row['level']},{row['style']},{row['passage']}\n" for item, row in ATTRIBUTES.items())
    rows = rows.replace("a-7,1,,a1", "a-7,1,,A1")  # The same passage.
    ogive.run("import", "attributes", "-", stdin="ID,Level,Style,Passage\n" + rows)
    return ogive


def sessions_in(log):
    sessions = {}
    for row in read_csv(log):
        sessions.setdefault(row["learner"], []).append(row["item"])
    return list(sessions.values())


def test_the_checker_finds_each_kind_of_breach():
    blueprint = tomllib.loads(BLUEPRINT) | {"order_by": "level"}
    found = " ".join(breaches(blueprint, ATTRIBUTES, ["a-20", "a-6", "a-21", "a-7", "a-19", "a-12", "a-19", "a-22"]))
    for words in ["7 of 8", "0 for", "in b", "enemies", "together", "no b-28", "order",
                  "split", "3 passages", "1 questions"]:
        assert words in found


def test_served_sessions_meet_the_blueprint_side_by_side_and_when_the_plan_is_retired(bank, serve):
    server, blueprint = serve(), tomllib.loads(BLUEPRINT)

    def sit(number, session=None):
        session, asked = session or start(server, f"learner-{number}"), []
        while not session["done"]:
            asked.append(session["question"]["id"])
            session = answer(server, session, right=(number + len(asked)) % 3 > 0)
        return asked

    with ThreadPoolExecutor(4) as threads:
        sessions = list(threads.map(sit, range(8)))
    sessions.append(form(start(server, "mock", mode="mock")))
    assert [breaches(blueprint, ATTRIBUTES, asked) for asked in sessions] == [[]] * 9
    assert len({frozenset(asked) for asked in sessions}) > 4

    # No new exam can start without the question that every exam includes, but an open one runs to its end.
    assert start(server, "early", today=True)["mode"] == "mock"
    session = start(server, "caught")
    assert session["question"]["id"] != "b-28"
    bank.run("item", "retire", "b-28")
    refusal = server.post(f"{EXAM}/learners/late/sessions", {}, status=409)["detail"]
    assert 'include: "b-28" is in every exam (it is retired)' in refusal
    assert breaches(blueprint, ATTRIBUTES, sit(0, session)) == ["no b-28"]
    assert start(server, "late", mode="practice")["question"]
    assert bank.json("session", "start", "--learner", "new", "--today")["mode"] == "practice"

    server.process.send_signal(signal.SIGINT)  # The solver's library has a handler of its own.
    assert server.process.wait(60) == 0


def test_a_command_line_session_is_planned_across_processes(bank):
    state, asked = bank.json("session", "start", "--learner", "ada", "--length", 10), []
    assert state["warnings"] == []
    while not state["done"]:
        asked.append(state["question"]["id"])
        state = bank.json("session", "answer", state["session"], "--item", asked[-1], "--answer", "A")
    assert breaches(tomllib.loads(BLUEPRINT), ATTRIBUTES, asked) == []
    assert "in proportion" in bank.json("session", "start", "--learner", "ada", "--length", 5)["warnings"][0]


def test_an_impossible_blueprint_is_refused_with_the_fewest_rules_that_conflict(bank):
    def named(blueprint, *command):
        bank.run("import", "blueprint", "-", stdin=blueprint)
        return [line.strip() for line in bank.error(*command).splitlines() if line.startswith("  - ")]

    clash = BLUEPRINT.replace('["b-28"]', '["b-28", "a-20", "b-20"]')
    assert named(clash, "session", "start", "--learner", "ada", "--length", 4) == [
        '- include: "a-20" is in every exam', '- include: "b-20" is in every exam',
        '- enemies: at most one of ["a-20", "a-21", "b-20"]']
    assert named(BLUEPRINT.replace("min = 2, max = 3", "min = 9"), "preflight") == [
        '- constraint 1 (drag and drop): at least 9 questions where style = "drag" (the bank can supply 8)']
    assert named(BLUEPRINT.replace("count = 1", "count = 4"), "preflight")[-2:] == [
        "- [passages] count = 4 (the bank has 4)", "- [passages] min_questions = 3"]

    bank.run("import", "blueprint", "-", stdin=BLUEPRINT.replace("style =", "styl ="))
    assert 'Did you mean "style"?' in bank.error("preflight")

    bank.run("import", "blueprint", "-", stdin=BLUEPRINT.replace("min = 2, max = 3", "min = 2, max = 2"))
    bank.sql("UPDATE items SET status = 'retired' WHERE name IN ('a-0', 'a-1', 'a-2', 'b-0', 'b-1', 'b-2')")
    assert bank.json("preflight")["warnings"] == [
        "The constraints force a-3, b-3 into every exam, so the exposure cap gives way for them."]
    bank.run("item", "retire", "a-3")
    assert "(the bank can supply 1; 7 retired)" in bank.error("preflight")


@pytest.mark.parametrize("name, learners", [("science", 100), ("reading", 20)])
def test_the_real_pools_are_met_within_the_exposure_cap(ogive, shared, name, learners):
    for kind, file in [("attributes", "-attributes.csv"), ("parameters", "-parameters.csv"), ("blueprint", ".toml")]:
        ogive.run("import", kind, shared / "pools" / (name + file))
    result = ogive.run("simulate", "--learners", learners, "--max-exposure", 0.25, "--write-log", "log.csv")
    sessions = sessions_in(ogive.folder / "log.csv")
    assert [breaches(*read_pool(name), asked) for asked in sessions] == [[]] * learners
    over = {item for item, count in Counter(sum(sessions, [])).items() if count > 0.25 * learners + 1}
    assert over == ({"SC00003", "SC00004", "SC00421"} if name == "science" else set())
    assert ("force SC00421 into every exam" in result.stderr) == (name == "science")
