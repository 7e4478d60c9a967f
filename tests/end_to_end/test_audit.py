"""The audit, the owner's fixes and the bank report, on simulated logs and on real tests."""

import csv
import gzip
import json
import math
import random
import re
from html.parser import HTMLParser

import pytest

NAMES = [f"q{number}" for number in range(24)]
DAY = 86_400


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def import_questions(ogive, keys=(), text="Question {}"):
    rows = [(name, text.format(name), "one", "two", "three", "four", dict(keys).get(name, "A")) for name in NAMES]
    return ogive.json("import", "questions", ogive.write("questions.csv", table("id,question,A,B,C,D,key", rows)))


def import_log(ogive, learners=400, log_odds=None, distractors=None):
    """A is always right. `log_odds` replaces items' curves with functions of ability and the learner's number."""
    generator = random.Random(7)
    rows = []
    for learner in range(learners):
        ability = generator.gauss(0.5 * (learner % 2), 1)
        for place, name in enumerate(NAMES):
            curve = (log_odds or {}).get(name)
            z = curve(ability, learner) if curve else 1.3 * ability + (place % 5 - 2) / 2
            wrong = generator.choice((distractors or {}).get(name, "BCD"))
            rows.append((f"u{learner}", name, "A" if generator.random() < 1 / (1 + math.exp(-z)) else wrong,
                         ("north", "south")[learner % 2], 1_700_000_000 + DAY * learner))
    ogive.json("import", "responses", ogive.write("log.csv", table("learner,item,answer,group,time", rows)))


def flags(ogive, *words):
    return {(entry["item"], entry["flag"]): entry for entry in ogive.json("audit", *words)}


def stored(ogive, column, name="q3"):
    return ogive.sql(f"SELECT {column} FROM items WHERE name = ?", name)[0][0]


@pytest.fixture
def miskeyed(ogive):
    import_questions(ogive, {"q3": "B"})
    import_log(ogive)
    return ogive


def test_each_planted_fault_gets_its_flag_and_nothing_else_gets_one(ogive):
    import_questions(ogive)
    import_log(ogive, 1200, distractors={"q5": "BD"}, log_odds={
        "q0": lambda ability, learner: 0.3,
        "q1": lambda ability, learner: 1.5 + ability - ability * ability,
        "q2": lambda ability, learner: ability - learner % 2,
        "q3": lambda ability, learner: ability - 0.5 + (learner >= 600),
        "q4": lambda ability, learner: 1.5 * ability - 3})
    found = flags(ogive)
    assert found.keys() == {("q0", "low_discrimination"), ("q1", "misfit"), ("q2", "dif"), ("q3", "drift"),
                            ("q5", "dead_option")}
    assert 'harder for "south"' in found["q2", "dif"]["message"]
    assert found["q3", "drift"]["effect"] == pytest.approx(1, abs=0.35)
    assert "leaked" in found["q3", "drift"]["advice"]
    assert ogive.json("audit", "--threads", 1) == list(found.values())

    options = ogive.json("item", "show", "q5")["options"]
    assert [(option["label"], option["picks"] > 0) for option in options] == [
        ("A", True), ("B", True), ("C", False), ("D", True)]
    assert found["q5", "dead_option"]["flagged_options"] == ["C"]


def test_a_wrong_key_is_held_but_never_changed_until_the_owner_acts(miskeyed):
    top = miskeyed.json("audit")[0]
    assert (top["item"], top["flag"], top["severity"], top["suggested_key"]) == ("q3", "key_disputed", "high", ["A"])
    assert miskeyed.sql("SELECT name, key FROM items WHERE status = 'held'") == [("q3", "B")]
    assert "ogive item set-key q3 A" in miskeyed.text("audit")

    evidence = miskeyed.sql("SELECT * FROM responses")
    fixed = miskeyed.json("item", "set-key", "q3", "a")
    assert (fixed["changed"], fixed["key"], fixed["status"]) == (True, ["A"], "active")
    assert flags(miskeyed) == {}
    assert miskeyed.json("item", "show", "q3")["share_right"] > 0.5
    assert miskeyed.sql("SELECT * FROM responses") == evidence


def test_calibrating_holds_a_wrong_key_out_of_exams(miskeyed):
    assert "q3" in miskeyed.run("calibrate").stderr
    assert stored(miskeyed, "status") == "held"
    assert miskeyed.json("statistics")["calibration"] == 1
    session = miskeyed.json("session", "start", "--learner", "new", "--length", 23, "--select", "random")
    while not session["done"]:
        assert session["question"]["id"] != "q3"
        session = miskeyed.json("session", "answer", session["session"], "--item", session["question"]["id"],
                                "--answer", "A")

    miskeyed.json("item", "set-key", "q3", "A")
    assert miskeyed.json("statistics")["calibration"] is None
    assert flags(miskeyed) == {}


def test_a_dismissal_releases_the_question_for_as_long_as_it_keeps_that_key(miskeyed):
    flags(miskeyed)
    assert miskeyed.json("item", "dismiss", "q3", "key_disputed")["status"] == "active"
    miskeyed.json("calibrate")
    assert ("q3", "key_disputed") not in flags(miskeyed)
    assert flags(miskeyed, "--dismissed")["q3", "key_disputed"]["dismissed"]
    assert stored(miskeyed, "status") == "active"

    miskeyed.json("item", "set-key", "q3", "C")
    assert flags(miskeyed)["q3", "key_disputed"]["status"] == "held"
    miskeyed.json("item", "undo-key", "q3")
    miskeyed.json("item", "reopen", "q3", "key_disputed")
    assert flags(miskeyed)["q3", "key_disputed"]["status"] == "held"


def test_a_key_corrected_in_the_file_releases_the_question(miskeyed):
    flags(miskeyed)
    import_questions(miskeyed)
    assert flags(miskeyed) == {}
    assert stored(miskeyed, "status") == "active"


def test_importing_the_same_file_again_undoes_no_fix(ogive):
    import_questions(ogive)
    ogive.json("item", "set-key", "q3", "B")
    ogive.json("item", "set-key", "q3", "C")
    ogive.json("item", "retire", "q4")
    ogive.json("item", "variants", "q5", "q6")
    before = ogive.sql("SELECT * FROM items")
    assert import_questions(ogive)["updated"] == 0
    assert ogive.sql("SELECT * FROM items") == before

    import_questions(ogive, text="Reworded question {}")
    assert stored(ogive, "key") == "C"
    import_questions(ogive, {"q3": "D"})
    assert stored(ogive, "key") == "D"
    assert ogive.json("item", "undo-key", "q3")["key"] == ["C"]


def test_every_fix_is_safe_to_repeat(ogive):
    import_questions(ogive)
    ogive.json("item", "set-key", "q3", "B")
    for words in [("set-key", "q3", "CD"), ("undo-key", "q3"), ("retire", "q3"), ("restore", "q3"),
                  ("variants", "q3", "q4"), ("separate", "q3"), ("dismiss", "q3", "dif"), ("reopen", "q3", "dif")]:
        assert ogive.json("item", *words)["changed"]
        before = ogive.dump()
        assert not ogive.json("item", *words)["changed"]
        assert ogive.dump() == before
    assert stored(ogive, "key") == "B"
    assert ogive.sql("SELECT old_key, new_key, undone_at IS NULL FROM key_changes") == [("A", "B", 1), ("B", "CD", 0)]


def test_marking_variants_joins_their_groups(ogive):
    import_questions(ogive)
    for words in [("variants", "q0", "q9"), ("separate", "q0"), ("variants", "q0", "q1"), ("variants", "q2", "q3"),
                  ("variants", "q1", "q2")]:
        ogive.json("item", *words)
    groups = ogive.sql("SELECT group_concat(name) FROM items WHERE variant_group <> '' GROUP BY variant_group")
    assert sorted(groups) == [("q0,q1,q2,q3",), ("q9",)]


def test_a_bad_fix_says_why_and_stores_nothing(ogive):
    import_questions(ogive)
    assert "from A to D" in ogive.error("item", "set-key", "q3", "E")
    assert "no question" in ogive.error("item", "retire", "q99")
    assert "never been changed" in ogive.error("item", "undo-key", "q3")
    assert 'Did you mean "drift"' in ogive.error("item", "dismiss", "q3", "drfit")
    assert "itself" in ogive.error("item", "variants", "q3", "q3")
    assert "unknown learner" in ogive.error("item", "report", "q3", "--learner", "nobody")


def test_learners_reports_join_the_list_and_a_new_one_reopens_it(ogive):
    import_questions(ogive)
    import_log(ogive, 3)
    report = ("item", "report", "q7", "--comment", "B is right too", "--learner")
    assert [ogive.json(*report, "u0")["changed"] for _ in range(2)] == [True, False]
    assert "B is right too" in flags(ogive)["q7", "reported"]["message"]
    ogive.json("item", "dismiss", "q7", "reported")
    ogive.json(*report, "u0")
    assert flags(ogive) == {}
    ogive.json(*report, "u1")
    assert len(flags(ogive)["q7", "reported"]["reports"]) == 2
    ogive.json("item", "set-key", "q7", "B")
    assert flags(ogive) == {}


def test_with_votes_alone_it_ranks_disputes_and_says_what_needs_logs(ogive):
    import_questions(ogive)
    votes = [("q1", "B", 3), ("q2", "A", 5), ("q2", "C", 40), ("q3", "A", 30), ("q3", "D", 9)]
    ogive.json("import", "votes", ogive.write("votes.csv", table("item,answer,votes", votes)))
    result = ogive.run("audit", "--json")
    disputes = [entry for entry in json.loads(result.stdout) if entry["flag"] == "key_disputed"]
    assert [(entry["item"], entry["severity"], entry["suggested_key"]) for entry in disputes] == [
        ("q2", "high", ["C"]), ("q1", "low", ["B"])]
    assert "weak" in disputes[1]["message"]
    assert "need response logs" in result.stderr
    assert "need response logs" in " ".join(ogive.text("audit").split())
    assert stored(ogive, "status", "q2") == "active"
    ogive.json("item", "retire", "q2")
    assert ("q2", "key_disputed") not in flags(ogive)


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_the_bank_report_is_one_file_with_the_fix_list_first_and_text_as_text(ogive):
    import_questions(ogive, {"q3": "B"}, text="<script>alert(1)</script><img src=x> {}")
    ogive.json("report", "bank", "-o", "bank.html")
    assert "need response logs" in (ogive.folder / "bank.html").read_text()

    import_log(ogive)
    ogive.json("item", "report", "q1", "--learner", "u0", "--comment", "</p><img src=y>")
    before = ogive.dump()
    page = (ogive.folder / ogive.json("report", "bank", "-o", "bank.html")["path"]).read_text()
    assert ogive.dump() == before
    assert re.findall("<h2>(.*?)</h2>", page) == [
        "Fix list", "All questions", "Questions against learners", "Information and gaps", "Exposure"]
    tags = Tags(page).found
    assert [tag for tag, _ in tags].count("script") == 1
    assert [attributes for _, attributes in tags if "src" in attributes] == []
    curves = [attributes["data-curve"].split() for _, attributes in tags if "data-curve" in attributes]
    assert len(curves) == 4 * len(NAMES)
    assert int(curves[0][0]) < int(curves[0][-1])


def test_sat12_has_one_wrong_key(ogive, shared):
    ogive.json("import", "questions", shared / "real/sat12-questions.csv")
    ogive.json("import", "responses", shared / "real/sat12-answers.csv")
    ogive.json("calibrate")
    found = flags(ogive)
    assert [name for name, flag in found if flag in ("key_disputed", "duplicate")] == ["Item.32"]
    assert found["Item.32", "key_disputed"]["suggested_key"] == ["C"]
    ogive.json("item", "set-key", "Item.32", "C")
    ogive.json("calibrate")
    assert "key_disputed" not in [flag for _, flag in flags(ogive)]


def test_swapped_keys_of_the_licensure_exam_are_found(ogive, shared):
    with gzip.open(shared / "logs/credential.csv.gz", "rt") as file:
        log = file.read()
    keys = {row[1]: row[3] for row in csv.reader(log.splitlines()) if row[2] == "1"}
    generator = random.Random(1)
    wrong = {name: generator.choice("ABCD".replace(keys[name], "")) for name in generator.sample(sorted(keys), 10)}
    rows = [(name, name, 1, 2, 3, 4, key) for name, key in (keys | wrong).items()]
    ogive.json("import", "questions", ogive.write("questions.csv", table("id,question,A,B,C,D,key", rows)))
    ogive.json("import", "responses", ogive.write("log.csv", log))
    disputed = {name: entry["suggested_key"] for (name, flag), entry in flags(ogive).items() if flag == "key_disputed"}
    assert sum(disputed.get(name) == [keys[name]] for name in wrong) >= 9
    assert len(disputed.keys() - wrong.keys()) <= 3


def test_ecpe_statistics_agree_with_mirt(ogive, shared):
    ogive.json("import", "responses", shared / "real/ecpe.csv")
    mirt = json.loads((shared / "reference/mirt-ecpe.json").read_text())
    rows = [(item["item"], item["a"], item["b"]) for item in mirt["2pl"]["items"]]
    ogive.json("import", "parameters", ogive.write("parameters.csv", table("item,a,b", rows)))
    ours = ogive.json("statistics")
    assert ours["alpha"] == pytest.approx(mirt["classical"]["alpha"], abs=1e-5)
    assert ours["marginal_reliability"] == pytest.approx(mirt["marginal_reliability_2pl"], abs=1e-4)
    for item, classical, fit in zip(ours["items"], mirt["classical"]["items"], mirt["s_x2_2pl"], strict=True):
        assert item["share_right"] == pytest.approx(classical["p"], abs=1e-5)
        assert item["rest_correlation"] == pytest.approx(classical["rest_correlation"], abs=1e-5)
        assert item["s_x2"]["chi_square"] == pytest.approx(fit["s_x2"], abs=0.01)
        assert item["s_x2"]["df"] == fit["df"]


def test_the_cut_off_options_of_a_saved_page_are_found(ogive, shared):
    ogive.json("import", "questions", shared / "pages/votes-284.txt")
    assert [(entry["flag"], entry["flagged_options"]) for entry in ogive.json("audit")] == [
        ("cut_off_option", ["A", "D"])]
