"""Follows the manual's walks: runs each page's own commands, and holds their output to what the page shows."""

import csv
import os
import re
import shutil
import signal
import subprocess

import pytest

from harness import BINARY, ROOT
from server_process import Client

DOCS = ROOT / "docs"
SHOWN_ADDRESS = "127.0.0.1:8080"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def fits(shown, printed):
    """A … stands for any part of a line or, on a line of its own, for any number of lines."""
    pattern = "".join(r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, printed) is not None


class Reader:
    """Types into a shell that has `ogive` on its path, in a copy of the sample files."""

    def __init__(self, ogive):
        self.folder = shutil.copytree(DOCS / "examples", ogive.folder, dirs_exist_ok=True)
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "ogive").symlink_to(BINARY)
        self.environment = ogive.environment | {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        self.process = self.server = self.owner_token = None

    def run(self, command):
        """Both streams, as on a screen. Every question of an exam is answered with A."""
        result = subprocess.run(["sh", "-ec" if "\n" in command else "-c", command], cwd=self.folder, input="A\n" * 30,
                                env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                                timeout=300)
        assert result.returncode == 0, result.stdout
        return result.stdout

    def serve(self, command):
        """On a free port, which is given back as the one that the pages show."""
        self.process = subprocess.Popen(["sh", "-c", f"exec {command} --port 0"], cwd=self.folder, env=self.environment,
                                        stdout=subprocess.PIPE, text=True)
        printed = ""
        while "#token=" not in printed and (line := self.process.stdout.readline()):
            printed += line
        port, self.owner_token = re.search(r":(\d+)/owner#token=(\S+)", printed).groups()
        self.server = Client(int(port))
        return printed.replace(f"127.0.0.1:{port}", SHOWN_ADDRESS)

    def follow(self, page):
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE)
        assert steps
        for command, shown in steps:
            printed = self.serve(command) if command.endswith(" serve") else self.run(command)
            assert fits(shown, printed), f"{page} should show:\n$ {command}\n{printed}"


@pytest.fixture
def reader(ogive):
    reader = Reader(ogive)
    yield reader
    if reader.process:
        with reader.process:
            reader.process.send_signal(signal.SIGTERM)
        assert reader.process.returncode == 0


def test_what_a_page_shows_must_be_all_that_was_printed():
    assert fits("Took … s.\n…\nDone.\n", "Took 0.2 s.\nOne.\nTwo.\nDone.\n")
    for printed in ("Took 0.2 s.\nDone.\nMore.\n", "Took 0.2\n s.\nDone.\n", "Took 0.2 s.\nDone!\n"):
        assert not fits("Took … s.\n…\nDone.\n", printed)


def test_a_practice_site_with_votes(reader, ogive):
    reader.follow("walks/practice-site.md")
    assert ogive.sql("SELECT learner, answers FROM readiness") == [("me", 10)]
    assert "<svg" in (reader.folder / "report.html").read_text()

    # What the page's first element asks of the server. tests/browser/embed.test.js runs the elements themselves.
    [html] = blocks("walks/practice-site.md", "html")
    assert html in (reader.folder / "question-page.html").read_text()
    script, item = re.search(rf'src="http://{SHOWN_ADDRESS}(.*?)".*item="(.*?)"', html, re.DOTALL).groups()
    site = {"Origin": "http://127.0.0.1:3000"}
    assert reader.server.request("GET", script, headers=site).status == 200
    guest = reader.server.request("POST", "/v1/exams/default/guests", headers=site).json
    reply = reader.server.request("POST", f"/v1/exams/default/learners/{guest['learner']}/sessions",
                                  {"mode": "practice", "items": [item]}, guest["token"], site)
    assert (reply.json["question"]["id"], reply.headers["Access-Control-Allow-Origin"]) == (item, site["Origin"])


def test_a_trainer_with_a_class(reader):
    reader.follow("walks/class.md")
    assert "Teach next: Geometry" in (reader.folder / "class.html").read_text()
    [link] = reader.server.request("POST", "/v1/exams/default/links", {"learners": ["Grace"]},
                                   reader.owner_token).json["results"]
    work = reader.server.request("GET", "/v1/exams/default/learners/Grace/assignments", token=link["token"]).json
    assert [(one["form"], one["status"], one["late"]) for one in work["results"]] == [
        ("Practice exam 1", "not_started", False)]


def test_the_same_class_from_moodle_gets_the_same_marks(reader, ogive):
    questions, learners = (list(csv.DictReader((reader.folder / name).read_text(encoding="utf-8").splitlines()))
                           for name in ("questions.csv", "class-answers.csv"))
    reader.run("ogive import questions questions.csv\nogive import responses class-answers.csv\n"
               "ogive export questions -o moodle-questions.xml")
    with open(reader.folder / "moodle-responses.csv", "w", newline="", encoding="utf-8") as file:
        report = csv.writer(file)
        report.writerow(["Username", "State"] + [f"{column} {number}" for number in range(1, len(questions) + 1)
                                                 for column in ("Question", "Response", "Right answer")])
        report.writerows([learner["name"], "Finished"]
                         + [one[column] for one in questions for column in ("question", learner[one["id"]], one["key"])]
                         for learner in learners)
    marks = "SELECT learner, item, answer, correct FROM response_log ORDER BY learner, item"
    from_spreadsheet = ogive.sql(marks)

    [commands] = blocks("walks/class.md", "sh")
    reader.run(commands)
    ogive.database = reader.folder / "class.db"
    assert ogive.sql(marks) == from_spreadsheet and len(from_spreadsheet) == 12 * 16


def test_a_psychometrician_on_the_command_line(reader, ogive):
    reader.follow("walks/mirt.md")
    assert not ogive.database.exists()


def test_a_psychometrician_in_r(reader):
    if subprocess.run("Rscript -e 'find.package(\"mirt\")'", shell=True, capture_output=True).returncode != 0:
        pytest.skip("R with the package mirt is not installed")
    reader.follow("walks/mirt.md")
    [code] = blocks("walks/mirt.md", "r")
    (reader.folder / "walk.R").write_text(code)
    assert reader.run("Rscript walk.R 2> messages.txt").splitlines() == re.findall(r"^#> (.*)", code, re.MULTILINE)


def test_the_examples_of_using_the_command_line(reader):
    reader.follow("commands.md")
