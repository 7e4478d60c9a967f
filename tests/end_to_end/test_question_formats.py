"""Question pages and bank formats, imported by the real binary."""

import json
from pathlib import Path

import pytest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "banks"

# Single choice and true/false together, multi-select, with parts, and skipped.
REAL_BANKS = {
    "gift/choice.gift": (4, 0, 0, 0), "gift/multiple-answer.gift": (0, 1, 0, 0), "gift/true-false.gift": (3, 0, 0, 0),
    "gift/options.gift": (7, 2, 5, 0), "gift/mixed.gift": (5, 0, 5, 0), "gift/html-feedback.gift": (2, 0, 0, 0),
    "gift/matching.gift": (0, 0, 2, 0), "gift/numerical.gift": (0, 0, 10, 0), "gift/moodle.gift.txt": (4, 1, 3, 1),
    "aiken/moodle.aiken.txt": (2, 0, 0, 0), "moodle-xml/multichoice.xml": (1, 0, 0, 0),
    "moodle-xml/truefalse.xml": (2, 0, 0, 0), "moodle-xml/generated-multichoice.xml": (2, 0, 0, 0),
    "moodle-xml/generated-truefalse.xml": (3, 0, 0, 0), "moodle-xml/generated-numerical.xml": (0, 0, 2, 0),
    "qti12/canvas-quiz.xml": (2, 1, 5, 4), "qti21/choice.xml": (1, 0, 0, 0), "qti21/choice-multiple.xml": (0, 1, 0, 0),
    "qti21/text-entry.xml": (0, 0, 1, 0), "markdown/bash-quiz.md": (93, 0, 0, 1),
    "markdown/git-quiz.md": (166, 2, 0, 1),
}


def votes(item):
    return [option["votes"] for option in item["options"]]


@pytest.mark.parametrize("name", REAL_BANKS)
def test_a_real_bank_gives_its_counts_and_imports_again_unchanged(ogive, shared, name):
    path = shared / "formats" / "banks" / name
    skipped = ogive.json("import", "questions", path)["skipped"]
    sizes = [size for size, in ogive.sql("SELECT length(key) FROM items")]
    assert (sizes.count(1), sum(size > 1 for size in sizes), sizes.count(0), len(skipped)) == REAL_BANKS[name]
    assert ogive.json("import", "questions", path)["unchanged"] == len(sizes)


def test_the_real_pages_give_four_questions(ogive, shared):
    ogive.run("import", "questions", *sorted((shared / "pages").glob("*.txt")))
    items = ogive.json("items")
    assert [item["key"] for item in items] == [["E"], ["C"], ["D"], ["A"]]
    assert [votes(item) for item in items[2:]] == [[1, 3, 2, 25], [32, 1, 4, 2]]
    assert [item["domain"] for item in items[1:3]] == ["Scaling Prototypes into ML Models", "ML model development"]
    assert all(item["text"].endswith("?") for item in items)
    assert "TF_CONFIG" not in items[0]["text"]


def test_a_numbered_page_keeps_its_id_through_any_rewording_and_its_newer_votes_replace_the_older(ogive):
    page = (FIXTURES / "community-page.txt").read_text()
    ogive.run("import", "questions", ogive.write("old.txt", page))
    newer = page.replace("A branch office loses its link several times a day.", "Wide-area uplinks keep flapping.")
    newer = newer.replace("You want traffic to move to the second link by itself. What should you do?", "Best fix?")
    newer = newer.replace("40 responses", "41 responses").replace("(34)", "(35)")
    assert ogive.json("import", "questions", ogive.write("new.txt", newer))["updated"] == 1
    assert ogive.json("import", "questions", ogive.write("next.txt", newer.replace("#41", "#42")))["added"] == 1
    first, second = ogive.json("items")
    assert (first["id"], votes(first), second["id"]) == ("net-200-41", [2, 35, 4], "net-200-42")


def test_a_page_with_no_number_keeps_its_id_when_a_word_is_corrected(ogive):
    page = (FIXTURES / "study-page.txt").read_text()
    ogive.run("import", "questions", ogive.write("old.txt", page))
    ids = [item["id"] for item in ogive.json("items")]
    ogive.run("import", "questions", ogive.write("new.txt", page.replace("a full scan", "a complete scan")))
    assert [item["id"] for item in ogive.json("items")] == ids
    assert ogive.sql("SELECT count(DISTINCT variant_group) FROM items") == [(1,)]


@pytest.mark.parametrize("name", ["forum-paste.txt", "bank.gift", "bank.json", "moodle.xml", "qti12.xml"])
def test_a_bank_saved_by_windows_under_any_name_is_the_same_bank(ogive, name):
    added = ogive.json("import", "questions", FIXTURES / name)["added"]
    saved = ogive.write("saved.csv", (FIXTURES / name).read_text().replace("\n", "\r\n").encode("utf-16"))
    assert ogive.json("import", "questions", saved)["unchanged"] == added > 0


def test_a_json_tally_gives_votes_to_a_known_question_only(ogive):
    ogive.run("import", "questions", FIXTURES / "bank.json")
    tally = '[{"voted_answers": "AC", "vote_count": 7}, {"voted_answers": "AB", "vote_count": 2}]'
    ogive.run("import", "votes", ogive.write("votes.json", f'{{"8": {tally}}}'))
    assert votes(ogive.json("items")[1]) == [9, 2, 7]
    assert "nowhere" in ogive.error("import", "votes", ogive.write("other.json", f'{{"nowhere": {tally}}}'))


def read_one(ogive, content):
    """The stem, options and key of the one question in the content."""
    ogive.run("import", "questions", ogive.write("bank", content))
    [item] = ogive.json("items")
    return item["text"], [option["text"] for option in item["options"]], "".join(item["key"])


@pytest.mark.parametrize("fields, key", [
    ({"correct_answers": ["one", "two"], "incorrect_answers": ["six"]}, "AC"),
    ({"correct": "six", "incorrect": ["one", "two"]}, "B"),
    ({"correct_answer": "six", "distractor2": "one", "distractor1": "two"}, "B"),
    ({"options": ["one", "six", "two"], "a": "SIX"}, "B"),
    ({"options": ["one", "six", "two"], "answer": "Option B"}, "B"),
    ({"options": ["one", "six", "two"], "answer": "one; two"}, "AC"),
    ({"options": ["(a) one", "(b) six", "(c) two"], "answer": "(b)"}, "B"),
    ({"options": ["A)one", "B)six", "C)two"], "answer": "six"}, "B"),
    ({"answers": {"one": False, "six": True, "two": False}}, "B"),
    ({"answers": [{"text": "one", "weight": 0}, {"text": "six", "weight": 100}, {"text": "two"}]}, "B"),
])
def test_shapes_of_json_options_and_keys(ogive, fields, key):
    assert read_one(ogive, json.dumps([{"q": "Which?", **fields}])) == ("Which?", ["one", "six", "two"], key)


def test_json_keeps_passage_and_image_and_skips_other_kinds(ogive):
    options = {"options": ["x", "y"], "answer": ["y", "x"]}
    bank = [{"type": kind, "question": kind, **options} for kind in ["hotspot", "Matching", "survey"]]
    text, _, _ = read_one(ogive, json.dumps([*bank, {"passage": "Look.", "question": "Which?", "image": "a.png",
                                                     **options}]))
    assert text == "Look.\n\nWhich?\n\n[image: a.png]"


def blackboard_item(kind, options, right):
    labels = "".join(f'<response_label ident="{text}"><mattext>{text}</mattext></response_label>' for text in options)
    asked = "".join(f"<varequal>{text}</varequal>" for text in right)
    return (f"<item><itemmetadata><bbmd_questiontype>{kind}</bbmd_questiontype></itemmetadata><presentation>"
            f"<mattext>Well?</mattext><response_lid><render_choice>{labels}</render_choice></response_lid>"
            f"</presentation><respcondition><conditionvar><and>{asked}</and></conditionvar><setvar>1</setvar>"
            "</respcondition></item>")


def test_qti1_spells_out_either_or_and_takes_no_partial_key(ogive):
    items = (blackboard_item("Either/Or", ["yes_no.true", "yes_no.false"], ["yes_no.false"]) +
             blackboard_item("Multiple Answer", ["a1", "a2"], ["a0", "a2"]))
    assert read_one(ogive, f"<questestinterop>{items}</questestinterop>") == ("Well?", ["yes", "no"], "B")


def test_qti2_as_converters_write_it(ogive):
    item = ('<assessmentItem identifier="i"><itemBody><![CDATA[<div>Ice sinks.</div>]]><choiceInteraction>'
            '<simpleChoice identifier="true"/><simpleChoice identifier="false"/></choiceInteraction></itemBody>'
            "<responseProcessing><responseCondition><responseIf><match><variable/><baseValue>false</baseValue></match>"
            '<setOutcomeValue identifier="SCORE"><baseValue>1</baseValue></setOutcomeValue></responseIf>'
            "</responseCondition></responseProcessing></assessmentItem>")
    assert read_one(ogive, item) == ("Ice sinks.", ["true", "false"], "B")
