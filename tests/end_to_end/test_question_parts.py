"""Numbers, short texts, orderings, matchings and blanks, imported and exported by the real binary."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "banks"


def describe_part(ogive, item, place, prompt):
    """Such as "France: +Paris / Rome" for a pick, or "3.14±0.01 / 3=2" with a tolerance and a score."""
    answers = ogive.sql("SELECT answer, tolerance, score FROM accepted_answers WHERE item_id = ? AND part = ? "
                        "ORDER BY position", item, place)
    choices = ogive.sql("SELECT label, text FROM part_choices WHERE item_id = ? AND part = ? ORDER BY 1", item, place)
    scores = {answer: score for answer, _, score in answers}
    entries = ["+" * scores.get(label, 0) + text for label, text in choices] or [
        answer + (f"±{margin:g}" if margin else "") + (f"={score}" if score > 1 else "")
        for answer, margin, score in answers]
    return (prompt and prompt + ": ") + " / ".join(entries)


def stored(ogive):
    """Each question's kind, stem and parts."""
    return [(kind, text, *(describe_part(ogive, item, *part) for part in
                           ogive.sql("SELECT position, prompt FROM parts WHERE item_id = ? ORDER BY 1", item)))
            for item, kind, text in ogive.sql("SELECT id, kind, text FROM items ORDER BY id")]


def load(ogive, content, name="bank"):
    if not isinstance(content, Path):
        content = ogive.write(name, content if isinstance(content, str) else json.dumps(content, indent=1))
    return ogive.json("import", "questions", content)


def counts(reply):
    return reply["added"], reply["updated"], reply["unchanged"]


def column(ogive, name):
    return [value for value, in ogive.sql(f"SELECT {name} FROM items ORDER BY id")]


def exported(ogive, name="out.json"):
    ogive.run("export", "questions", "--output", name)
    return (ogive.folder / name).read_text()


PI = ("number", "What is pi?", "3.14±0.01")
CITY = ("text", "Name the capital of France.", "Paris / Lutetia")
PAIRS = ("matching", "Match the pairs.", "France: +Paris / Rome / Oslo", "Italy: Paris / +Rome / Oslo")
TWO_PAIRS = ("matching", "Match the pairs.", "France: +Paris / Rome", "Italy: Paris / +Rome")
STEPS = ("ordering", "Put them in order.", "+dig / sow / reap", "dig / +sow / reap", "dig / sow / +reap")
TWO_STEPS = ("ordering", "Put them in order.", "+dig / sow", "dig / +sow")
CLAIMS = ("blanks", "Which hold?", "Ice floats: +Yes / No", "Iron floats: Yes / +No")
ROSES = ("blanks", "Roses are [[1]] and violets are [[2]].", "red", "blue")

BANKS = {
    "parts.json": [
        PI, CITY,
        ("ordering", "Put them in order.", "+first / second / third", "first / +second / third",
         "first / second / +third"),
        PAIRS, ("blanks", "Which hold?", "The sky is blue: +Yes / No", "Fish fly: Yes / +No"),
        ("blanks", "[[1]] is the capital of [[2]], and has [[3]] islands.", "Paris", "+France / Spain", "2"),
        ("text", "Which is the **nearest** star?", "*Sun=2 / a*b | {c} ~ #d"),
        ("matching", "Match the powers.", "square: +$x^2$ / x & y < z", "cube: $x^2$ / +x & y < z"),
        ("choice", "Which are rivers?")],
    "parts.gift": [
        ("text", "The capital of France is _____ today.", "Paris=2 / Lutetia"), PI,
        ("number", "Give a number from 1 to 5.", "3±2"), ("number", "When was it?", "1822=2 / 1822±2"), PAIRS,
        ("blanks", ROSES[1], "red / pink", "green / +blue"), ("text", "Name a star.", "*sun* / a*b")],
    "parts.moodle.xml": [
        ("text", CITY[1], "Paris*=3 / Lutetia"), ("number", "How high is it?\n\nUnit: m", "330±0.5"),
        (*PAIRS[:2], "![](data:image/gif;base64,R0lGODlh): +Paris / Rome / Oslo", PAIRS[3]),
        ("blanks", "**Fill** [[1]]: it is [[2]] at [[3]]&#40;or so).", "R&D=2 / a}b", "wrong / +right", "1.5±0.1"),
        ("blanks", "The [[1]] [[2]].", "dog / +cat", "+purrs / barks"), ("blanks", "Ice is [[1]].", "+cold / hot"),
        TWO_STEPS, ("blanks", "Which hold?", "Ice floats: +True / False", "Iron floats: True / +False")],
    "parts.blackboard.tsv": [
        PI, CITY, ("blanks", "[[1]] is in [[2]].", "Paris / Lutetia", "France"), TWO_PAIRS, STEPS,
        ("blanks", "The [[1]] [[2]].", "purrs / dog / +cat", "+purrs / dog / cat")],
    "parts.respondus.txt": [
        ("choice", "Is ice cold?"), CITY, ("text", "Name the capital of Italy.", "Rome"), TWO_PAIRS, TWO_STEPS,
        ("blanks", "A [[1]] by any other [[2]].", "rose / flower", "name"),
        ("blanks", "The [[1]] [[2]].", "+cat / purrs", "cat / +purrs"), PI, ("text", "Name a sea.", "Baltic / Red"),
        ("number", "How many legs has a spider?", "8")],
    "parts.csv": [PI, CITY, ("text", "What is the opposite of left?", "right"), ROSES, STEPS, PAIRS, CLAIMS,
                  ("choice", "Ice is ___.")],
}


@pytest.mark.parametrize("name", BANKS)
def test_a_bank_gives_its_parts_and_imports_again_unchanged(ogive, name):
    reply = load(ogive, FIXTURES / name)
    assert stored(ogive) == BANKS[name]
    assert (reply["skipped"], reply["warnings"]) == ([], [])
    assert counts(load(ogive, FIXTURES / name)) == (0, 0, len(BANKS[name]))


@pytest.mark.parametrize("out", ["out.json", "out.csv", "out.xml"])
@pytest.mark.parametrize("name", ["parts.json", "parts.gift", "parts.moodle.xml"])
def test_an_export_gives_back_every_field(ogive, name, out):
    load(ogive, FIXTURES / name)
    ogive.sql("UPDATE accepted_answers SET by_owner = 1 WHERE answer = 'Lutetia'")
    whole = exported(ogive)
    exported(ogive, out)
    assert counts(load(ogive, ogive.folder / out)) == (0, 0, len(BANKS[name]))
    ogive.database.unlink()
    assert load(ogive, ogive.folder / out)["warnings"] == []
    assert exported(ogive) == whole


def test_what_moodle_reads_of_an_export_is_the_same_questions(ogive):
    load(ogive, FIXTURES / "parts.json")
    quiz = ElementTree.fromstring(exported(ogive, "out.xml"))
    assert [question.get("type") for question in quiz] == [
        "numerical", "shortanswer", "ordering", "matching", "cloze", "cloze", "shortanswer", "cloze", "multichoice"]
    for question in quiz:
        question.remove(question.find("ogive"))
    ogive.database.unlink()
    load(ogive, ElementTree.tostring(quiz, encoding="unicode"))
    expected = list(BANKS["parts.json"])
    expected[4] = ("blanks", "Which hold?\n\nThe sky is blue [[1]]\nFish fly [[2]]", "+Yes / No", "Yes / +No")
    expected[7] = ("blanks", "Match the powers.\n\nsquare [[1]]\ncube [[2]]", "+$x^2$ / x & y < z",
                   "$x^2$ / +x & y < z")
    assert stored(ogive) == expected


def test_an_edit_of_what_moodle_reads_counts(ogive):
    load(ogive, FIXTURES / "parts.json")
    edited = exported(ogive, "out.xml").replace("<text>Lutetia</text>", "<text>Paname</text>")
    assert counts(load(ogive, edited)) == (0, 1, 8)
    assert stored(ogive)[1][2] == "Paris / Paname"


def test_part_marks_keep_a_point_a_part_and_feedback_is_kept(ogive):
    load(ogive, FIXTURES / "parts.gift")
    assert column(ogive, "points") == [1, None, None, 1, None, None, None]
    assert column(ogive, "explanation")[0] == "Paris: Yes.\n\nLutetia: Once.\n\nAny other answer: No."
    assert column(ogive, "explanation")[3] == "1822 ± 2: Close, since 1820 = 1822 - 2.\n\nAny other answer: Far off."
    assert ogive.sql("SELECT answer FROM accepted_answers WHERE wildcard") == [("*sun*",)]


@pytest.mark.parametrize("gift, warning", [
    ("Name it. {=a =%46.5%b}", "rounded"),
    ("Name it. {=%0%Paris Texas =Paris*}", "gives less"),
    ("Why? {=because the sun heats the land faster than the sea}", "word for word"),
    ("Name it. Answer\\: Paris {=Paris}", "gives away its key"),
])
def test_what_changes_on_the_way_in_is_named(ogive, gift, warning):
    [said] = load(ogive, gift)["warnings"]
    assert warning in json.dumps(said)


@pytest.mark.parametrize("fields, expected", [
    ({"type": "Numerical", "correct_answer": "3,14", "margin": "0,01"}, PI),
    ({"type": "numeric", "answer": {"min": 3.13, "max": 3.15}}, PI),
    ({"answer": 3.14, "tolerance": 0.01}, PI),
    ({"type": "short_answer", "answer": "Paris", "acceptedAnswers": ["Paris", "Lutetia"]}, CITY),
    ({"type": "short-answer", "answers": [{"text": "Paris", "weight": 100}, {"text": "Lutetia"}]}, CITY),
    ({"type": "fill_in_the_blank", "answers": ["Paris", "Lutetia"]}, CITY),
    ({"type": "order", "items": ["sow", "dig", "reap"], "correct_order": [1, 0, 2]}, STEPS),
    ({"type": "sequence", "options": ["A. sow", "B. dig", "C. reap"], "answer": "B, A, C"}, STEPS),
    ({"type": "ordering", "items": [{"id": "s", "text": "sow"}, {"id": "d", "text": "dig"}], "answer": ["d", "s"]},
     TWO_STEPS),
    ({"pairs": {"France": "Paris", "Italy": "Rome"}}, TWO_PAIRS),
    ({"type": "match", "items": [{"term": "France", "definition": "Paris"}, {"left": "Italy", "right": "Rome"}]},
     TWO_PAIRS),
    ({"type": "matching", "left": ["France", "Italy"], "right": ["Oslo", "Rome", "Paris"],
      "answer": {"France": "Paris", "Italy": "Rome"}}, PAIRS),
    ({"statements": [{"text": "Ice floats", "correct": True}, {"statement": "Iron floats", "answer": "No"}]}, CLAIMS),
    ({"type": "cloze", "question": "Roses are ____ and violets are ____.", "answers": ["red", "blue"]}, ROSES),
    ({"question": "Roses are {a} and violets are {b}.", "blanks": {"b": "blue", "a": ["red"]}}, ROSES),
    ({"type": "text", "options": ["hot", "cold"], "answer": "B"}, ("choice", "Is it?")),
])
def test_shapes_of_json_parts(ogive, fields, expected):
    assert load(ogive, [{"question": expected[1], **fields}])["warnings"] == []
    assert stored(ogive) == [expected]


@pytest.mark.parametrize("fields, cause", [
    ({"type": "number", "answer": "12 cm"}, "where a number without a unit must stand"),
    ({"type": "number", "answer": "1,500"}, "may be 1500 or 1.5"),
    ({"type": "number", "answer": 1, "tolerance": -1}, "must be 0 or more"),
    ({"type": "text", "answer": [{"answer": "a", "score": 101}]}, "past the limit of 100"),
    ({"question": "[[1]] and [[3]]", "blanks": ["a", "b"]}, "has the gap [[3]]"),
    ({"question": "Only [[1]]", "blanks": ["a", "b"]}, "has no gap [[2]]"),
    ({"question": "[[1]]", "blanks": [{"choices": ["x", "y"], "answer": "z"}]}, "none of its choices"),
])
def test_a_flawed_question_stops_the_import_at_its_line(ogive, fields, cause):
    lines = [{"question": "Sound?", "type": "text", "answer": "yes indeed"}, {"question": "Which?", **fields}]
    message = ogive.error("import", "questions", ogive.write("bank.jsonl", "\n".join(map(json.dumps, lines))))
    assert "bank.jsonl, line 2" in message and cause in message


@pytest.mark.parametrize("fields, cause", [
    ({"type": "text"}, "no accepted answer"),
    ({"type": "text", "answer": "x" * 501}, "limit of 500 bytes"),
    ({"order": [str(number) for number in range(27)]}, "limit of 26 parts"),
    ({"order": ["the", "cat", "the"]}, "twice"),
    ({"pairs": [["a", "x"], ["b", "x"]]}, "only one choice"),
    ({"type": "matching", "left": ["a", "b"], "right": ["x", "y"], "answer": {"0": 1, "1": 0}}, "neither the text"),
])
def test_a_question_that_cannot_be_asked_is_skipped(ogive, fields, cause):
    [skipped] = load(ogive, [{"question": "Which?", **fields}])["skipped"]
    assert cause in skipped["reason"] and stored(ogive) == []


@pytest.mark.parametrize("content, cause", [
    (r"::half::What is \frac{1}{2}? {=half ~third}", "brace in its text"),
    ("Name a sea. {=Baltic}\nName a river. {=Nile}", "Put a blank line between them"),
    ("Tick {1:MULTIRESPONSE:=a~=b~c}.", "several choices must be ticked"),
])
def test_gift_that_only_looks_like_blanks_is_skipped(ogive, content, cause):
    [skipped] = load(ogive, content)["skipped"]
    assert cause in skipped["reason"] and stored(ogive) == []


def test_the_type_of_a_question_that_was_missed_is_not_given_to_the_one_above(ogive):
    load(ogive, "1. Is ice cold?\n*a) Yes\nb) No\n\nType: F\nName a sea\na. Baltic\n")
    assert stored(ogive)[0] == ("choice", "Is ice cold?")


def test_blackboard_rows_may_all_be_quoted(ogive):
    load(ogive, '"NUM"\t"What is pi?"\t"3.14"\t"0.01"\n')
    assert stored(ogive) == [PI]


def qti2(declarations, body, processing=""):
    return (f'<assessmentItem identifier="q">{declarations}<itemBody>{body}</itemBody>'
            f'<responseProcessing>{processing}</responseProcessing></assessmentItem>')


def declared(name, *values, base="identifier", mapping=""):
    return (f'<responseDeclaration identifier="{name}" baseType="{base}"><correctResponse>'
            + "".join(f"<value>{value}</value>" for value in values)
            + f"</correctResponse><mapping>{mapping}</mapping></responseDeclaration>")


def choices(tag, *texts):
    return "".join(f'<{tag} identifier="{text.upper()}">{text}</{tag}>' for text in texts)


def interaction(kind, inside="", name="R"):
    return f'<{kind}Interaction responseIdentifier="{name}">{inside}</{kind}Interaction>'


def qti1(kind, stem, responses, rules):
    return (f"<questestinterop><item ident='q'><itemmetadata><bbmd_questiontype>{kind}</bbmd_questiontype>"
            f"</itemmetadata><presentation><material><mattext>{stem}</mattext></material>{responses}</presentation>"
            "<resprocessing>" + "".join(f"<respcondition><conditionvar>{rule}</conditionvar><setvar>1</setvar>"
                                        "</respcondition>" for rule in rules)
            + "</resprocessing></item></questestinterop>")


def material(text):
    return f"<material><mattext>{text}</mattext></material>"


def listed(name, *texts, lead="", cardinality="Single"):
    labels = "".join(f"<response_label ident='{text.upper()}'>{material(text)}</response_label>" for text in texts)
    return (f"<response_lid ident='{name}' rcardinality='{cardinality}'>{lead and material(lead)}"
            f"<render_choice>{labels}</render_choice></response_lid>")


def equal(name, *values):
    return "".join(f"<varequal respident='{name}'>{value}</varequal>" for value in values)


def field(name):
    return f"<response_str ident='{name}'><render_fib/></response_str>"


ASSOCIABLE = "simpleAssociableChoice"
QTI_ITEMS = {
    "number": (qti2(declared("R", 3.14, base="float"), f"<p>What is pi? {interaction('textEntry')}</p>",
                    '<equal toleranceMode="absolute" tolerance="0.01"><variable identifier="R"/>'
                    '<correct identifier="R"/></equal>'), PI, None),
    "blanks": (qti2(declared("R", "red", base="string") + declared("S", "BLUE"),
                    f"<p>Roses are {interaction('textEntry')} and violets are "
                    f"{interaction('inlineChoice', choices('inlineChoice', 'green', 'blue'), 'S')}.</p>"),
               (*ROSES[:3], "green / +blue"), None),
    "order": (qti2(declared("R", "DIG", "SOW", "REAP"), interaction(
        "order", "<prompt>Put them in order.</prompt>" + choices("simpleChoice", "sow", "reap", "dig"))), STEPS, 0),
    "match": (qti2(declared("R", mapping='<mapEntry mapKey="PARIS FRANCE" mappedValue="1"/>'
                                         '<mapEntry mapKey="ROME ITALY" mappedValue="1"/>'),
                   interaction("match", "<prompt>Match the pairs.</prompt>" + "".join(
                       f"<simpleMatchSet>{choices(ASSOCIABLE, *side)}</simpleMatchSet>"
                       for side in [("Paris", "Rome", "Oslo"), ("France", "Italy")]))), PAIRS, None),
    "associate": (qti2(declared("R", "FRANCE PARIS", "ITALY ROME"), "<p>Match the pairs.</p>" + interaction(
        "associate", choices(ASSOCIABLE, "France", "Paris", "Italy", "Rome"))), TWO_PAIRS, 0),
    "gap match": (qti2(declared("R", "RED G1", "BLUE G2"), interaction(
        "gapMatch", choices("gapText", "blue", "red")
        + '<p>Roses are <gap identifier="G1"/> and violets are <gap identifier="G2"/>.</p>')),
        (*ROSES[:2], "blue / +red", "+blue / red"), 0),
    "1.2 text": (qti1("Fill in the Blank", CITY[1], field("r"), [equal("r", "Paris", "Lutetia")]), CITY, None),
    "1.2 number": (qti1("Numeric", PI[1], field("r"), [
        equal("r", 3.14) + "<vargte respident='r'>3.13</vargte><varlte respident='r'>3.15</varlte>"]), PI, None),
    "1.2 named gaps": (qti1("Fill in the Blank Plus", "Roses are [x] and violets are [y].", field("y") + field("x"),
                            [equal("x", "red") + equal("y", "blue")]), ROSES, 0),
    "1.2 gaps in line": (qti1("", "Roses are", field("x") + material("and violets are") + field("y"),
                              [equal("x", "red"), equal("y", "blue")]), ("blanks", ROSES[1][:-1], *ROSES[2:]), None),
    "1.2 matching": (qti1("matching_question", PAIRS[1], listed("f", "Paris", "Rome", lead="France")
                          + listed("i", "Paris", "Rome", lead="Italy"), [equal("f", "PARIS"), equal("i", "ROME")]),
                     TWO_PAIRS, None),
    "1.2 Blackboard's matching": (qti1(
        "Matching", PAIRS[1], "<flow class='RESPONSE_BLOCK'>"
        + "".join(f"<flow>{material(left)}{listed(left, 'a', 'b')}</flow>" for left in ["France", "Italy"])
        + f"</flow><flow class='RIGHT_MATCH_BLOCK'><flow>{material('Paris')}</flow><flow>{material('Rome')}</flow>"
        "</flow>", [equal("France", "A"), equal("Italy", "B")]), TWO_PAIRS, None),
    "1.2 ordering": (qti1("Ordering", STEPS[1], listed("r", "sow", "dig", cardinality="Ordered"),
                          [equal("r", "DIG", "SOW")]), TWO_STEPS, 0),
}


@pytest.mark.parametrize("name", QTI_ITEMS)
def test_qti_gives_its_parts_and_its_marking(ogive, name):
    xml, expected, part_marks = QTI_ITEMS[name]
    reply = load(ogive, xml)
    assert (stored(ogive), column(ogive, "part_marks"), reply["warnings"]) == ([expected], [part_marks], [])


def test_the_real_canvas_quiz_gives_its_parts(ogive, shared):
    load(ogive, shared / "formats" / "banks" / "qti12" / "canvas-quiz.xml")
    text, blanks, dropdowns, matching, number = (item[2:] for item in stored(ogive) if item[0] != "choice")
    assert (text, blanks, number) == (("Answer 1 / Answer 2",), ("red", "blue"), ("10.0 / 15±5 / 0.1±5e-11",))
    assert dropdowns[1] == "red / purple / yellow / green / +blue"
    assert matching[1].startswith("Horse: Building / +Animal")


def test_questions_that_share_a_stem_but_not_their_parts_are_different(ogive):
    load(ogive, "Match the pairs. {=France -> Paris =Italy -> Rome}")
    for other in ["{=France -> euro =Italy -> lira}", "{=dog -> Paris =cat -> Rome}", "{~Paris =Rome}"]:
        assert counts(load(ogive, f"Match the pairs. {other}")) == (1, 0, 0)
    twins = ["Name one. {=cat}", "Name one. {=dog}", "Match. {=a -> x =b -> y}", "Match. {=a -> y =b -> x}"]
    assert counts(load(ogive, "\n\n".join(twins))) == (4, 0, 0)
    assert counts(load(ogive, "\n\n".join(reversed(twins)))) == (0, 0, 4)


def test_a_revised_question_keeps_the_answers_that_the_owner_accepted(ogive):
    load(ogive, "Name the capital of France. {=Paris =Paname}\n\nMatch. {=a -> x =b -> y =c -> z}")
    ogive.sql("UPDATE accepted_answers SET by_owner = 1 WHERE answer = 'Paname'")
    assert counts(load(ogive, "Name the capital of France. {=Paris}")) == (0, 0, 1)
    reply = load(ogive, "Name the capital of France. {=Paris =%50%Lutetia}\n\nMatch. {=a -> x =b -> y =c -> w}")
    assert counts(reply) == (0, 2, 0)
    assert stored(ogive)[0][2] == "Paris=2 / Lutetia / Paname=2"
    assert "no longer accepts" in json.dumps(reply["warnings"])


def test_a_new_key_is_not_said_to_replace_an_accepted_answer_that_stays(ogive):
    load(ogive, "::capital:: Name the capital of France. {=Pariss}")
    ogive.run("item", "accept", "capital", "Paname")
    reply = load(ogive, "::capital:: Name the capital of France. {=Paris}")
    assert stored(ogive)[0][2] == "Paris / Paname"
    assert ["no longer accepts" in warning["reason"] for warning in reply["warnings"]] == [True]


def test_a_table_of_two_columns_may_hold_the_options_in_the_questions_cell(ogive):
    load(ogive, 'question,key\n"Which is a river?\nA. Gobi\nB. Nile",B\n', "bank.csv")
    assert ogive.sql("SELECT text, key FROM items") == [("Which is a river?", "B")]
    assert ogive.sql("SELECT text FROM options ORDER BY label") == [("Gobi",), ("Nile",)]


@pytest.mark.parametrize("name", ["unit", "answer_unit"])
def test_json_may_name_a_unit_as_a_table_does(ogive, name):
    load(ogive, [{"type": "number", "question": "How long?", "answer": 3, name: "m"}])
    assert ogive.sql("SELECT text FROM items") == [("How long?\n\nUnit: m",)]


def test_a_bare_item_gains_parts_and_a_table_of_domains_leaves_them(ogive):
    load(ogive, "id,type,question,A,B,key,bare_max_score\npi,bare,,,,,\nessay,bare,,,,,4\n", "bare.csv")
    ogive.run("import", "votes", ogive.write("votes.csv", "item,answer,votes\npi,A,3\n"))
    reply = load(ogive, [{"id": "pi", "type": "number", "question": PI[1], "answer": "3.14 ± 0.01", "points": 2}])
    assert counts(reply) == (0, 1, 0) and "votes were left out" in json.dumps(reply["warnings"])
    assert counts(load(ogive, "id,domain\npi,Maths\nessay,Maths\n", "domains.csv")) == (0, 2, 0)
    assert (stored(ogive)[0], column(ogive, "points"), column(ogive, "bare_max_score")) == (PI, [2, None], [1, 4])
    assert json.loads(exported(ogive))[1]["bare_max_score"] == 4
    [skipped] = ogive.json("import", "votes", "votes.csv")["skipped"]
    assert "no options to vote for" in skipped["reason"] and ogive.sql("SELECT * FROM votes") == []


def test_a_choice_with_an_id_may_become_a_number_and_back(ogive):
    choice = [{"id": "pi", "question": PI[1], "options": ["3.14", "2.72"], "key": "A", "votes": "A: 3, B: 1"}]
    load(ogive, choice)
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,answer\nann,pi,A\nbob,pi,B\n"))
    assert counts(load(ogive, [{"id": "pi", "question": PI[1], "answer": 3.14, "tolerance": 0.01}])) == (0, 1, 0)
    assert stored(ogive) == [PI] and ogive.sql("SELECT * FROM options") == []
    assert ogive.sql("SELECT answer, correct FROM response_log ORDER BY learner") == [(None, 1), (None, 0)]
    assert counts(load(ogive, choice)) == (0, 1, 0)
    assert (stored(ogive), column(ogive, "key")) == ([("choice", PI[1])], ["A"])


def test_the_points_of_a_plain_quiz_do_not_weigh_its_questions(ogive):
    load(ogive, [{"question": "Which?", "options": ["x", "y"], "answer": "A", "points": 1000}])
    assert column(ogive, "points") == [None]
