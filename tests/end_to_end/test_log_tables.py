"""Long and wide logs whose cells or columns could be taken in more than one way. The samples are model-written."""

import json
import re

import pytest

from workbooks import workbook_of, zipped

BANK = "id,question,A,B,key\nq1,What is 0/0 in JavaScript?,NaN,Zero,A\nq2,Which is a tree?,Oak,Fern,A\n"


def load(ogive, content):
    return " ".join(w["reason"] for w in ogive.json("import", "responses", ogive.write("log", content))["warnings"])


def stored(ogive):
    return ogive.sql("SELECT learner, item, correct FROM response_log ORDER BY learner, position")


@pytest.fixture
def banked(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", BANK))
    return ogive


@pytest.mark.parametrize("log", ["learner,item,answer\nann,q1,NaN\nann,q2,NaN\nbob,q2,Fern\n",
                                 "learner,q1,q2\nann,NaN,NaN\nbob,NA,Fern\n"])
def test_a_word_for_no_answer_may_be_an_option(banked, log):
    load(banked, log)
    assert stored(banked) == [("ann", "q1", 1), ("bob", "q2", 0)]


def test_among_letters_it_is_no_answer(banked):
    load(banked, "learner,item,answer\nann,q1,NaN\nann,q2,A\n")
    assert stored(banked) == [("ann", "q2", 1)]


@pytest.mark.parametrize("log", ["learner,q1,q2\nann,1,2\n", "learner,item,response\nann,q1,1\nann,q2,2\n"])
def test_ones_and_twos_say_how_they_were_taken(banked, log):
    assert "taken as the options chosen" in load(banked, log)
    assert stored(banked) == [("ann", "q1", 1), ("ann", "q2", 0)]


def test_ones_and_twos_without_a_bank(ogive):
    log = ogive.write("log", "id,q1,q2\n" + "".join(f"s{n},1,1\n" for n in range(8)) + "s9,2,1\n")
    assert "only 1s and 2s" in ogive.error("import", "responses", log)


@pytest.mark.parametrize("log", ["learner,q1\nann,1\nbob,0\n", "Who,q1\nann,1\nbob,0\n", "name,q1\nann,A\nbob,B\n"])
def test_a_single_question(banked, log):
    load(banked, log)
    assert stored(banked) == [("ann", "q1", 1), ("bob", "q1", 0)]


@pytest.mark.parametrize("log", ["id,q1,q2\nann,4,-1\nbob,0,4\n", "id;q1;q2\nann;1;-0,33\nbob;-0,33;1\n",
                                 "learner,item,score\nann,q1,1\nann,q2,-0.5\nbob,q1,0\nbob,q2,1\n"])
def test_negative_marking(ogive, log):
    assert "penalties" in load(ogive, log)
    assert stored(ogive) == [("ann", "q1", 1), ("ann", "q2", 0), ("bob", "q1", 0), ("bob", "q2", 1)]


def test_a_word_among_negative_marks_is_a_bad_row(ogive):
    log = ogive.write("log", "id,q1,q2\nann,4,-1\nbob,absent,4\ncy,-1,4\n")
    assert 'line 3: "q1" is "absent"' in ogive.error("import", "responses", log)


def test_a_large_negative_code_is_no_penalty(ogive):
    assert "-9" in ogive.error("import", "responses", ogive.write("log", "learner,item,score\na,q1,1\na,q2,-9\n"))


def test_codes_under_a_key_row(ogive):
    warnings = load(ogive, "id,q1,q2\nkey,3,1\nann,3,-99\nbob,9,2\n")
    assert '"-99" was taken as a code' in warnings and '"9" seems to name no option' in warnings
    assert stored(ogive) == [("ann", "q1", 1), ("bob", "q1", 0), ("bob", "q2", 0)]


def test_columns_that_describe_the_learners(ogive):
    warnings = load(ogive, "id,treated,twin,v1,v2\nann,1,0,1,0\n")
    assert '"treated" was taken to describe' in warnings and '"twin" was taken as a question' in warnings
    assert [item for _, item, _ in stored(ogive)] == ["twin", "v1", "v2"]


@pytest.mark.parametrize("heading, numbers, marks", [("order_id", (100, 20, 99), [0, 0, 1]),
                                                     ("attempt", (2, 1, 1), [0, 0, 1]),
                                                     ("order", (2, 1, 1), [1, 0, 0])])
def test_a_column_of_order(ogive, heading, numbers, marks):
    load(ogive, "learner,item,correct,{}\nann,q1,1,{}\nann,q2,0,{}\nann,q1,0,{}\n".format(heading, *numbers))
    assert [correct for _, _, correct in stored(ogive)] == marks


@pytest.mark.parametrize("log", ["learner;item;correct\nann;q1;1\n4,40123E+12;q1;0\n",
                                 "id,q1,q2\nann,1,1\n9.1E+11,0,1\n"])
def test_ids_that_a_spreadsheet_rounded(ogive, log):
    warning, = ogive.json("import", "responses", ogive.write("log", log))["warnings"]
    assert warning["line"] == 3 and "rounded" in warning["reason"]


@pytest.mark.parametrize("time", ["13:00 NZDT", "05:30 GMT+0530 (India Standard Time)", "08:00 +0800 CST"])
def test_zones_that_are_known(ogive, time):
    assert load(ogive, f"learner,item,correct,time\nann,q1,1,2026-01-05 {time}\n") == ""
    assert ogive.sql("SELECT answered_at FROM response_log") == [("2026-01-05T00:00:00Z",)]


@pytest.mark.parametrize("zone", ["IST", "AMT", "Asia/Kathmandu"])
def test_other_zones_are_not_taken_for_utc(ogive, zone):
    log = ogive.write("log", f"learner,item,correct,time\nann,q1,1,2026-01-05 10:00 {zone}\n")
    assert "time zone" in ogive.error("import", "responses", log)


RECORDS = [{"user_id": "ann", "item": "q1", "correct": True, "meta": {"x": 1}},
           {"correct": 0, "item": 7, "user_id": "bob"}]


@pytest.mark.parametrize("log", ["\n".join(map(json.dumps, RECORDS)), json.dumps(RECORDS),
                                 f"```json\n{json.dumps(RECORDS)}\n```\n",
                                 json.dumps({"count": 2, "rows": RECORDS}, indent=1)])
def test_json_records_are_a_long_table(ogive, log):
    load(ogive, log)
    assert stored(ogive) == [("ann", "q1", 1), ("bob", "7", 0)]


def test_a_key_row_may_close_its_letters_with_a_stop(ogive):
    load(ogive, "name,Q1,Q2\nkey,A.,BC)\nann,A,B\nbob,B.,BC\n")
    assert [correct for _, _, correct in stored(ogive)] == [1, 0, 0, 1]


def test_a_bad_record_is_named_by_its_line(ogive):
    log = json.dumps(RECORDS[0]) + "\n\n" + json.dumps({**RECORDS[1], "correct": "maybe"})
    assert 'line 3: "correct" is "maybe"' in ogive.error("import", "responses", ogive.write("log", log))


@pytest.mark.parametrize("content, name", [('{"colour": "red"}\n{"colour": "blue"}\n', "JSON"),
                                           (zipped({"word/document.xml": "<document/>"}), "Word"),
                                           (b"%PDF-1.7\n%\xe2\xe3\n", "PDF"), (b"\xff\xd8\xff\xe0\0\x10", "picture"),
                                           ("<html><body><p>Well done, all</p></body></html>", "web page")])
def test_advice_fits_the_file(ogive, content, name):
    for kind in ("responses", "parameters", "outcomes", "readiness"):
        message = ogive.error("import", kind, ogive.write("file", content))
        assert name in message and "header" not in message and "CSV" not in message


def test_a_sheet_that_is_left_out_is_named(ogive):
    rows = [["learner", "item", "correct"], ["ann", "q1", "1"]]
    assert '"June" was not read' in load(ogive, workbook_of({"May": rows, "June": rows, "Spare": []}))


def test_a_second_dimension_is_refused(ogive):
    ogive.run("import", "parameters", ogive.write("one.csv", "item,a1,a2,d\nq1,1,0,0.5\n"))
    table = ogive.write("two.csv", "item,a1,a2,d\nq1,1,0,0.5\nq2,1,0.4,0\n")
    assert 'line 3: "a2"' in ogive.error("import", "parameters", table, "--skip-bad-rows")


@pytest.mark.parametrize("log, doubted", [
    ("learner,sleep,weight,energy,age\nmax_score,3,3,3,\nann,3,2,1,31\nbob,0,3,2,28\n", ["weight"]),
    ("learner,content,language,style,total\nann,1,0,1,2\nbob,0,1,0,1\n", ["language"]),
    ("learner,q1,q2,form,age\nkey,A,B,C,\nann,A,A,C,12\nbob,B,B,A,13\n", ["form"]),
    ("learner,attempt,oak,fern\nann,1,1,1\nbob,1,0,1\n", []),
    ("learner,q1,q2,passed\nann,1,1,1\nbob,0,1,0\n", [])])
def test_a_column_that_is_left_out_for_its_heading_alone_is_named(ogive, log, doubted):
    assert re.findall(r'"(\w+)" was taken to describe the learners', load(ogive, log)) == doubted
    assert len(stored(ogive)) == 4


@pytest.mark.parametrize("log, warnings", [
    ("name,q1,q2\nAda,1,0\nBen,0,1\nAda,1,1\nBen,0,0\n", 1), ("name,group,q1,q2\nAda,a,1,0\nAda,b,1,1\n", 1),
    ("name,attempt,q1,q2\nAda,1,1,0\nAda,2,1,1\n", 0), ("name,time,q1\nAda,2026-03-14,0\nAda,2026-03-15,1\n", 0)])
def test_two_rows_with_one_name_may_be_namesakes(ogive, log, warnings):
    assert load(ogive, log).count("share that name") == warnings


@pytest.mark.parametrize("log, cause", [
    ("learner,variable,value\nann,q1,1\nann,q2,0\nbob,q1,1\n", 'Head the first "item"'),
    ("learner,q1,q2\nann,,\n", "no question in this table has a result")])
def test_a_table_that_only_looks_wide_is_refused_with_the_cause(ogive, log, cause):
    assert cause in ogive.error("fit", ogive.write("log", log))


def test_questions_may_be_called_variable_and_value(ogive):
    load(ogive, "learner,variable,value\nann,1,0\n")
    assert stored(ogive) == [("ann", "variable", 1), ("ann", "value", 0)]
