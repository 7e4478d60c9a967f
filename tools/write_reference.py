#!/usr/bin/env python3
"""Rewrites docs/reference from the help and the OpenAPI document of $OGIVE_BINARY, or build/ogive."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from harness import ROOT
from help_text import Command, all_commands, common_flags
from server_process import served_description

FOLDER = ROOT / "docs" / "reference"
NOTICE = "`tools/write_reference.py` writes this page from the program itself, so make any change in the program."
CALLERS = {"anyone": "anyone, without a token", "owner": "the owner", "learner": "the owner and the learner"}
TYPE_WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "array": "list"}
# Upper bounds from here on only keep a number within its type.
NO_REAL_BOUND = 1_000_000_000


def prose(text: str) -> str:
    """As sentences that Markdown shows as they are."""
    pieces = re.split(r"(`[^`]*`)", text)
    pieces[::2] = [re.sub(r"[\\<*$\[]", r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces) + ("." if text and not text.endswith(".") else "")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]]) if lines[1:] else ""


def anchor_link(heading: str, shown: str | None = None, page: str = "") -> str:
    return f"[{shown or heading}]({page}#{heading.lower().replace(' ', '-')})"


def flag_table(flags: Mapping[str, str]) -> str:
    return table(["Flag", "Meaning"], ([f"`{flag}`", prose(meaning)] for flag, meaning in flags.items()))


def command_blocks(commands: Sequence[Command]) -> Iterator[str]:
    sections = {title: list(group) for title, group in itertools.groupby(commands, lambda command: command.section)}
    yield "# Every command and flag"
    yield ("This is what `ogive COMMAND --help` says of each command. [Using the command line](../commands.md) "
           f"explains what they have in common.\n{NOTICE}")
    yield table(["Task", "Commands"], ([title, ", ".join(anchor_link(one.name, f"`{one.name}`") for one in group)]
                                       for title, group in sections.items()))
    yield from ("## Flags for every command", flag_table(common_flags()))
    for title, group in sections.items():
        # "Task" keeps a section's anchor apart from that of a command with the same name.
        yield f"## Task: {title.lower()}"
        for command in group:
            yield from (f"### {command.name}", prose(command.summary), f"```text\n{command.usage}\n```",
                        flag_table(command.flags), f"Example: `{command.example}`")


def type_in_words(schema: Any, page: str) -> str:
    """`page` is where the named schemas are described."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        entry = name.removesuffix("Page")
        return ("page of " if entry not in (name, "") else "") + anchor_link(entry or name, page=page)
    if "oneOf" in schema:
        return " or ".join(type_in_words(one, page) for one in schema["oneOf"])
    if "enum" in schema:
        return ", ".join("null" if word is None else f"`{word}`" for word in schema["enum"])
    first, *others = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", ["any value"])
    words: str = "time" if schema.get("format") == "date-time" else TYPE_WORDS.get(first, first)
    if "items" in schema:
        words += f" of {type_in_words(schema['items'], page)}"
    if "minimum" in schema:
        words += f" from {schema['minimum']:g}"
    if schema.get("maximum", NO_REAL_BOUND) < NO_REAL_BOUND:
        words += f" to {schema['maximum']:g}"
    return " or ".join([words, *(TYPE_WORDS.get(other, other) for other in others)])


def field_rows(schema: Any, page: str, marked: str, prefix: str = "") -> Iterator[list[str]]:
    """Those of unnamed objects within it too. `marked` says which to mark: the "required" or the "optional"."""
    for name, field in schema.get("properties", {}).items():
        mark = f" ({marked})" if (name in schema.get("required", [])) == (marked == "required") else ""
        yield [f"`{prefix}{name}`{mark}", type_in_words(field, page), prose(field.get("description", ""))]
        yield from field_rows(field, page, marked, f"{prefix}{name}.")
        yield from field_rows(field.get("items", {}), page, marked, f"{prefix}{name}[].")


def route_blocks(method: str, path: str, route: Any) -> Iterator[str]:
    page = "replies.md"
    (status, reply), = ((status, reply) for status, reply in route["responses"].items() if status != "default")
    forms = [type_in_words(form["schema"], page) if "schema" in form else f"`{media_type}`"
             for media_type, form in reply["content"].items()]
    body = route.get("requestBody", {}).get("content", {})
    query = [parameter for parameter in route.get("parameters", []) if parameter.get("in") == "query"]
    query_schema = {"required": [parameter["name"] for parameter in query if parameter["required"]],
                    "properties": {one["name"]: one.get("content", {}).get("application/json", one)["schema"]
                                   | {"description": one.get("description", "")} for one in query}}
    yield f"### `{method.upper()} {path}`"
    yield " ".join(prose(route[part]) for part in ("summary", "description") if part in route)
    yield (f"Open to {CALLERS[route['x-access']]}{', who may be a guest' if route.get('x-guests') else ''}. "
           f"{'The body is the file itself. ' if 'application/octet-stream' in body else ''}"
           f"Reply {status}: {', or '.join(forms) or 'no body'}.")
    for place, schema in (("query", query_schema), ("JSON body", body.get("application/json", {}).get("schema", {}))):
        yield table([f"In the {place}", "Type", "Meaning"], field_rows(schema, page, "required"))


def api_blocks(description: Any) -> Iterator[str]:
    areas: dict[str, list[tuple[str, str, Any]]] = {}
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            areas.setdefault(route["tags"][0].capitalize(), []).append((method, path, route))
    yield "# Every HTTP route"
    yield ("These are the routes that a server describes at `/openapi.json`. [The HTTP API](../http-api.md) explains "
           "tokens, lists, retries and errors.\nA learner's token reaches only that learner's own sessions and "
           f"results. Every route that is not a `GET` takes an `Idempotency-Key` header.\n{NOTICE}")
    yield "The areas are " + ", ".join(anchor_link(area, area.lower()) for area in areas) + "."
    for area, routes in areas.items():
        yield f"## {area}"
        for route in routes:
            yield from route_blocks(*route)


def reply_blocks(description: Any) -> Iterator[str]:
    yield "# The fields of every reply"
    yield ("These are the JSON objects that [the routes](routes.md) give. A [page](#page) of them holds one part of a "
           f"list. Later releases may add fields.\n{NOTICE}")
    for name, whole in sorted(description["components"]["schemas"].items()):
        if name == "Page" or not name.endswith("Page"):
            *bases, schema = whole.get("allOf", [whole])
            yield from (f"## {name}", prose(schema.get("description", "")))
            yield from (f"It has the fields of {type_in_words(base, '')}, and these." for base in bases)
            yield (table(["Field", "Type", "Meaning"], field_rows(schema, "", "optional"))
                   or f"Type: {type_in_words(schema, '')}.")


def reference_pages(commands: Sequence[Command], description: Any) -> dict[str, str]:
    """Each page's text, by its file's name."""
    pages = {"commands.md": command_blocks(commands), "routes.md": api_blocks(description),
             "replies.md": reply_blocks(description)}
    return {name: "\n\n".join(filter(None, blocks)) + "\n" for name, blocks in pages.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in reference_pages(all_commands(), served_description()).items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
