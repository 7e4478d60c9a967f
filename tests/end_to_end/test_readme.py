"""Runs the commands that the README shows, and follows the manual's links."""

import csv
import random
import re
import shlex

import pytest

from harness import ROOT
from server_process import ServerProcess

README = (ROOT / "README.md").read_text()
SCRIPTS, TO_A_REPORT, WITH_A_CLASS, BESIDE_MIRT = (
    [shlex.split(line, comments=True) for line in block.splitlines()]
    for block in re.findall(r"^```sh\n(.*?)^```", README, re.MULTILINE | re.DOTALL))


def follow(ogive, commands, typed=""):
    (ogive.folder / "docs").symlink_to(ROOT / "docs")
    assert {command[0] for command in commands} == {"build/ogive"}
    return [ogive.text(*command[1:], stdin=typed) for command in commands]


def sample_questions():
    with open(ROOT / "docs/examples/questions.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def simulated_marks(learners, questions):
    generator = random.Random(1)
    abilities = [generator.uniform(0.2, 0.95) for _ in range(learners)]
    return [[generator.random() < ability for _ in range(questions)] for ability in abilities]


def test_the_two_scripts_are_what_ci_runs():
    assert SCRIPTS == [["tools/demo.sh"], ["tools/test.sh"]]
    assert "\ntools/test.sh\n" in (ROOT / ".ci/run").read_text()


def test_five_commands_lead_from_files_to_a_report(ogive):
    assert len(TO_A_REPORT) == 5
    follow(ogive, TO_A_REPORT, typed="A\n" * 30)
    [(learner, answers)] = ogive.sql("SELECT learner, answers FROM readiness")
    assert learner == "me" and answers == ogive.sql("SELECT count(*) FROM responses")[0][0] >= 10
    assert "<svg" in (ogive.folder / "report.html").read_text()


def test_a_moodle_export_leads_to_a_cohort_report_and_a_link(ogive):
    questions = sample_questions()
    ogive.text("--db", "source.db", "import", "questions", ROOT / "docs/examples/questions.csv")
    ogive.text("--db", "source.db", "export", "questions", "-o", "moodle-questions.xml")
    with open(ogive.folder / "moodle-responses.csv", "w", newline="", encoding="utf-8") as file:
        report = csv.writer(file)
        report.writerow(["Email address", "State"] + [f"{column} {number}" for number in range(1, len(questions) + 1)
                                                      for column in ("Question", "Response", "Right answer")])
        for learner, marks in enumerate(simulated_marks(20, len(questions))):
            row = [f"simulated-{learner}@example.org", "Finished"]
            for question, right in zip(questions, marks):
                wrong = "B" if question["key"] == "A" else "A"
                row += [question["question"], question[question["key"] if right else wrong], question[question["key"]]]
            report.writerow(row)

    *steps, serve = WITH_A_CLASS
    follow(ogive, steps)
    [exam] = ogive.json("--db", "class.db", "status")["exams"]
    assert (exam["items"], exam["learners"], exam["responses"]) == (len(questions), 20, 20 * len(questions))
    assert "simulated-19@example.org" in (ogive.folder / "class.html").read_text()
    server = ServerProcess([ogive.binary, *serve[1:]], ogive.folder, environment=ogive.environment)
    try:
        assert "/owner#token=" in server.announced["owner_link"]
        assert server.request("GET", "/owner").status == 200
    finally:
        assert server.stop() == 0


@pytest.mark.parametrize("layout", ["long", "wide"])
def test_a_log_is_fitted_and_scored_without_a_database(ogive, layout):
    marks = simulated_marks(300, 8)
    if layout == "long":
        rows = ["learner,item,correct"] + [f"l{learner},i{item},{int(right)}" for learner, row in enumerate(marks)
                                           for item, right in enumerate(row)]
    else:
        rows = [",".join(f"i{item}" for item in range(8))] + [",".join(str(int(mark)) for mark in row) for row in marks]
    ogive.write("log.csv", "\n".join(rows) + "\n")
    _, scores = follow(ogive, BESIDE_MIRT)
    assert len((ogive.folder / "parameters.csv").read_text().splitlines()) == 1 + 8
    assert len(scores.splitlines()) > 300 and not ogive.database.exists()


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    broken = []
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "code", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
