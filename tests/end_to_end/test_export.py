"""Whatever is exported imports again unchanged, on seeded random banks and logs."""

import csv
import io
import random

import pytest

PIECES = ["=1+1", "-x", "+", "@a", "'", "'=", '"', ",", ";", "|", "\\", "\t", "\n", " ", "é", "日本", "007", "-1.5",
          "<b>", "&amp;", "{", "word", "other words"]
KINDS = ["questions", "votes", "responses", "parameters", "blueprint"]


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue()


def fill(ogive, generator):
    def text(end):
        return "".join(generator.choices(PIECES, k=generator.randint(1, 6))) + end

    def name(number):
        return generator.choice(["", "=", "-", "0", "é ", '"', ","]) + f"{number}x"

    ids = [name(number) for number in range(12)]
    files = {
        "questions": table("id,question,A,B,C,key,domain,topics,explanation,trap,explanation_B,status", [
            [item, text("?"), text("a"), text("b"), text("c"), generator.choice(["A", "C", "BC"]), name(1),
             text("t"), text("."), text("!"), text("."), generator.choice(["", "retired"])] for item in ids]),
        "votes": table("item,answer,votes,source", [
            [item, answer, generator.randrange(2000), source]
            for item in ids for answer in ["A", "BC", "other"] for source in ["", "=site"]]),
        "responses": table("learner,item,answer,correct,time,seconds,group", [
            [name(generator.randrange(4)), generator.choice(ids + ["bare"]), generator.choice(["", "A", "BC"]),
             generator.randrange(2), generator.choice(["", generator.randrange(10 ** 9, 2 * 10 ** 9)]),
             generator.choice(["", 100 * generator.random()]), "-north"] for _ in range(150)]),
        "parameters": table("item,a,b,c", [
            [item, generator.uniform(0.3, 2), generator.gauss(0, 1), generator.random() / 4] for item in ids]),
        "blueprint": f'minutes = 90.5\npass_mark = [0.6, {generator.uniform(0.6, 1)}]\n[domains]\n"a \\"b\\" é" = 3\n',
    }
    for kind in KINDS:
        ogive.run("import", kind, ogive.write("source", files[kind]))


@pytest.mark.parametrize("seed", range(5))
def test_round_trip(ogive, seed):
    fill(ogive, random.Random(seed))
    for kind in KINDS:
        ogive.run("export", kind, "-o", kind)
        again = ogive.json("import", kind, kind)
        assert (again["added"], again["updated"], again["skipped"]) == (0, 0, []) and again["unchanged"] > 0
        ogive.run("--db", "copy.db", "import", kind, kind)
        assert ogive.text("--db", "copy.db", "export", kind) == (ogive.folder / kind).read_text()
    assert ogive.json("--db", "copy.db", "items") == ogive.json("items")


@pytest.mark.parametrize("kind, form", [("questions", "json"), ("questions", "moodle-xml"), ("parameters", "catr"),
                                        ("parameters", "mirt")])
def test_other_formats_import_unchanged(ogive, kind, form):
    fill(ogive, random.Random(9))
    ogive.run("export", kind, "--format", form, "-o", "exported")
    again = ogive.json("import", kind, "exported")
    assert (again["added"], again["updated"]) == (0, 0) and again["unchanged"] >= 12


@pytest.mark.parametrize("form", ["json", "moodle-xml"])
def test_exported_questions_fill_another_database_alike(ogive, form):
    fill(ogive, random.Random(11))
    ogive.run("export", "questions", "--format", form, "-o", "exported")
    ogive.run("--db", "copy.db", "import", "questions", "exported")
    original, copy = (ogive.json("--db", name, "export", "questions", "--format", "json")
                      for name in ["ogive.db", "copy.db"])
    assert copy[:12] == original[:12]


def test_no_exported_cell_is_a_formula(ogive):
    bank = ogive.write("bank.csv", "id,question,A,B,C,D,key\n@q,=1+1,-1.5,-x,+1,+SUM(A1),A\n")
    ogive.run("import", "questions", bank)
    assert list(csv.reader(io.StringIO(ogive.text("export", "questions"))))[1][:6] == [
        "'@q", "'=1+1", "-1.5", "'-x", "+1", "'+SUM(A1)"]


def test_readiness_and_outcomes(ogive):
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,correct\nann,q1,1\nann,q2,0\n"))
    ogive.run("import", "parameters", ogive.write("p.csv", "item,a,b\nq1,1,0\nq2,1,1\n"))
    estimate = ogive.json("readiness", "--learner", "ann")
    [row] = csv.DictReader(io.StringIO(ogive.text("export", "readiness")))
    assert (row["learner"], float(row["ability"])) == ("ann", pytest.approx(estimate["ability"], abs=1e-4))
    outcomes = "learner,passed,time\nann,1,2026-03-04T00:00:00Z\n"
    ogive.run("import", "outcomes", ogive.write("outcomes.csv", outcomes))
    assert ogive.text("export", "outcomes") == outcomes
