"""Parameter files with steps and wrong answers. The samples are model-written, in the layouts of mirt and catR."""

import csv
import io

import pytest

OWN = "item,a,b,model,steps\nplain,2,0.5,,\nq1,2,,{},-1;0.5\n"
BANK = "id,question,A,B,C,key\nq1,Which is a tree?,Oak,Fern,Moss,A\n"
NESTED = "item,a,b,wrong_answers,wrong_intercepts,wrong_slopes\nq1,1,0,B;C,0.5;-0.5,0.25;-0.25\n"


def load(ogive, content):
    return ogive.json("import", "parameters", ogive.write("parameters.csv", content))


def exported(ogive):
    return {row["item"]: row for row in csv.DictReader(io.StringIO(ogive.text("export", "parameters")))}


def numbers(cell):
    return [float(part) for part in cell.lstrip("'").split(";")]


@pytest.mark.parametrize("model, table", [
    ("gpcm", OWN.format("")), ("graded", OWN.format("graded")),
    ("gpcm", 'item;a;steps\nplain;2;0,5\nq1;2;"-1;0,5"\n'),
    ("gpcm", '"","a1","d","g","u","ak0","ak1","ak2","d0","d1","d2"\n"plain",2,-1,0,1,NA,NA,NA,NA,NA,NA\n'
             '"q1",2,NA,NA,NA,0,1,2,0,2,1\n'),
    ("graded", '"","a1","d","g","u","d1","d2"\n"plain",2,-1,0,1,NA,NA\n"q1",2,NA,NA,NA,2,-1\n'),
    ("graded", '"","a","b","g","u","b1","b2","model"\n"plain",2,0.5,0,1,NA,NA,2PL\n"q1",2,NA,NA,NA,-1,0.5,graded\n'),
    ("graded", "item,alphaj,betaj1,betaj2\nplain,2,0.5,NA\nq1,2,-1,0.5\n"),
    ("gpcm", "item,alphaj,deltaj1,deltaj2\nplain,2,0.5,NA\nq1,2,-1,0.5\n"),
])
def test_layouts_of_steps(ogive, model, table):
    load(ogive, table)
    plain, stepped = exported(ogive).values()
    assert (float(plain["b"]), plain["steps"]) == (0.5, "")
    assert (stepped["model"], float(stepped["a"]), float(stepped["b"])) == (model, 2, -0.25)
    assert numbers(stepped["steps"]) == pytest.approx([-1, 0.5])
    for form in ("csv", "mirt", "catr"):
        assert load(ogive, ogive.text("export", "parameters", "--format", form))["unchanged"] == 2


@pytest.mark.parametrize("table", ["item,model,steps\nq1,pcm,1;0\n", "item,deltaj1,deltaj2\nq1,1,0\n"])
def test_the_partial_credit_model_needs_no_slope(ogive, table):
    load(ogive, table)
    assert float(exported(ogive)["q1"]["a"]) == 1


@pytest.mark.parametrize("table, cause", [
    ("item,a,b1,b2\nq1,1,-1,1\n", 'Add a column "model"'),
    ("item,a,model,steps\nq1,1,graded,1;0\n", "must rise"),
    ("item,a,model,steps\nq1,1,nominal,0;1\n", "gpcm, pcm or graded"),
    ("item,a,steps\nq1,0,0;1\n", "the slope is 0"),
    ("item,a,c,steps\nq1,1,0.2,0;1\n", "no guessing"),
    ("item,a,steps\nq1,1,0;;1\n", "separated by"),
    ('item,a,steps\nq1,1,"1,200,300"\n', "separated by"),
    ("item,a,steps\nq1,1,\n", "filled in"),
    ("item,a,steps\nq1,1," + ";".join("0" * 101) + "\n", "limit of 100"),
    ("item,a,steps,scores\nq1,1,0;1,1;2\n", "3 rising whole numbers"),
    ("item,a,b,step1,step2\nq1,1,0.3,-1,1\n", "location"),
    ("item,a1,ak0,ak1,ak2,d0,d1,d2\nq1,1,0,1.3,2,0,1,1\n", "nominal"),
    (NESTED.replace("0.25;-0.25", "0.25"), "as many of each"),
    (NESTED.replace("B;C", "B;B"), "all different"),
])
def test_steps_that_are_refused(ogive, table, cause):
    message = ogive.error("import", "parameters", ogive.write("parameters.csv", table))
    assert "line 2" in message and cause in message


def test_catr_takes_one_model(ogive):
    load(ogive, OWN.format("graded") + "q2,1,,gpcm,0;1\n")
    assert "one model for a whole bank" in ogive.error("export", "parameters", "--format", "catr")
    assert load(ogive, ogive.text("export", "parameters", "--format", "mirt"))["unchanged"] == 3


def test_wrong_answers_go_out_while_they_fit_the_options(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", BANK))
    load(ogive, NESTED)
    row = exported(ogive)["q1"]
    first, second = numbers(row["wrong_slopes"])
    assert row["wrong_answers"] == "B;C" and first - second == pytest.approx(0.5)
    assert load(ogive, ogive.text("export", "parameters"))["unchanged"] == 1
    assert load(ogive, NESTED.replace("0.25", "0.75"))["updated"] == 1
    ogive.run("import", "questions", ogive.write("bank.csv", BANK.replace("Moss", "Grass")))
    assert "wrong_answers" not in exported(ogive)["q1"]
