"""Passages are read from each format that has them, stored once, and recognised again. The texts are model-written."""

import json
import zipfile

LAMP = "Odile kept the lighthouse for nineteen years. She left when a machine took over the lamp."
BELL = "Every noon Ann climbed the tower and rang its bell, until a storm cracked the bronze in two."


def load(ogive, files):
    result = ogive.json("import", "questions", *(ogive.write(*file) for file in files.items()))
    return (result["added"], result["updated"], result["unchanged"]), [one["reason"] for one in result["warnings"]]


def stored(ogive):
    return ogive.sql("SELECT items.text, passages.text FROM items LEFT JOIN passages "
                     "ON passages.name = passage AND passages.exam_id = items.exam_id ORDER BY items.id")


def record(stem, **more):
    return {"question": stem, "options": ["yes", "no"], "answer": "A", **more}


def asked(number, stem):
    return f"{number}. {stem}\nA. yes\nB. no\nAnswer: A\n\n"


def qti1(name, text, fields, answers=True):
    metadata = "".join(f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{value}</fieldentry>"
                       "</qtimetadatafield>" for label, value in fields.items())
    choice = "".join(f'<response_label ident="{word}"><mattext>{word}</mattext></response_label>' for word in "yn")
    return (f'<item ident="{name}"><itemmetadata><qtimetadata>{metadata}</qtimetadata></itemmetadata><presentation>'
            f"<mattext>{text}</mattext>"
            + f"<response_lid><render_choice>{choice}</render_choice></response_lid>" * answers
            + "</presentation><respcondition><conditionvar><varequal>y</varequal></conditionvar><setvar>1</setvar>"
            "</respcondition></item>")


def qti2(stem, head="", body=""):
    return (f'<assessmentItem identifier="{stem[:-1].replace(" ", "")}"><responseDeclaration identifier="R">'
            f"<correctResponse><value>y</value></correctResponse></responseDeclaration>{head}<itemBody>{body}"
            f'<choiceInteraction responseIdentifier="R"><prompt>{stem}</prompt><simpleChoice identifier="y">yes'
            '</simpleChoice><simpleChoice identifier="n">no</simpleChoice></choiceInteraction>'
            '</itemBody></assessmentItem>')


def test_each_layout_puts_two_questions_on_the_passage_and_leaves_the_third_alone(ogive):
    def moodle(kind, text):
        return (f'<question type="{kind}"><questiontext><text>{text}</text></questiontext><answer fraction="100">'
                '<text>yes</text></answer><answer fraction="0"><text>no</text></answer></question>')

    def package(head="", body="", section=""):
        return lambda a, b, c: {
            "0.xml": f'<assessmentTest><assessmentSection>{section}<assessmentItemRef href="a.xml"/>'
                     '<assessmentItemRef href="b.xml"/></assessmentSection></assessmentTest>',
            "a.xml": qti2(a, head, body), "b.xml": qti2(b, head, body), "c.xml": qti2(c),
            "p.xml": f"<assessmentStimulus><stimulusBody><p>{LAMP}</p></stimulusBody></assessmentStimulus>"}

    counted = f"Read this for the next two questions. {LAMP}"
    named = f"A passage: {LAMP}"
    parent = {"parent_stimulus_item_ident": "s"}
    layouts = [
        ("csv", LAMP, lambda a, b, c: f"scenario,question,A,B,key\n{LAMP},{a},y,n,A\n{LAMP},{b},y,n,A\n,{c},y,n,A\n"),
        ("csv", LAMP, lambda a, b, c: f"Case study,question,A,B,key\n{LAMP},{a},y,n,A\n,{b},y,n,A\n-,{c},y,n,A\n"),
        ("csv", LAMP, lambda a, b, c: f"passage,passage text,question,A,B,key\n1,,{a},y,n,A\n1,{LAMP},{b},y,n,A\n"
                                      f",,{c},y,n,A\n"),
        ("json", LAMP, lambda a, b, c: json.dumps([record(a, context=LAMP), record(b, context=LAMP), record(c)])),
        ("json", LAMP, lambda a, b, c: json.dumps({"passages": [{"id": 7, "text": LAMP}], "questions": [
            record(a, passage_id=7), record(b, passage=7), record(c)]})),
        ("json", LAMP, lambda a, b, c: json.dumps([{"id": "r.txt", "article": LAMP, "questions": [a, b], "answers": [
            "A", "B"], "options": [["y", "n"]] * 2}, record(c)])),
        ("yaml", LAMP, lambda a, b, c: f"case_studies:\n  - title: Lamp\n    text: {LAMP}\n    questions:\n" + "".join(
            f"      - {json.dumps(record(stem))}\n" for stem in (a, b)) + f"questions:\n  - {json.dumps(record(c))}\n"),
        ("txt", LAMP, lambda a, b, c: f"Questions 1-2 refer to the following passage:\n\n{LAMP}\n\n"
                                      + asked(1, a) + asked(2, b) + asked(3, c)),
        ("txt", LAMP, lambda a, b, c: f"Case study: Lamp\n\n{LAMP}\n\n" + asked(1, a) + asked(2, b)
                                      + "End of case study\n\n" + asked(3, c)),
        ("md", LAMP, lambda a, b, c: f"# Quiz\n\n## Case study 1: Lamp\n\n{LAMP}\n\n### Questions\n\n" + asked(1, a)
                                     + asked(2, b) + "## Others\n\n" + asked(3, c)),
        ("gift", LAMP, lambda a, b, c: f"$CATEGORY: Case study: Lamp\n\n{LAMP}\n\n{a} {{T}}\n\n{b} {{T}}\n\n"
                                       f"$CATEGORY: Others\n\n{BELL}\n\n{c} {{T}}\n"),
        ("xml", counted, lambda *stems: "<quiz>" + moodle("description", counted)
                                        + "".join(moodle("multichoice", stem) for stem in stems) + "</quiz>"),
        ("xml", LAMP, lambda a, b, c: "<questestinterop><section>"
                                      + qti1("s", LAMP, {"question_type": "text_only_question"}, answers=False)
                                      + qti1("a", a, parent) + qti1("b", b, parent) + qti1("c", c, {})
                                      + "</section></questestinterop>"),
        ("xml", named, lambda a, b, c: f"<questestinterop><section><presentation_material><mattext>{named}</mattext>"
                                       f"</presentation_material>{qti1('d', a, {})}{qti1('e', b, {})}</section>"
                                       f"{qti1('f', c, {})}</questestinterop>"),
        ("zip", LAMP, package(head='<assessmentStimulusRef identifier="p" href="p.xml"/>')),
        ("zip", LAMP, package(body='<div><xi:include href="p.xml"/></div>')),
        ("zip", named, package(section=f'<rubricBlock view="candidate"><p>{named}</p></rubricBlock>')),
    ]
    names, expected = [], []
    for number, (extension, passage, write) in enumerate(layouts):
        stems = [f"Is {number} {word}?" for word in ("first", "second", "third")]
        names.append(f"{number}.{extension}")
        expected += zip(stems, [passage, passage, None])
        if extension == "zip":
            with zipfile.ZipFile(ogive.folder / names[-1], "w") as archive:
                for name, text in write(*stems).items():
                    archive.writestr(name, text)
        else:
            ogive.write(names[-1], write(*stems))
    ogive.run("import", "questions", *names)
    assert stored(ogive) == expected
    assert ogive.sql("SELECT count(*) FROM passages") == [(3,)]
    assert ogive.json("import", "questions", *names)["unchanged"] == len(expected)


def test_passages_called_alike_stay_apart_and_a_corrected_one_is_an_update(ogive):
    def bank(text):
        return json.dumps([record(stem, passage_id=1, passage_text=text) for stem in ("Is it sad?", "Is it true?")])

    assert load(ogive, {"lamp.json": bank(LAMP)}) == ((2, 0, 0), [])
    assert load(ogive, {"bell.json": bank(BELL)}) == (
        (2, 0, 0), ['another passage has the id "1", so this one is stored as "bell-1".'])
    corrected = BELL.replace("noon", "evening")
    assert load(ogive, {"bell.json": bank(corrected), "lamp.json": bank(LAMP)})[0] == (0, 2, 2)
    assert [passage for _, passage in stored(ogive)] == [LAMP, LAMP, corrected, corrected]
    ogive.write("names.csv", "id,passage\n" + "".join(f"{name},S1\n" for name, in ogive.sql(
        "SELECT name FROM items WHERE passage = '1'")))
    ogive.run("import", "attributes", "names.csv")
    assert stored(ogive)[0] == ("Is it sad?", LAMP)
    assert load(ogive, {"lamp.json": bank(LAMP)})[0] == (0, 0, 2)
    clash = f"passage,passage_text,question,A,B,key\n1,{LAMP},Who?,y,n,A\n1,Another.,Why?,y,n,A\n"
    assert 'line 3: the passage "1" has another text on line 2' in ogive.error(
        "import", "questions", ogive.write("clash.csv", clash))


def test_stems_that_held_their_passage_keep_their_ids(ogive):
    lead = "Questions {} and {} refer to this passage.\n"
    stems = ["Is it sad?", "Is it true?"]
    load(ogive, {"old.json": json.dumps([record(f"{lead.format(1, 2)}{text}\n\n{stem}")
                                         for text in (LAMP, BELL) for stem in stems])})
    ids = ogive.sql("SELECT name FROM items")
    text = "".join(f"{lead.format(n, n + 1)}{passage}\n\n{asked(n, stems[0])}{asked(n + 1, stems[1])}"
                   for n, passage in [(1, BELL), (3, LAMP)])
    assert load(ogive, {"bank.txt": text}) == ((0, 4, 0), [])
    assert stored(ogive) == [(stem, passage) for passage in (LAMP, BELL) for stem in stems]
    assert ogive.sql("SELECT name FROM items") == ids
    assert ogive.json("items")[0]["text"] == f"{LAMP}\n\nIs it sad?"


def test_a_case_study_that_a_site_repeats_is_stored_once(ogive):
    rules = "Case study\n" + "To answer the questions in this case study, read all of it.\n" * 12
    cases = [rules + " ".join([text] * 3) for text in (LAMP, BELL)]
    stems = [f"{case}\n{stem}" for stem in ("Is it sad?", "You sail by.\nIs it true?") for case in cases]
    stems.append(f"{rules}Bo swims.\nIs he wet?")
    pages = [f"Question #{number} Topic 1\n\n{stem}\n\nA. yes\nB. no\n\nCorrect Answer: A\n\n"
             for number, stem in enumerate(stems, 1)]
    load(ogive, {"dump.txt": "".join(pages)})
    assert stored(ogive) == [*((stem, case) for stem in ("Is it sad?", "You sail by.\nIs it true?") for case in cases),
                             (stems[-1], None)]
    assert load(ogive, {"page.txt": pages[1]})[0] == (0, 0, 1)


def test_exports_carry_passages_and_attributes(ogive):
    load(ogive, {"bank.json": json.dumps([
        record("Who?", id="a", passage_id="=1", passage_title="Lamp, <b>", passage_text=f"**Odile**\n\n{LAMP}",
               passage_text_format="markdown", attributes={"Item Type": "MC", "a": 1, "key": "x"}),
        record("Why?", id="b", passage_id="no text"), record("When?", id="c", passage_id="=1"),
        record("How?", id="d")])})
    original = json.loads(ogive.text("export", "questions", "--format", "json"))
    assert original[0]["attributes"] == {"a": "1", "item_type": "MC", "key": "x"}
    assert [item.get("passage_id") for item in original] == ["=1", "no text", "=1", None]
    for name in ("out.csv", "out.json", "out.xml"):
        ogive.run("export", "questions", "-o", name)
        ogive.run("--db", f"{name}.db", "import", "questions", name)
        if name == "out.xml":
            del original[0]["attributes"]
        assert json.loads(ogive.text("--db", f"{name}.db", "export", "questions", "--format", "json")) == original
