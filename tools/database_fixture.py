#!/usr/bin/env python3
"""Writes the database that a release keeps as a fixture, and what it reads back as.

    tools/database_fixture.py tests/fixtures/databases [--replace]

--replace writes the files of a format again, which is only for one that has not been released.
It fills every table through the program and its server. The questions are model-written and all answers simulated.
"""

import base64
import csv
import io
import json
import random
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness import BINARY
from release.scenario import json_text, sql
from server_process import ServerProcess

QUESTIONS = """\
id,question,A,B,C,key,domain,topics,explanation,explanation_A,trap,source_url,difficulty
n1,What is 7 × 8?,54,56,64,B,Numbers,products,Seven eights are 56.,That is 6 × 9.,,,easy
n2,What is half of 90?,45,40,55,A,Numbers,fractions,45 + 45 = 90.,,,,easy
n3,Which numbers are prime?,2,9,11,AC,Numbers,primes;products,9 is 3 × 3.,,Not every odd number is prime.,,hard
n4,What is 15% of 200?,15,30,45,A,Numbers,fractions,,,,,medium
n5,What is `2 ** 5`?,10,25,32,C,Numbers,products,,,,https://example.org/powers,
n6,What is a half of ninety?,55,45,40,B,Numbers,fractions,,,,,
g1,How many sides has a hexagon?,5,8,6,C,Shapes,polygons,Hexa- means six.,,,,easy
g2,"A triangle's angles, added up, make what?",180°,270°,360°,A,Shapes,angles,,,,,medium
g3,How many faces has a cube?,4,6,8,B,Shapes,solids,,,Eight is the number of corners.,,
g4,How large is each angle of a square?,45°,60°,90°,C,Shapes,angles;polygons,,,,,
g5,How many edges has a tetrahedron?,6,4,8,A,Shapes,solids,,,,,hard
g6,How many corners has a circle?,None,One,Countless,A,Shapes,,,,,,
"""
MARKED_UP = """\
id,question,A,B,key,explanation,explanation_B,trap,keeps_order,text_format,explanation_format,trap_format,\
text_format_A,explanation_format_B
m1,What is <u>half</u> of $x^2$?,$x^2/2$,$5 to $10,A,Divide by **two**.,*No* price.,Not $x$.,yes,markdown,markdown,\
markdown,markdown,markdown
"""
WHOLE_ANSWERS = json.dumps([
    {"id": "w1", "question": "Half of 5 is [[1]], which is [[2]].", "type": "blanks", "blanks": [
        {"type": "number", "answer": 2.5, "tolerance": 0.01},
        {"choices": ["whole", "a fraction"], "answer": "a fraction"}]},
    {"id": "w2", "question": "Name the shape with three sides.", "type": "text", "answer": ["triangle", "trigon"]},
    {"id": "w3", "question": "Which number is odd?", "options": ["2", "3", "4"], "answer": "B"}])
KEYS = {row["id"]: row["key"] for row in csv.DictReader(io.StringIO(QUESTIONS))} | {"n4": "B"}  # The file's is wrong.
BLUEPRINT = "questions = 6\nminutes = 30\npass_mark = [0.6, 0.7]\n[domains]\nNumbers = 2\nShapes = 1\n"
DOTS = "".join(f'<circle cx="{5 * n}" cy="5" r="2"/>' for n in range(1, 20))  # A tiny picture would stay in its text.
PICTURE = "data:image/svg+xml;base64," + base64.b64encode(
    f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="10">{DOTS}</svg>'.encode()).decode()
# Fields that a release may word or work out differently.
NOT_KEPT = {"database", "next", "warnings"}


def value_of(words: Sequence[str], printed: str) -> Any:
    """What a command printed with --json. An export is parsed, so that it too can gain fields."""
    value = json.loads(printed)
    if "export" not in words or "content" not in value:
        return value
    if "blueprint" in words:
        return tomllib.loads(value["content"])
    return list(csv.DictReader(io.StringIO(value["content"])))


def kept(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: kept(field) for name, field in value.items() if name not in NOT_KEPT}
    return [kept(entry) for entry in value] if isinstance(value, list) else value


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path

    def run(self, *words: str, stdin: str = "") -> Any:
        return value_of(words, json_text(self.path.parent, "--db", self.path.name, *words, typed=stdin))

    def maths(self, *words: str, stdin: str = "") -> Any:
        return self.run("--exam", "maths", *words, stdin=stdin)

    def copy(self, name: str) -> "Database":
        return Database(shutil.copyfile(self.path, self.path.with_name(name)))

    @contextmanager
    def served(self) -> Iterator[ServerProcess]:
        server = ServerProcess([BINARY, "--db", self.path, "serve"], self.path.parent)
        try:
            yield server
        finally:
            server.stop()


def simulated_answer(item: str, chance: float, generator: random.Random) -> str:
    return KEYS[item] if generator.random() < chance else generator.choice([x for x in "ABC" if x != KEYS[item]])


def add_bank_and_evidence(database: Database) -> None:
    generator = random.Random(1)
    database.maths("import", "questions", "-", stdin=QUESTIONS)
    database.maths("import", "blueprint", "-", stdin=BLUEPRINT)
    votes = "".join(f"{item},{key},{generator.randint(8, 30)},{source}\n{item},other,3,{source}\n"
                    for item, key in list(KEYS.items())[:4] for source in ("simulated-1", "simulated-2"))
    database.maths("import", "votes", "-", stdin="item,answer,votes,source\n" + votes)
    database.maths("calibrate")

    log = "learner,item,answer,time,seconds,group\n"
    for number in range(12):
        for place, item in enumerate(generator.sample(list(KEYS), 8)):
            log += (f"simulated-{number},{item},{simulated_answer(item, 0.45 + 0.04 * number, generator)},"
                    f"2025-03-{1 + 7 * (place // 4):02}T10:0{place}:00Z,{10.5 + place},class-{number % 2}\n")
    database.maths("import", "responses", "-", stdin=log)


def add_fixes(database: Database) -> None:
    for fix in ("set-key n4 B", "set-key g3 C", "undo-key g3", "variants n2 n6", "retire g6", "dismiss n3 misfit",
                "report g5 --learner simulated-1 --comment Unclear", "dismiss g5 reported",
                "report g4 --learner simulated-2"):
        database.maths("item", *fix.split())
    database.maths("calibrate", "--model", "3pl")
    database.maths("calibrate", "--model", "2pl")
    database.maths("calibration", "rollback")


def add_sessions(database: Database) -> None:
    generator = random.Random(2)

    def sit(learner: str, flags: str, answers: int) -> Any:
        state = database.maths("session", "start", "--learner", learner, "--seed", "1", *flags.split())
        for _ in range(answers):
            item = state["question"]["id"]
            state = database.maths("session", "answer", state["session"], "--item", item, "--seconds", "12.5",
                                   "--answer", simulated_answer(item, 0.6, generator))
        return state

    sit("ada", "--length 3 --pilots 1 --select mfi --max-exposure 0.9 --request-key first", 4)
    database.maths("session", "submit", sit("ada", "--mode mock --shuffle-options", 4)["session"])
    sit("ada", "--mode practice --length 2 --domain Shapes", 2)
    sit("zoë", "--precision 0.2 --confidence 0.99 --min-length 4 --max-length 6", 2)
    sit("zoë", "--mode practice --topic products", 1)
    mock = sit("zoë", "--mode mock --minutes 0 --shuffle-options", 2)
    database.maths("session", "flag", mock["session"], "--item", mock["question"]["id"])
    database.maths("session", "go", mock["session"], "5")
    sit("late", "--mode mock", 0)


def add_readiness(database: Database) -> None:
    database.maths("readiness", "--all")
    database.maths("import", "outcomes", "-", stdin="learner,passed,time\nada,1,\nsimulated-0,0,2025-04-01\n")


def add_second_exam(database: Database) -> None:
    """Bare items, imported parameters and readiness from another database."""
    for kind, content, *flags in (
            ("parameters", "item,a,b,c\nb1,1.2,-0.5,0.2\nb2,0.8,0.3,0\nb3,1.5,1,0.1\n", "--anchor"),
            ("responses", "learner,item,correct\nada,b1,1\nada,b2,0\nada,b1,0\n"),
            ("readiness", "learner,created_at,calibration,verdict,answers,pass_probability,expected_score,score_low,"
             "score_high,ability,ability_se,questions,pass_mark_low,pass_mark_high\n"
             "ada,2025-01-05T09:00:00Z,7,borderline,25,0.55,0.71,0.58,0.83,0.4,0.35,50,0.7,0.7\n")):
        database.run("--exam", "bare", "import", kind, "-", *flags, stdin=content)


def add_marked_up_exam(database: Database) -> None:
    database.run("--exam", "marked", "import", "questions", "-", stdin=MARKED_UP)


def add_whole_answers(database: Database) -> None:
    log = "learner,item,answer\nada,w1,2.5 | whole\nada,w2,Triangle\nada,w3,C\n"
    for kind, content in [("questions", WHOLE_ANSWERS), ("responses", log)]:
        database.run("--exam", "whole", "import", kind, "-", stdin=content)
    database.run("--exam", "whole", "calibrate", "--model", "nested")


def add_assembly(database: Database) -> None:
    """Constraints, a passage, a form, and an exam that is open on its shadow test."""
    questions = [{"id": f"c{n}", "question": f"What do {n} pens cost?", "options": [f"{2 * n}", f"{3 * n}"],
                  "answer": "A"} | ({"passage": {"id": "shop", "text": "A pen costs 2."}} if n < 3 else {})
                 for n in range(1, 7)]
    blueprint = ('questions = 4\nenemies = [["c5", "c6"]]\nconstraints = [{where = {level = 1}, min = 2}]\n'
                 "[scale]\nmin = 100\nmax = 1000\npass = 700\n")
    for kind, content in [("questions", json.dumps(questions)), ("attributes", "id,level\nc1,1\nc2,1\nc3,2\n"),
                          ("blueprint", blueprint)]:
        database.run("--exam", "planned", "import", kind, "-", stdin=content)
    for line in ("calibrate", "forms build --count 1 --seed 1", "session start --learner ada --seed 1"):
        database.run("--exam", "planned", *line.split())


def add_study(database: Database) -> None:
    """A plan and a note. The learner's token opens two mocks on one form, so the second one's answer is sealed."""
    planned = ("--exam", "planned")
    database.run(*planned, "study", "--learner", "ada", "--minutes", "20", "--time-zone", "Asia/Tokyo")
    database.run(*planned, "note", "set", "c1", "--learner", "ada", "--note", "Twice the number.")
    token = database.run(*planned, "token", "create", "--learner", "bo")["token"]
    with database.served() as server:
        def post(path: str, body: dict[str, str]) -> Any:
            return server.request("POST", f"/v1/exams/planned/{path}", body, token).json

        _, second = (post("learners/bo/sessions", {"form": "Practice exam 1"}) for _ in range(2))
        post(f"sessions/{second['session']}/answers", {"item": second["question"]["id"], "answer": "A"})
        post(f"sessions/{second['session']}/submit", {})


def add_upkeep(database: Database) -> None:
    """A bank that its owner has looked after: an edit, a picture, a new exam version and a new name."""
    def run(*words: str, stdin: str = "") -> Any:
        return database.run("--exam", "draft", *words, stdin=stdin)

    run("import", "questions", "-", stdin=QUESTIONS)
    run("import", "responses", "-", "--skip-bad-rows", stdin="learner,item,answer\nada,n1,B\nada,n2,A\nada,n3,Z\n")
    run("item", "edit", "n1", "--text", "What is 7 × 9?", "--option", "B=63", "--statistics", "afresh")
    run("import", "questions", "-", stdin=f'id,question,A,B,key,text_format\np1,"Which is it? ![Dots]({PICTURE})",'
                                          "Dots,A line,A,markdown\n")
    run("versions", "add", "--name", "Second", "--rename", "Shapes=Geometry")
    database.run("exams", "rename", "draft", "kept")
    database.run("exams", "create", "spare")
    database.run("exams", "delete", "spare", "--confirm", "spare")


def add_class_and_site(database: Database) -> None:
    def run(*words: str) -> Any:
        return database.run("--exam", "planned", *words)

    run("learner", "add", "Ada L.", "--id", "ada2")
    run("learner", "merge", "--learner", "ada2", "--into", "ada")
    run("assignment", "set", "Practice exam 1", "--due", "2999-01-01", "--time-zone", "UTC")
    run("guests", "set", "--enabled", "1")
    run("session", "start", "--learner", run("guests", "add")["learner"], "--mode", "practice")
    database.run("origin", "add", "https://example.org")
    database.run("brand", "set", "--name", "Example Academy", "--colour", "0a7d55")


def add_access(database: Database) -> tuple[dict[str, str], dict[str, Any]]:
    """Returns the tokens' secrets, and a keyed request with its reply."""
    tokens = {"owner": database.run("token", "create", "--owner", "--label", "fixture")["token"]}
    for name, *flags in (("revoked",), ("expired", "--days", "1")):
        tokens[name] = database.maths("token", "create", "--learner", "ada", "--label", name, *flags)["token"]
    database.run("token", "revoke", tokens["revoked"])
    receipt = {"path": "/v1/exams/maths/links", "key": "link-1", "body": '{"learners": ["zoë"], "days": 36500}'}
    with database.served() as server:
        reply = server.request("POST", receipt["path"], receipt["body"], tokens["owner"],
                               {"Idempotency-Key": receipt["key"]})
    tokens["learner"] = reply.json["results"][0]["token"]
    return tokens, receipt | {"status": reply.status, "value": reply.json}


def let_time_run_out(database: Database) -> None:
    """The only writes in SQL: what is meant to have expired must have, whatever a test's clock says."""
    sql(database.path, "UPDATE tokens SET created_at = 0, expires_at = 86400 WHERE label = 'expired'")
    sql(database.path, "UPDATE guests SET expires_at = 32503680000")  # The year 3000: this one must not have.
    sql(database.path, "UPDATE sessions SET started_at = 0 WHERE finished_at IS NULL AND minutes IS NOT NULL")


def read_through_commands(database: Database) -> list[dict[str, Any]]:
    """In the order to repeat them in: showing the overdue session adds a readiness row of that day."""
    exports = [f"export {kind}" for kind in "questions votes responses parameters blueprint outcomes readiness".split()]
    lines = ["status", "token list", "--exam marked items", "--exam marked export questions"]
    lines += [f"--exam whole export {kind}" for kind in ("questions", "responses", "parameters")]
    lines += [f"--exam planned {line}" for line in ("export questions", "export blueprint", "forms list",
                                                    "session show s8")]
    lines += [f"--exam kept {line}" for line in ("export questions", "export responses", "change list", "import list",
                                                 "item versions n1", "versions list")]
    lines += ["--exam planned learner list", "--exam whole events", "origin list", "brand show"]
    lines += [f"--exam {exam} {line}" for exam in ("maths", "bare") for line in ["items", "calibration list", *exports]]
    lines += [f"--exam maths {line}" for line in (
        "calibration diff 1 3", "outcomes", "item restore n4", "item restore g3", "item dismiss n3 misfit",
        "session list --learner ada", "session list --learner zoë", "session start --learner ada --request-key first",
        *(f"session review s{number}" for number in (1, 2, 3, 5)),
        *(f"session show s{number}" for number in range(1, 8)))]
    readings = [{"command": line, "value": kept(database.run(*line.split()))} for line in lines]
    again = database.maths("import", "questions", "-", stdin=QUESTIONS)
    return [*readings, {"command": "--exam maths import questions -", "stdin": QUESTIONS,
                        "value": {count: again[count] for count in ("added", "updated", "unchanged")}}]


def read_through_server(database: Database, tokens: dict[str, str]) -> list[dict[str, Any]]:
    maths = "/v1/exams/maths"
    requests = [("owner", path) for path in ("/v1/exams", "/v1/tokens", f"{maths}/learners", f"{maths}/calibrations",
                                             f"{maths}/items/n3", f"{maths}/sessions/s2/review")]
    requests += [("learner", path) for path in ("/v1/me", f"{maths}/outline", f"{maths}/learners/zo%C3%AB/sessions",
                                                f"{maths}/sessions/s6")]
    with database.served() as server:
        replies = [server.request("GET", path, token=tokens[token]) for token, path in requests]
    if refused := [reply.text for reply in replies if reply.status != 200]:
        raise RuntimeError(refused)
    return [{"token": token, "path": path, "value": kept(reply.json)}
            for (token, path), reply in zip(requests, replies)]


def read_reports(database: Database) -> list[dict[str, Any]]:
    return [{name: entry[name] for name in ("item", "dismissed", "reports")}
            for entry in database.maths("audit", "--dismissed") if entry["flag"] == "reported"]


def write_fixture(folder: Path, replace: bool = False) -> Path:
    """Writes format-N.sqlite and format-N.json, and returns the first."""
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(Path(scratch) / "fixture.db")
        for add in (add_bank_and_evidence, add_fixes, add_sessions, add_readiness, add_second_exam, add_marked_up_exam,
                    add_whole_answers, add_assembly, add_study, add_upkeep, add_class_and_site):
            add(database)
        tokens, receipt = add_access(database)
        let_time_run_out(database)
        database.run("compact")

        [(version,)] = sql(database.path, "PRAGMA user_version")
        target = folder / f"format-{version}.sqlite"
        if target.exists() and not replace:
            sys.exit(f"{target} exists, and a released fixture never changes")
        expected = {"commands": read_through_commands(database.copy("commands.db")),
                    "requests": read_through_server(database.copy("requests.db"), tokens),
                    "reports": read_reports(database.copy("reports.db")), "tokens": tokens, "receipt": receipt}
        shutil.copyfile(database.path, target)
    target.with_suffix(".json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n", "utf-8")
    return target


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--replace"]):
        sys.exit(__doc__)
    print(write_fixture(Path(sys.argv[1]), replace="--replace" in sys.argv))
