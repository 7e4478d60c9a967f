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


def test_an_export_of_nothing_imports_too(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", "id,question,A,B,key\n"))
    for kind in ["questions", "votes", "responses", "blueprint", "readiness", "outcomes"]:
        ogive.run("export", kind, "-o", kind)
        assert ogive.json("import", kind, kind)["added"] == 0


def test_no_exported_cell_is_a_formula(ogive):
    bank = ogive.write("bank.csv", "id,question,A,B,C,D,key\n@q,=1+1,-1.5,-x,+1,+SUM(A1),A\n")
    ogive.run("import", "questions", bank)
    assert list(csv.reader(io.StringIO(ogive.text("export", "questions"))))[1][:6] == [
        "'@q", "'=1+1", "-1.5", "'-x", "+1", "'+SUM(A1)"]


def record_history(ogive):
    """Two calibrations, estimates within one second, and results with, without and before a forecast."""
    log = "".join(f"{name},q{n},{int(n % skill > 0)}\n" for name, skill in [("ann", 7), ("=bo", 2)] for n in range(20))
    ogive.run("import", "responses", ogive.write("log.csv", "learner,item,correct\n" + log + "cy,q1,1\n"))
    for shift in (0, 1):
        ogive.run("import", "parameters", ogive.write("p.csv", table("item,a,b,domain", [
            [f"q{n}", 1, n / 10 - shift, ["-Data: a; b|c\\", 'Säge, "x"', ""][n % 3]] for n in range(20)])))
        for learner in ["ann", "ann", "=bo"]:
            ogive.run("readiness", "--learner", learner)
        if shift == 0:
            ogive.run("import", "outcomes", ogive.write("o.csv", "learner,passed\nann,1\n=bo,0\ncy,1\n"))
    ogive.run("readiness", "--all")
    for kind in ["readiness", "outcomes", "responses"]:
        ogive.run("export", kind, "-o", kind)


def test_readiness_and_outcomes_import_unchanged(ogive):
    record_history(ogive)
    before = ogive.dump()
    assert ogive.json("import", "readiness", "readiness")["unchanged"] == 9
    assert ogive.json("import", "outcomes", "outcomes")["unchanged"] == 3
    assert ogive.dump() == before


@pytest.mark.parametrize("kinds", [["readiness", "outcomes"], ["responses", "outcomes", "readiness"]])
def test_history_and_track_record_move_to_a_new_database(ogive, kinds):
    record_history(ogive)
    views = ["SELECT id, learner, created_at, calibration, ability, verdict, questions FROM readiness",
             "SELECT * FROM domain_readiness"]
    rows, record = [ogive.sql(view) for view in views], ogive.json("outcomes")
    assert record["with_forecast"] == 2 and len(rows[1]) == 27
    ogive.database.unlink()
    for kind in kinds:
        ogive.run("import", kind, kind)
        assert ogive.text("export", kind) == (ogive.folder / kind).read_text()
    assert [ogive.sql(view) for view in views] == rows and ogive.json("outcomes") == record
    assert ogive.sql("SELECT DISTINCT imported FROM readiness") == [(1,)]
    assert ogive.json("import", "readiness", "readiness")["unchanged"] == 9


def test_readiness_is_uploaded_to_the_server(ogive, serve):
    record_history(ogive)
    exported = ogive.text("export", "readiness")
    assert serve().post("/v1/exams/moved/imports?kind=readiness", exported)["added"] == 9
    assert ogive.text("--exam", "moved", "export", "readiness") == exported


ESTIMATE = {"learner": "ann", "created_at": "2026-03-04T12:00:00Z", "calibration": 7, "verdict": "not_yet",
            "answers": 20, "pass_probability": 0.25, "expected_score": 0.6, "score_low": 0.5, "score_high": 0.7,
            "ability": -0.2, "ability_se": 0.4, "questions": 60, "pass_mark_low": 0.65, "pass_mark_high": 0.75,
            "domains": "Data: 20 0.6 0.5 0.7"}


def estimates(ogive, *changes):
    return ogive.write("r.csv", table(",".join(ESTIMATE), [(ESTIMATE | change).values() for change in changes]))


def test_no_break_spaces_in_the_domains_of_an_estimate(ogive):
    ogive.run("import", "readiness", estimates(ogive, {"domains": "Data:\u00a020\u00a00.6 0.5\u00a00.7\u00a0"}))
    assert "Data: 20 0.6 0.5 0.7" in ogive.text("export", "readiness")


def test_an_imported_estimate_never_changes_and_counts_by_its_time(ogive):
    ogive.run("import", "readiness", estimates(ogive, {}))
    result = ogive.json("import", "readiness", estimates(
        ogive, {"pass_probability": 0.9}, {"created_at": "2026-01-01", "pass_probability": 0.5}))
    assert (result["added"], result["unchanged"], result["warnings"][0]["line"]) == (1, 1, 2)
    ogive.run("import", "outcomes", ogive.write("o.csv", "learner,passed,time\nann,0,2026-02-01\nann,1,\n"))
    assert ogive.text("export", "outcomes") == (
        "learner,passed,time,prior_forecast\nann,0,2026-02-01T23:59:59Z,0.5\nann,1,,0.25\n")


@pytest.mark.parametrize("column, cell", [
    ("learner", ""), ("created_at", ""), ("calibration", 0), ("verdict", "maybe"), ("answers", 1.5),
    ("pass_probability", 1), ("expected_score", 60), ("score_high", 0.4), ("ability", "nan"), ("ability_se", -1),
    ("questions", 0), ("pass_mark_high", 0.6), ("domains", "Data: 20 0.6"), ("domains", "Data: 20 6 5 7")])
def test_a_bad_estimate_is_named(ogive, column, cell):
    assert f'r.csv, line 3: "{column}" is' in ogive.error("import", "readiness", estimates(ogive, {}, {column: cell}))
