"""What a program offers to scripts, sites and SQL clients, and whether it still offers what a release did."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from harness import ROOT
from release.recording import Facts, Recording, paired
from release.scenario import Play, run_program

# How the help names a value that is a number.
NUMBER_NAMES = {"AMOUNT", "D", "DAYS", "FROM", "K", "M", "MIB", "N", "NUMBER", "P", "POINTS", "POSITION", "R", "S",
                "SE", "SECONDS", "SHARE", "TO", "V", "X"}
# Objects whose keys are data.
MAPS = {"rows", "stop_reasons", "toml.domains"}
# What a caller sends may come to allow more. What a caller reads may not.
INPUTS = ("arguments", "flags", "query", "body")
DESCRIPTION = "GET /openapi.json"
# Tables that only serve searches, counts and imports under way. docs/database.md says that they may change.
WORKING_TABLES = r"(item_search|learner_words|draft).*|item_words|response_counts|group_sizes|token_counts|exam_totals"
TYPE_NAMES = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string", bytes: "blob",
              dict: "object"}


def kind_of(value_name: str) -> str:
    if "|" in value_name:
        return value_name
    return "switch" if not value_name else "number" if value_name in NUMBER_NAMES else "text"


def described_flags(section: str) -> Facts:
    flags = re.findall(r"^  (?:(-\w), )?(--[\w-]+)(?: (\S+))?", section, re.MULTILINE)
    return {name: kind_of(value) for letter, flag, value in flags for name in (flag, letter) if name}


def described_commands(folder: Path, commands: Iterable[str]) -> Recording:
    """From each command's help, which is made from the table that its parser reads."""
    shared = "Flags for every command:"
    found = {"ogive": {"flags": described_flags(run_program(folder, "--help").stdout.partition(shared)[2])}}
    for command in commands:
        text = run_program(folder, *command.split(), "--help").stdout.partition(shared)[0]
        usage = text.partition(f"Usage: ogive {command}")[2].partition("\n")[0].removesuffix(" [flags]")
        names = usage.partition(" --")[0].split()
        required = [str(place) for place, name in enumerate(names, 1) if not name.startswith("[")]
        arguments = {str(place): kind_of(name.strip("[.]")) for place, name in enumerate(names, 1)}
        if names and "..." in names[-1]:
            arguments["more"] = arguments[str(len(names))]
        found[f"ogive {command}"] = {"arguments": arguments, "flags": described_flags(text),
                                     "required": dict.fromkeys(required + re.findall(r"--[\w-]+", usage), "")}
    return found


def alternatives(schema: Any, description: Any) -> Iterator[Any]:
    """A part of the OpenAPI description without its references, unions and extensions."""
    if "$ref" in schema:
        _, _, kind, name = schema["$ref"].split("/")
        yield from alternatives(description["components"][kind][name], description)
    elif parts := schema.get("oneOf") or schema.get("allOf"):
        for part in parts:
            yield from alternatives(part, description)
    else:
        yield schema


def accepted(schema: Any, description: Any) -> str:
    kinds = []
    for part in alternatives(schema, description):
        if "items" in part:
            kinds += [f"[{kind}]" for kind in accepted(part["items"], description).split("|")]
        else:
            kinds += part.get("enum") or (part["type"] if isinstance(part["type"], list) else [part["type"]])
    return "|".join(filter(None, kinds))


def described_fields(schema: Any, description: Any, path: str) -> Iterator[tuple[str, str, Any, bool]]:
    """Each field at any depth: the path to its object, its name, its schema and whether it is required."""
    for part in alternatives(schema, description):
        if "items" in part:
            yield from described_fields(part["items"], description, f"{path}[]")
        for name, field in part.get("properties", {}).items():
            yield path, name, field, name in part.get("required", [])
            yield from described_fields(field, description, f"{path}.{name}")


def described_route(operation: Any, description: Any) -> dict[str, Facts]:
    def json_schema(message: Any) -> Any:
        return message.get("content", {}).get("application/json", {}).get("schema", {})

    aspects: dict[str, Facts] = {"query": {}, "required": {}, "words": {}}
    for entry in operation.get("parameters", []):
        [parameter] = alternatives(entry, description)
        if parameter["in"] != "path":
            schema = parameter["schema"] if "schema" in parameter else json_schema(parameter)
            aspects["query"][parameter["name"]] = accepted(schema, description)
            if parameter.get("required"):
                aspects["required"][parameter["name"]] = ""
    body = json_schema(operation.get("requestBody", {}))
    for path, name, field, required in described_fields(body, description, "body"):
        aspects.setdefault(path, {})[name] = accepted(field, description)
        if required:
            aspects["required"][f"{path}.{name}"] = ""
    for reply in operation["responses"].values():
        for _, name, field, _ in described_fields(json_schema(reply), description, ""):
            if "enum" in field:
                aspects["words"][name] = accepted(field, description)
    return aspects


def types_of(values: Iterable[Any]) -> set[str]:
    values = list(values)
    types = {TYPE_NAMES[type(value)] for value in values if not isinstance(value, list)}
    if lists := [value for value in values if isinstance(value, list)]:
        types |= {f"[{name}]" for name in types_of(entry for value in lists for entry in value)} or {"[]"}
    return types - {"integer"} if "number" in types else types


def shapes(values: list[Any], path: str) -> dict[str, Facts]:
    """The fields of all the objects at each path. "absent" is the type of a field that some of them lack."""
    found: dict[str, Facts] = {}
    objects = [value for value in values if isinstance(value, dict)]
    if path in MAPS or path.rpartition(".")[2] in MAPS:
        objects = [{"*": field} for value in objects for field in value.values()]
    for name in {name: None for value in objects for name in value}:
        fields = [value[name] for value in objects if name in value]
        types = types_of(fields) | ({"absent"} if len(fields) < len(objects) else set())
        found.setdefault(path, {})[name] = "|".join(sorted(types))
        found |= shapes(fields, f"{path}.{name}")
    entries = [entry for value in values if isinstance(value, list) for entry in value]
    return found | (shapes(entries, f"{path}[]") if entries else {})


def stored_columns(database: Path) -> Recording:
    found: Recording = {}
    with closing(sqlite3.connect(database)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type IN ('table', 'view') "
                                   "AND name NOT LIKE 'sqlite%' ORDER BY name").fetchall()
        for name in (name for (name,) in names if not re.fullmatch(WORKING_TABLES, name)):
            cursor = connection.execute(f'SELECT * FROM "{name}"')
            rows = cursor.fetchall()
            found[f"SQL {name}"] = {"columns": {
                column[0]: "|".join(sorted(types_of(row[place] for row in rows) - {"null"}))
                for place, column in enumerate(cursor.description)}}
    return found


def observe_promises(play: Play) -> Recording:
    found = described_commands(play.folder, play.commands)
    [description] = play.values[DESCRIPTION]["json"]
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            found[f"{method.upper()} {path}"] = described_route(operation, description)
    for subject, aspects in play.facts.items():
        found.setdefault(subject, {}).update(aspects)
    for subject, outputs in play.values.items():
        for aspect, values in outputs.items() if subject != DESCRIPTION else ():
            found.setdefault(subject, {}).update(shapes(values, aspect))
    headers = re.findall(r"[\w/]+\.hpp", (ROOT / "cmake" / "PublicHeaders.cmake").read_text())
    found |= stored_columns(play.folder / "ogive.db") | {"C++": {"headers": dict.fromkeys(headers, "")}}
    return {subject: {aspect: facts for aspect, facts in aspects.items() if facts}
            for subject, aspects in found.items()}


def keeps_output(then: set[str], now: set[str]) -> bool:
    """Every kind of value that was seen is still seen, and no other. A field that was always empty shows no type."""
    if "number" in then and "integer" in now:
        now = now - {"integer"} | {"number"}
    if then <= {"null", "[]", ""}:
        return "absent" not in now
    return now - {"[]"} <= then and then - {"null", "absent", "[]"} <= now


def broken_promises(recorded: Recording, today: Recording) -> list[str]:
    """A sentence for each thing that was removed or changed. What was added is none, unless it is now required."""
    faults: list[str] = []
    offered = {subject: {aspect: facts for aspect, facts in aspects.items() if aspect != "required"}
               for subject, aspects in recorded.items()}
    for subject, aspect, facts, now in paired(offered, today, faults):
        for name, value in facts.items():
            then, current = set(value.split("|")), set(now[name].split("|"))
            if not (then <= current if aspect.startswith((*INPUTS, "words")) else keeps_output(then, current)):
                faults.append(f"{subject}: in {aspect}, {name} was {value} and is {now[name]}")
    for subject, aspects in recorded.items():
        for name in today.get(subject, {}).get("required", {}):
            within = name.rpartition(".")[0]  # A new optional object may require fields of its own.
            if name not in aspects.get("required", {}) and (within in ("", "body") or within in aspects):
                faults.append(f"{subject}: {name} is now required")
    return faults
