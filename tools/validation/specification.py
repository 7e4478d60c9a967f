"""Checks an exam against a blueprint's TOML. It shares nothing with the assembler, and reads only the owner's files."""

import csv
import itertools
import math
import os
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

POOLS = Path(os.environ.get("OGIVE_SHARED", Path(__file__).resolve().parents[3] / "shared")) / "pools"

Blueprint = dict[str, Any]
Attributes = dict[str, dict[str, str]]


def read_pool(name: str) -> tuple[Blueprint, Attributes]:
    with (POOLS / f"{name}-attributes.csv").open(encoding="utf-8") as file:
        attributes = {row["id"]: row for row in csv.DictReader(file)}
    return tomllib.loads((POOLS / f"{name}.toml").read_text(encoding="utf-8")), attributes


def has_value(cell: str, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return any(has_value(cell, one) for one in wanted)
    if isinstance(wanted, str):
        return cell == wanted
    if not cell:
        return False
    if isinstance(wanted, dict):
        return bool(wanted.get("min", -math.inf) <= float(cell) <= wanted.get("max", math.inf))
    return bool(float(cell) == wanted)


def passage_breaches(rule: dict[str, int], passages: list[str]) -> list[str]:
    runs = [(name, len(list(run))) for name, run in itertools.groupby(passages) if name]
    found = ["a passage is split"] if len(dict(runs)) < len(runs) else []
    if len(runs) != rule.get("count", len(runs)):
        found.append(f"{len(runs)} passages")
    return found + [f"{size} questions on {name}" for name, size in runs
                    if not rule.get("min_questions", 1) <= size <= rule.get("max_questions", size)]


def breaches(blueprint: Blueprint, attributes: Attributes, items: list[str]) -> list[str]:
    """What the questions, in the order asked, get wrong."""
    rows, asked = [attributes[item] for item in items], set(items)
    found = [] if len(asked) == len(items) == blueprint["questions"] else [f"{len(asked)} of {len(items)} questions"]
    for rule in blueprint.get("constraints", []):
        count = sum(all(has_value(row[name], wanted) for name, wanted in rule["where"].items()) for row in rows)
        if not rule.get("min", 0) <= count <= rule.get("max", count):
            found.append(f"{count} for {rule}")
    weights, domains = blueprint.get("domains", {}), Counter(row.get("domain") for row in rows)
    found += [f"{domains[name]} in {name}" for name, weight in weights.items()
              if abs(domains[name] - len(items) * weight / sum(weights.values())) >= 1]
    found += [f"enemies {ids}" for ids in blueprint.get("enemies", []) if len(asked & set(ids)) > 1]
    found += [f"together {ids}" for ids in blueprint.get("together", []) if 0 < len(asked & set(ids)) < len(ids)]
    found += [f"no {item}" for item in blueprint.get("include", []) if item not in asked]
    order = [float(row[blueprint["order_by"]]) for row in rows] if "order_by" in blueprint else []
    found += ["out of order"] if order != sorted(order) else []
    return found + passage_breaches(blueprint.get("passages", {}), [row.get("passage", "") for row in rows])
