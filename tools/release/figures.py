"""The figures that the program works out: those of a scenario's marked steps, and of sessions that it resumes."""

import math
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness import ROOT
from release.recording import Facts, Recording, paired
from release.scenario import sit, sql

# Clock readings, sentences for people, what was merely imported, and long lists that the other figures sum up.
LEFT_OUT = {"created_at", "time", "since", "reported_at", "fit_seconds", "iterations",
            "advice", "message", "model_reason", "notes", "reason", "scale", "title", "warnings",
            "difficulty_label", "explanation", "options", "source_url", "text", "trap",
            "agreement", "by_ability", "curve", "information", "abilities"}
# Relative, or absolute below 1. Builds and CPUs differ by far less, and a change of method by far more.
TOLERANCE = 1e-4


def as_word(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(as_word, value))
    if isinstance(value, float):
        return f"{round(value, 6) + 0.0:.6g}"
    return "_".join(value.split()) if isinstance(value, str) else "null" if value is None else str(value).lower()


def flattened(value: Any, path: str) -> dict[str, Facts]:
    if isinstance(value, list):
        return {aspect: facts for place, entry in enumerate(value)
                for aspect, facts in flattened(entry, f"{path}[{place}]").items()}
    found: dict[str, Facts] = {}
    for name, field in value.items() if isinstance(value, dict) else ():
        if name in LEFT_OUT:
            continue
        if isinstance(field, dict) or (isinstance(field, list) and field and isinstance(field[0], dict)):
            found |= flattened(field, f"{path}.{name}")
        else:
            found = {path: found.get(path, {})} | found
            found[path][name] = as_word(field)
    return found


def session_figures(states: list[Any]) -> dict[str, Facts]:
    """The question that each step put and the ability so far, and how the session ended."""
    steps = [{"question": state["question"] and state["question"]["id"], "ability": state["ability"],
              "ability_se": state["ability_se"]} for state in states]
    end = {name: states[-1][name] for name in ("mode", "stop_reason", "answered", "score")}
    return flattened(steps, "step") | flattened(end, "end")


def scenario_figures(printed: Mapping[str, Any]) -> Recording:
    found = {}
    for step, value in printed.items():
        length = {"length": {"entries": str(len(value))}} if isinstance(value, list) else {}
        found[step] = session_figures(value) if step.startswith("sit ") else length | flattened(value, "json")
    return found


def resumed_sessions(database_format: str, folder: Path) -> Recording:
    """Finishes each open session of that format's released database, and reads back what was stored of it."""
    database = shutil.copyfile(ROOT / "tests" / "fixtures" / "databases" / f"{database_format}.sqlite",
                               folder / "ogive.db")
    found = {}
    for row in sql(database, "SELECT exam, session FROM session_log WHERE finished_at IS NULL ORDER BY session"):
        figures = session_figures(sit(folder, row["exam"], row["session"]))
        stored = sql(database, "SELECT item, answer, correct FROM response_log WHERE session = ? ORDER BY position",
                     row["session"])
        found[f"{database_format} {row['session']}"] = figures | flattened(list(map(dict, stored)), "stored")
    return found


def same_figure(then: str, now: str) -> bool:
    try:
        return then == now or math.isclose(float(then), float(now), rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    except ValueError:
        return False


def moved_figures(recorded: Recording, today: Recording) -> list[str]:
    faults: list[str] = []
    for subject, aspect, facts, now in paired(recorded, today, faults):
        faults += [f"{subject}: in {aspect}, {name} was {value} and is {now[name]}"
                   for name, value in facts.items() if not same_figure(value, now[name])]
    return faults
