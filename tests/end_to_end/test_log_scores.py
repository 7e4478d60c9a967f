"""Part marks and typed answers in logs and in quiz systems' reports. The samples are model-written."""

import csv
import io
import json
import random

import pytest

HEADER = "learner,item,score,max_score\n"
CHOICES = "id,question,A,B,C,D,key\nq1,Which are primes?,Two,Four,Five,Six,AC\nq2,Which is a tree?,Oak,Fern,,,A\n"
PARTS = [{"id": "city", "question": "Name the capital of France.", "type": "text", "answer": ["Paris"]},
         {"id": "pi", "question": "Give pi.", "type": "number", "answer": 3.14, "tolerance": 0.01},
         {"id": "pairs", "question": "Match the capitals.", "type": "matching",
          "pairs": [["Peru", "Lima"], ["Italy", "Rome"], ["USA", "Washington, D.C."]]}]


def load(ogive, content, *flags):
    return ogive.json("import", "responses", ogive.write("log", content), *flags)


def warnings(result):
    return " ".join(warning["reason"] for warning in result["warnings"])


def exported(ogive, *columns):
    rows = csv.DictReader(io.StringIO(ogive.text("export", "responses")))
    return [" ".join(row[column] for column in columns) for row in rows]


def scores(ogive):
    return exported(ogive, "learner", "item", "score", "max_score")


def moodle(*marks, full="1.00"):
    return f"Email address,State,Q. 1 /{full},Q. 2 /2.00\n" + "".join(f"{row},2.00\n".replace(",", ",Finished,", 1)
                                                                      for row in marks)


@pytest.fixture
def with_parts(ogive):
    ogive.run("import", "questions", ogive.write("bank.json", json.dumps(PARTS)))
    return ogive


@pytest.mark.parametrize("log", [
    "learner,item,score\nann,q1,2\nann,q2,1\nbob,q1,1\nbob,q2,0\n",
    "learner,item,correct,score\nann,q1,1,2\nann,q2,1,1\nbob,q1,0,1\nbob,q2,0,0\n",
    "learner;item;answer;score\nann;q1;xx;2,0\nann;q2;yy;1\nbob;q1;zz;1\nbob;q2;zz;0\n",
    "name,q1,q2\nmax_score,2,1\nann,2,1\nbob,1,0\n",
    "name,q1,q2,total\nann,2,1,3\nbob,1,0,1\n",
])
def test_layouts_of_scores(ogive, log):
    assert warnings(load(ogive, log)) == ""
    assert scores(ogive) == ["ann q1 2 2", "ann q2 1 1", "bob q1 1 2", "bob q2 0 1"]
    assert exported(ogive, "correct") == ["1", "1", "0", "0"]
    assert load(ogive, log)["unchanged"] == 4


def test_scores_among_numbered_columns_of_marks(ogive):
    result = load(ogive, "name,q1,q2,q3\nann,1,0,2\nbob,0,1,1\ncy,1,1,2\ndi,0,0,0\n")
    assert '"q3", were taken as part marks' in warnings(result)
    assert [row for row in scores(ogive) if "q3" in row] == ["ann q3 2 2", "bob q3 1 2", "cy q3 2 2", "di q3 0 2"]


def test_option_numbers_are_no_scores(ogive):
    assert "max_score" in ogive.error("fit", ogive.write("log", "name,q1,q2\nann,0,3\nbob,2,1\ncy,3,2\ndi,1,0\n"))


@pytest.mark.parametrize("log", ["learner,item,answer,score\nann,q1,AC,2\nann,q2,A,2\nbob,q1,B,0\n",
                                 "learner,item,correct,score\nann,q1,1,950\nann,q2,1,720\nbob,q1,0,0\n"])
def test_a_total_or_a_games_points_is_not_read(ogive, log):
    ogive.run("import", "questions", ogive.write("bank.csv", CHOICES))
    assert '"score" was not read' in warnings(load(ogive, log))
    assert exported(ogive, "correct") == ["1", "1", "0"]


@pytest.mark.parametrize("log, cause", [
    (HEADER + "a,q1,1,2\nb,q1,3,2\n", "above the max_score of 2"),
    (HEADER + "a,q1,1,2\nb,q1,3,\n", "above the max_score of 2"),
    (HEADER + "a,q1,1,2\nb,q1,1,3\n", "an earlier row gives the same question 2"),
    (HEADER + "a,q1,1,2\nb,q1,-1,2\n", "from 0 to 100"),
    (HEADER + "a,q1,1,2\nb,q2,0,0\n", "from 1 to 100"),
    ("learner,item,score\na,q1,1\nb,q1,101\n", "from 0 to 100"),
    ("learner,item,score\na,q1,1\nb,q1,0.5\n", "a whole number"),
    ("learner,item,correct,score,max_score\na,q1,1,2,2\nb,q1,1,1,2\n", "Only full marks"),
    ("learner,item,correct\na,q1,1\nb,q1,2\n", '"score" for part marks'),
])
def test_bad_scores(ogive, log, cause):
    message = ogive.error("import", "responses", ogive.write("log", log))
    assert "line 3" in message and cause in message


def test_a_score_that_may_be_a_code(ogive):
    assert "score 9" in warnings(load(ogive, "learner,item,score\na,q1,0\nb,q1,1\nc,q1,9\n"))


def test_a_top_score_rises_and_never_falls(ogive):
    logs = [f"learner,item,score\n{row}\n" for row in ("ann,q1,2", "bob,q1,3", "cy,q1,1")]
    assert [load(ogive, log)["added"] for log in logs * 2] == [1, 1, 1, 0, 0, 0]
    assert scores(ogive) == ["ann q1 2 3", "bob q1 3 3", "cy q1 1 3"]


def test_imported_steps_fix_the_top_score(ogive):
    load(ogive, "learner,item,score\nann,q1,1\n")
    result = ogive.json("import", "parameters", ogive.write("steps.csv", "item,a,steps\nq1,1,-1;1\n"))
    assert "right answers count as full marks" in str(result["warnings"]) and scores(ogive) == ["ann q1 2 2"]
    assert "scores 0 to 2" in ogive.error("import", "responses", ogive.write("log", "learner,item,score\nbob,q1,3\n"))


def test_an_export_imports_as_it_was(ogive):
    load(ogive, HEADER + "ann,q1,2,4\nann,q2,1,1\nbob,q1,0,4\n")
    export = ogive.text("export", "responses")
    assert load(ogive, export)["unchanged"] == 3
    ogive.run("--db", "new.db", "import", "responses", "-", stdin=export)
    assert ogive.text("--db", "new.db", "export", "responses") == export


def test_scores_over_http(ogive, serve):
    load(ogive, HEADER + "ann,q1,2,3\n")
    server = serve()
    row = {"learner": "bob", "item": "q1", "score": 1}
    assert server.post("/v1/exams/default/responses", {"responses": [row]})["added"] == 1
    row |= {"score": 4, "max_score": 3}
    refused = server.post("/v1/exams/default/responses", {"responses": [row]}, status=400)
    assert "responses[0]" in refused["detail"] and "file" not in refused["detail"]
    assert scores(ogive) == ["ann q1 2 3", "bob q1 1 3"]


@pytest.mark.parametrize("column, highest, separator, end", [("score", 12, ",", "\n"), ("correct", 1, ";", "\r\n")])
def test_a_big_log_reads_the_same_in_any_order_of_columns(ogive, column, highest, separator, end):
    """Only the usual order takes the quick path, so the other is its oracle."""
    generator = random.Random(1)
    learners = [*(f"u{n}" for n in range(60)), "a-long-name-1", "a-long-name-2", '"u61"', "Zoë", "two words"]
    items = ["1", "11", "q1", '"q1"', "seven77", "eight888", "eight889", " q2", "é"]
    rows = [(learner, generator.choice(items), str(generator.randint(0, highest)) if generator.randrange(99) else "NA")
            for learner in generator.choices(learners, k=150) for _ in range(generator.choice([1, 40]))]
    results = []
    for order in ((0, 1, 2), (2, 1, 0)):
        lines = [separator.join(row[at] for at in order) for row in [("learner", "item", column), *rows]]
        lines.insert(1500, "")
        database = f"{order[0]}.db"
        result = ogive.json("--db", database, "import", "responses", ogive.write("log", end.join(lines)))
        results.append((result["added"], result["skipped"], ogive.text("--db", database, "export", "responses")))
    assert results[0] == results[1] and results[0][0] == sum(row[2] != "NA" for row in rows)


def test_a_late_penalty_makes_scores_marks(ogive):
    load(ogive, "learner,item,score\n" + "".join(f"u{n},q1,4\n" for n in range(200)) + "zed,q1,-1\n")
    assert sorted(exported(ogive, "correct")) == ["0"] + ["1"] * 200
    assert ogive.sql("SELECT bare_max_score FROM items") == [(1,)]


def test_a_quizs_fractions_keep_their_meaning_from_file_to_file(ogive):
    halves, thirds = moodle("a@x,0.50", "b@x,1.00"), moodle("c@x,0.33", "d@x,0.67")
    logs = [halves, thirds, halves, thirds, moodle("e@x,1.00")]
    assert [load(ogive, log)["added"] for log in logs] == [4, 4, 0, 0, 2]
    assert scores(ogive)[::2] == ["a@x Q1 3 6", "b@x Q1 6 6", "c@x Q1 2 6", "d@x Q1 4 6", "e@x Q1 6 6"]
    assert ogive.sql("SELECT points FROM items ORDER BY name") == [(1,), (2,)]


def test_part_marks_that_were_stored_as_wrong_are_put_right(ogive):
    load(ogive, moodle("a@x,0.00", full="5.00"))
    result = load(ogive, moodle("a@x,2.50", full="5.00"))
    assert (result["added"], result["updated"], scores(ogive)[0]) == (0, 1, "a@x Q1 1 2")


def test_full_points_that_a_later_file_shows_to_be_higher(ogive):
    header = "ID,Start time,Completion time,Email,Name,Why?,Points - Why?,Feedback - Why?\n"
    rows = [f"{n},,2026-03-02 09:0{n},{name}@x,,So,{points},\n" for n, (name, points) in enumerate(zip("abc", "123"))]
    assert [load(ogive, header + "".join(rows[:count]))["added"] for count in (2, 3, 2)] == [2, 1, 0]
    assert exported(ogive, "score", "max_score") == ["1 3", "2 3", "3 3"]


@pytest.mark.parametrize("log", [
    "name,id,71: Why?,4.0\nAnn,5,So,3.0\n",
    "Timestamp,Username,Why?,Why? [Score],Why? [Feedback]\n2026-03-02 09:00,a@x,So,3.00 / 4,\n",
    "ZipGrade ID,#1 Student Response,#1 Points Earned,#1 Points Possible\n7,AB,3,4\n",
    json.dumps({"actor": {"mbox": "mailto:a@x"}, "verb": {"id": "http://adlnet.gov/expapi/verbs/answered"},
                "object": {"id": "why"}, "result": {"success": True, "score": {"raw": 3, "max": 4}}}),
])
def test_each_quiz_system_keeps_part_marks(ogive, log):
    load(ogive, log)
    assert exported(ogive, "correct", "score", "max_score") == ["0 3 4"]


def test_a_banks_question_keeps_its_own_scale(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", CHOICES))
    report = "name,id,71: Which are primes?,1.0,72: Which is a tree?,1.0\nAnn,5,Two,0.5,Fern,0.25\n"
    said = warnings(load(ogive, report))
    assert "one for each right option" in said and "count as wrong" in said
    assert exported(ogive, "item", "answer", "score", "max_score") == ["q1 A 1 2", "q2 B 0 1"]


def test_typed_answers_are_kept_and_marked(with_parts):
    log = 'learner,item,answer\nann,city,paris\nann,pi,"3,15"\nann,pairs,lima|Lima|\nbob,city,Nice\nbob,pi,NA\n'
    assert [load(with_parts, log)["added"] for _ in range(2)] == [4, 0]
    assert exported(with_parts, "answer", "score") == ["paris 1", "3,15 1", "Lima | Lima | 1", "Nice 0"]
    assert load(with_parts, with_parts.text("export", "responses"))["unchanged"] == 4


@pytest.mark.parametrize("answer, cause", [("Lima", "needs 3 parts"), ("Lima|Oslo|Rome", '"Oslo" is none')])
def test_an_answer_that_does_not_fit_the_parts(with_parts, answer, cause):
    log = with_parts.write("log", f"learner,item,answer\nann,pairs,{answer}\n")
    assert cause in with_parts.error("import", "responses", log)


@pytest.mark.parametrize("log", [
    "Email address,State,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
    'a@x,Finished,Name the capital of France.,PARIS,Paris,"Match the capitals. {USA; Peru; Italy} -> {Rome; Lima; '
    'Washington, D.C.}","USA -> Washington, D.C.; Peru -> Rome","USA -> Washington, D.C.; Peru -> Lima; Italy -> Rome"',
    "name,id,71: Name the capital of France.,1.0,72: Match the capitals.,1.0\n"
    'Ann,5,PARIS,1.0,"Peru=>Rome,Italy=>,USA=>Washington\\, D.C.",0.33\n',
])
def test_typed_answers_in_reports(with_parts, log):
    assert warnings(load(with_parts, log)) == ""
    assert exported(with_parts, "item", "answer", "score") == ["city PARIS 1", "pairs Rome |  | Washington, D.C. 1"]


def test_a_teachers_mark_outranks_the_typed_answer(with_parts):
    load(with_parts, "name,id,71: Name the capital of France.,1.0\nAnn,5,Pariss,1.0\n")
    assert exported(with_parts, "answer", "correct") == [" 1"]


def test_a_matching_in_xapi(with_parts):
    def components(*texts):
        return [{"id": str(number), "description": {"en": text}} for number, text in enumerate(texts)]

    definition = {"interactionType": "matching", "source": components("Italy", "Peru"),
                  "target": components("Lima", "Rome")}
    load(with_parts, json.dumps({
        "actor": {"mbox": "mailto:a@x"}, "verb": {"id": "http://adlnet.gov/expapi/verbs/answered"},
        "object": {"id": "pairs", "definition": definition}, "result": {"response": "0[.]1[,]1[.]0"}}))
    assert exported(with_parts, "answer", "score") == ["Lima | Rome | 2"]


def test_blanks_in_moodles_responses_report(ogive):
    ogive.run("import", "questions", ogive.write("bank.xml", """<quiz>
      <question type="cloze"><name><text>c</text></name><questiontext format="html">
        <text>A cat has {1:NUMERICAL:=4} legs and says {1:SHORTANSWER:=miaow} to a {1:MULTICHOICE:=man~wall}.</text>
      </questiontext></question>
      <question type="gapselect"><name><text>g</text></name>
        <questiontext format="html"><text>The [[1]] sat on the [[2]].</text></questiontext>
        <selectoption><text>cat</text><group>1</group></selectoption>
        <selectoption><text>mat</text><group>1</group></selectoption></question></quiz>"""))
    load(ogive, "Email address,State,Question 1,Response 1,Question 2,Response 2\n"
                "a@x,Finished,A cat has _____ legs and says _____ to a {wall; man}.,part 1: 4; part 2: ; part 3: man,"
                "The [[1]] sat on the [[2]].; [[1]] -> {cat / mat},{cat} {}\n")
    assert exported(ogive, "item", "answer", "score") == ["c 4 |  | man 2", "g cat | 1"]
