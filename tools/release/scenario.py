"""Plays the releases' scenario.txt files, whose opening comments explain their lines, against $OGIVE_BINARY."""

import csv
import itertools
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import quote

from harness import BINARY
from server_process import Reply, ServerProcess

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "OGIVE_DB"}
CALLERS = ("nobody", "stranger", "learner", "owner")


def run_program(folder: Path, *words: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([BINARY, *words], cwd=folder, input=typed, capture_output=True, text=True, env=ENVIRONMENT,
                          timeout=300)


def json_text(folder: Path, *words: str, typed: str = "") -> str:
    """What a command that must succeed prints with --json."""
    result = run_program(folder, *words, "--json", typed=typed)
    if result.returncode != 0:
        raise RuntimeError(f"ogive {' '.join(words)}: {result.stderr}")
    return result.stdout


def sql(database: Path, query: str, *values: str) -> list[sqlite3.Row]:
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.row_factory = sqlite3.Row
        return connection.execute(query, values).fetchall()


def list_commands(folder: Path) -> list[str]:
    return re.findall(r"^  ([a-z][\w-]*(?: [\w-]+)?)  ", run_program(folder, "--help").stdout, re.MULTILINE)


def expanded(line: str) -> Iterator[str]:
    """A line for each alternative of each (a|b)."""
    parts = re.split(r"\(([^()]*\|[^()]*)\)", line)
    choices = [part.split("|") if place % 2 else [part] for place, part in enumerate(parts)]
    return map("".join, itertools.product(*choices))


def redate(files: list[Path], then: datetime) -> None:
    """Moves every time in the files so that `then` is now: a forecast depends on how long ago the answers were."""
    shift = datetime.now(UTC) - then
    for file in files:
        file.write_text(re.sub(r"[\d-]{10}T[\d:]{8}Z",
                               lambda time: f"{datetime.fromisoformat(time[0]) + shift:%Y-%m-%dT%H:%M:%SZ}",
                               file.read_text("utf-8")), "utf-8")


def answer_to(question: Any) -> str:
    """A fixed rule that is right for some questions and wrong for others."""
    return ("BC" if question["position"] % 3 == 0 else "AC")[:question["choose"]]


def sit(folder: Path, exam: str, session: str) -> list[Any]:
    """Answers a session to its end, and returns each state that it went through."""
    def step(*words: str) -> Any:
        return json.loads(json_text(folder, "--exam", exam, "session", *words))

    states = [step("show", session)]
    while not (state := states[-1])["done"]:
        question = state["question"]
        if state["mode"] == "mock" and state["answered"] == state["max_length"]:
            states.append(step("submit", session))
            continue
        states.append(step("answer", session, "--item", question["id"], "--answer", answer_to(question),
                           "--seconds", "20"))
        if states[-1]["answered"] == state["answered"] and states[-1]["question"] == question:
            raise RuntimeError(f"session {session} stays at question {question['id']}")
    return states


class Play:
    """What the scenarios so far have shown. A subject is a command, such as "ogive item show", or a route."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        self.commands = list_commands(folder)
        self.faults: list[str] = []  # Steps that ended with another status than the scenario's.
        self.values: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))  # By subject and aspect.
        self.facts: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))  # The same.
        self.tried: dict[str, set[str]] = defaultdict(set)  # The words that each command was given.
        self.figures: dict[str, Any] = {}  # What the steps marked ~ printed.
        self.names: dict[str, str] = {}
        self.tokens: dict[str, str] = {}
        self.last_reply: Any = None
        self.server: ServerProcess | None = None

    def go_on(self, release: Path) -> None:
        """Plays a release's scenario, which continues that of the release before."""
        shutil.copytree(release / "inputs", self.folder, dirs_exist_ok=True)
        try:
            for line in (release / "scenario.txt").read_text("utf-8").replace("\\\n", "").splitlines():
                if line and not line.startswith("#"):
                    for step in expanded(" ".join(line.split())):
                        self.take(step)
        except (RuntimeError, KeyError, ValueError) as error:
            raise RuntimeError("\n".join([*self.faults, f"the scenario stopped at `{line}`: {error!r}"])) from error
        finally:
            self.stop_server()

    def take(self, step: str) -> None:
        first, _, rest = step.removeprefix("~ ").partition(" ")
        value = None
        if first == "set":
            self.names.update(re.findall(r"(\w+)=(\S+)", rest))
        elif first == "keep":
            self.names.update({name: str(self.last_reply[field]) for name, field in re.findall(r"(\w+)=(\w+)", rest)})
        elif first == "day":
            name, days = rest.split("=")
            self.names[name] = f"{datetime.now(UTC) + timedelta(int(days)):%Y-%m-%d}"
        elif first == "redate":
            then, *files = rest.split()
            redate([self.folder / name for name in files], datetime.fromisoformat(then))
        elif first == "as":
            self.tokens[rest] = self.names["token"]
        elif first == "serve":
            self.start_server(rest.split())
        elif first == "sit":
            value = sit(self.folder, self.names["exam"], self.names["session"])
            self.values["ogive session answer"]["json"] += value[1:-1] if value[0]["mode"] == "mock" else value[1:]
        elif rest.startswith("ogive"):
            value = self.run_command(int(first), rest)
        else:
            value = self.send_request(int(first), rest)
        if step.startswith("~ "):
            self.figures[self.filled("sit {session}" if first == "sit" else rest)] = value
        if isinstance(value, dict):
            self.last_reply = value
            self.remember(value)

    def filled(self, text: str) -> str:
        return re.sub(r"{(\w+)}", lambda name: self.names[name[1]], text)

    def remember(self, value: dict[str, Any]) -> None:
        if isinstance(value.get("question"), dict) and "session" in value:
            self.names.update(item=value["question"]["id"], answer=answer_to(value["question"]))
        if "token" in value:
            self.names.update(token=value["token"], id=value["id"])
        if "session" in value:
            self.names["session"] = value["session"]

    def run_command(self, status: int, line: str) -> Any:
        command, _, typed = self.filled(line).partition(" <<< ")
        words = shlex.split(command)[1:]
        result = run_program(self.folder, *words, *([] if "--csv" in words else ["--json"]),
                             typed=typed.replace(" ", "\n"))
        if result.returncode != status:
            self.faults.append(f"`{line}` ended with {result.returncode}, not {status}: {result.stderr.strip()}")
        if result.returncode != 0 or status != 0:
            return None
        subject = "ogive " + next(name for name in (" ".join(words[:2]), words[0]) if name in self.commands)
        self.tried[subject].update(words)
        if "--csv" in words:
            self.note_table(subject, "--csv", result.stdout)
            return None
        for flag, name in zip(words, words[1:]):
            if flag in ("-o", "--output", "--write-log"):
                text = (self.folder / name).read_text("utf-8-sig")
                if name.endswith(".csv"):
                    self.note_table(subject, name, text)
                elif name.endswith(".toml"):
                    self.values[subject]["toml"].append(tomllib.loads(text))
        value = json.loads(result.stdout)
        self.values[subject]["json"].append(value)
        return value

    def note_table(self, subject: str, name: str, text: str) -> None:
        header: list[str] = next(csv.reader(text.splitlines()), [])
        self.facts[subject][f"columns of {name}"] = {quote(column, safe=":"): "" for column in header}

    def start_server(self, words: list[str]) -> None:
        self.stop_server()
        self.server = ServerProcess([BINARY, *words], self.folder, environment=ENVIRONMENT)
        self.values[f"ogive {words[0]}"]["json when serving"].append(self.server.announced)
        self.tried[f"ogive {words[0]}"].update([*words, "--port"])
        if self.server.owner_token:
            self.tokens["owner"] = self.server.owner_token

    def stop_server(self) -> None:
        if self.server and (status := self.server.stop()) != 0:
            self.faults.append(f"the server ended with {status}, not 0")
        self.server = None

    def send_request(self, status: int, line: str) -> Any:
        parts = re.fullmatch(r"(?:([a-z]+) )?([A-Z]+) (\S+)(?: key=(\S+))?(?: (.*))?", line)
        if not parts or not self.server:
            raise ValueError("this is no request to a running server")
        server, (caller, method, path, key, body) = self.server, parts.groups()
        content = body and ((self.folder / body[1:]).read_bytes() if body[0] == "@" else self.filled(body))
        subject = f"{method} {path.partition('?')[0]}"

        def send(sender: str) -> Reply:
            token = None if sender == "nobody" else self.tokens[sender]
            return server.request(method, self.filled(path), content, token, {"Idempotency-Key": key} if key else None)

        if subject in self.facts or status >= 400:
            reply = send(caller or "owner")
        else:
            replies = {sender: send(sender) for sender in CALLERS}
            self.facts[subject]["callers"] = {sender: str(reply.status) for sender, reply in replies.items()}
            reply = replies[caller or "owner"]
        if reply.status != status:
            self.faults.append(f"`{line}` got {reply.status}, not {status}: {reply.text[:300]}")
            return None
        subject = subject if status < 400 else "a refused request"
        self.facts[subject]["content"][reply.headers.get_content_type()] = ""
        if "Idempotent-Replayed" in reply.headers:
            self.facts[subject]["headers"]["Idempotent-Replayed"] = reply.headers["Idempotent-Replayed"]
        if "json" not in reply.headers.get_content_type():
            return None
        self.values[subject]["json"].append(reply.json)
        return reply.json
