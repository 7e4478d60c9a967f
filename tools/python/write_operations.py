"""Writes ogive/_operations.py, which has a typed method for each line of the table of operations. The build runs it."""

import importlib.util
import json
import keyword
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Field = dict[str, Any]
Operation = dict[str, Any]

HEAD = '''"""Written by the build from the table of operations."""

from __future__ import annotations

from typing import Any, Literal

import pandas as pd

from ._connection import Connection, Records, Text, Texts
from ._results import Report, Result
from ._sources import Path, Source


class Operations(Connection):
'''
TYPES = {"text": "Text", "letters": "Text | Texts", "boolean": "bool", "integer": "int", "number": "float",
         "texts": "Texts", "records": "Records"}
REPLIES = {"list": ("pd.DataFrame", "_list"), "page": ("Report", "_report"), "result": ("Result", "_result")}
# Workspace has these itself.
BY_HAND = ("predict", "logo set")
# The files that an operation may be given beside its fields.
FILES = {"simulate": {"truth": "True parameters, where they differ from the calibration's",
                      "replay": "Draw the learners and their answers from this log"}}


def python_name(name: str) -> str:
    name = name.replace(" ", "_")
    return name + "_" if keyword.iskeyword(name) else name


def parameter(field: Field) -> str:
    kind = f"Literal{field['words']!r}" if field["kind"] == "word" else TYPES[field["kind"]]
    return f"{python_name(field['name'])}: {kind}" + ("" if field["required"] else " | None = None")


def arguments(fields: list[Field]) -> str:
    return "{" + ", ".join(f"{field['name']!r}: {python_name(field['name'])}" for field in fields) + "}"


def method(name: str, parameters: list[str], reply: str, summary: str, notes: dict[str, str], body: str) -> str:
    lines = [textwrap.fill(f"{python_name(argument)}: {note}", 100, subsequent_indent="    ")
             for argument, note in notes.items() if note]
    text = "\n".join([summary + ".", *([""] + lines if lines else [])]).replace("\\", "\\\\").replace('"', '\\"')
    listed = ", ".join(["self", *parameters]).removesuffix(", *")
    return textwrap.indent(f'def {python_name(name)}({listed}) -> {reply}:\n'
                           + textwrap.indent(f'"""{text}\n"""\nreturn self.{body}\n', "    "), "    ")


def import_methods(operation: Operation) -> Iterator[str]:
    for kind, options in operation["options"].items():
        fields = [field for field in operation["fields"] if field["name"] in options]
        yield method(f"import {kind}", ["*sources: Source", *map(parameter, fields)], "Result",
                     f"Import {kind} from files or frames, all or nothing",
                     {field["name"]: field["help"] for field in fields},
                     f"_import({kind!r}, sources, {arguments(fields)})")


def export_methods(operation: Operation) -> Iterator[str]:
    kinds, *fields = operation["fields"]
    for kind in kinds["words"]:
        formats = [field for field in fields if field["name"] == f"{kind.removesuffix('s')}_format"]
        named = [parameter({**field, "name": "format"}) for field in formats]
        given = "".join(f", {field['name']}=format" for field in formats)
        yield method(f"export {kind}", ["path: Path | None = None", "*", *named], "Any",
                     f"Write the {kind} to a file. Without a path, give a table as a frame and anything else as text",
                     {}, f"_export({kind!r}, path{given})")


def methods(operation: Operation) -> Iterator[str]:
    name, fields = operation["name"], operation["fields"]
    if name in ("import", "export"):
        yield from (import_methods if name == "import" else export_methods)(operation)
    elif name not in BY_HAND:
        files = FILES.get(name, {})
        reply, runner = REPLIES[operation["gives"]]
        parameters = [*(parameter(field) for field in fields if field["required"]), "*",
                      *(parameter(field) for field in fields if not field["required"]),
                      *(f"{file}: Source | None = None" for file in files)]
        extra = "".join(f", {file}={file}" for file in files)
        extra += ", warns=True" if operation["is_job"] and runner == "_result" else ""
        yield method(name, parameters, reply, operation["summary"],
                     {field["name"]: field["help"] for field in fields} | files,
                     f"{runner}({name!r}, {arguments(fields)}{extra})")


def main(library: str, output: str) -> None:
    # The package itself would need pandas, which the build does not.
    specification = importlib.util.spec_from_file_location("_core", library)
    assert specification is not None and specification.loader is not None
    core = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(core)
    operations = json.loads(core.operations())
    Path(output).write_text(HEAD + "\n".join(text for one in operations for text in methods(one)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
