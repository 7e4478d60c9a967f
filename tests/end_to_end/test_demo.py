"""`ogive demo` and the bank that ships with it."""

import statistics
from collections import Counter

import pytest


def test_the_demo_ends_with_a_readiness_row_that_its_own_sql_reads(ogive):
    story = " ".join(ogive.text("demo").split())
    result = ogive.json("demo")
    assert "model-written" in story and "votes are simulated" in story and "exam --learner" in story
    assert result["query"] in story

    ogive.database = ogive.folder / result["database"]
    [(learner, _, chance, _)] = ogive.sql(result["query"])
    assert (learner, chance) == ("simulated-learner", pytest.approx(result["readiness"]["pass_probability"], abs=0.006))
    assert ogive.sql("SELECT DISTINCT source FROM votes") == [("simulated",)]


@pytest.mark.parametrize("name, flags", [("ogive.db", []), ("mine.db", ["--db", "mine.db"]), ("ogive-demo.db", [])])
def test_the_demo_never_touches_a_users_database(ogive, name, flags):
    ogive.environment["OGIVE_DB"] = name
    ogive.text("import", "questions", ogive.write("q.csv", "id,question,A,B,key\nq1,One or two?,one,two,A\n"))
    before = (ogive.folder / name).read_bytes()
    assert ogive.json("demo", *flags)["database"] != name
    assert (ogive.folder / name).read_bytes() == before


def test_the_demo_bank_is_complete_and_its_keys_have_no_tell(ogive):
    items = ogive.json("items", "--db", ogive.json("demo")["database"])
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
