"""Attributes, and the blueprint's keys for assembling an exam, as files."""

import pytest

QUESTIONS = "id,question,A,B,key\n" + "".join(f"q{n},Which is {n}?,a,b,A\n" for n in (1, 2, 3))
BLUEPRINT = """questions = 2
order_by = "level"
include = ["q1"]
enemies = [
  ["q2", "q3"],
]
constraints = [
  { name = "Low", where = { level = [3, 4], "item type" = "MC" }, min = 1 },
  { where = { p = { min = 0.2, max = 0.9 } }, max = 2 },
]

[passages]
count = 1
max_questions = 2

[scale]
min = 100
max = 1000
pass = 700
"""


def counts(ogive, kind, name, text):
    result = ogive.json("import", kind, ogive.write(name, text))
    return result["added"], result["updated"], result["unchanged"]


def test_attributes_and_blueprint_import_again_and_export_unchanged(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", QUESTIONS))
    table = "Item ID;Level;Item Type;P;Case study\nq1;4;MC;0,45;S1\nQ2;3;=Drag;0,8;S1\nq3;5;;0,3;NA\nTotal;12;;;\n"
    assert counts(ogive, "attributes", "a.csv", table) == (3, 0, 0)
    exported = ogive.text("export", "attributes")
    assert exported == 'id,item_type,level,p,passage\nq1,MC,4,"0,45",S1\nq2,\'=Drag,3,"0,8",S1\nq3,,5,"0,3",\n'
    assert counts(ogive, "attributes", "a.csv", exported) == (0, 0, 3)
    assert counts(ogive, "attributes", "a.csv", "id,level\nq1,\nq2,3\n") == (0, 1, 1)
    assert ogive.sql("SELECT name FROM attributes WHERE item_id = 1 ORDER BY name") == [("item_type",), ("p",)]
    assert counts(ogive, "blueprint", "b.toml", BLUEPRINT) == (1, 0, 0)
    assert ogive.text("export", "blueprint") == BLUEPRINT


def test_bad_attributes_are_named_by_line(ogive):
    ogive.run("import", "questions", ogive.write("bank.csv", QUESTIONS))
    for table, causes in [
        (f"id,passage\nq1,a\nq1,b\n,c\nq2,{'long ' * 60}\n",
         ['line 3: "q1" has other values on line 2', "line 4", "line 5", "the passage's id"]),
        ("id,level\nq1,1\nq9,2\n", ['line 3: no question has the id "q9"']),
        ("id,Item Type,item-type\nq1,a,b\n", ['two columns are called "item_type"']),
        ("id,passage,passage text\nq1,a,b\n", ["table of questions"]),
    ]:
        message = ogive.error("import", "attributes", ogive.write("a.csv", table))
        assert all(cause in message for cause in causes), message


@pytest.mark.parametrize("text, cause", [
    ("constraints = 3", "constraints must be a list"),
    ("constraints = [3]", "a constraint must look like"),
    ("constraints = [{ where = { a = 1 } }]", "needs where, and min or max"),
    ("constraints = [{ where = { a = 1 }, mni = 1 }]", '"mni" is none of the keys of a constraint'),
    ("constraints = [{ where = { a = 1 }, min = 3, max = 2 }]", "its min above its max"),
    ('constraints = [{ where = { a = 1 }, min = "20%" }]', "min must be a whole number"),
    ("constraints = [{ where = { a = [] }, min = 1 }]", "each entry of where needs"),
    ("constraints = [{ where = { a = [[1]] }, min = 1 }]", "must be a number, or a text"),
    ('constraints = [{ where = { a = { min = "x" } }, min = 1 }]', 'the min of "a" must be a number'),
    ("constraints = [{ where = { a = { min = 2, max = 1 } }, min = 1 }]", 'the range of "a"'),
    ('enemies = [["q1"]]', "at least two ids"),
    ('together = [["q1", "q1"]]', '"q1" stands twice'),
    ('include = "q1"', "include needs a list of ids"),
    ("order_by = 3", "order_by must be the name"),
    ("passages = 3", "passages must be a section"),
    ("passages = { min_questions = 3, max_questions = 2 }", "min_questions is above"),
    ("scale = { min = 100, max = 1000 }", "three rising numbers"),
    ("pass_mark = 700", "add a section [scale]"),
])
def test_a_fault_in_a_blueprint_is_named_by_line(ogive, text, cause):
    message = ogive.error("import", "blueprint", ogive.write("b.toml", f"questions = 5\n{text}\n"))
    assert "b.toml, line 2: " in message and cause in message
