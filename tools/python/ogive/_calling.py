"""Runs a call of the compiled module so that Ctrl-C ends it, and gives its errors and warnings Python's forms."""

from __future__ import annotations

import datetime
import errno
import inspect
import json
import os
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent import futures
from typing import Any

import numpy as np
import pandas as pd

from . import _core
from ._sources import Readable, Table

MOST_WARNINGS = 20
POLL_SECONDS = 0.05
CLEARING_SECONDS = 0.5


class NotFound(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])  # A KeyError would put the message in quotes.


ERRORS: dict[str, type[Exception]] = {
    "invalid": ValueError, "wrong_type": TypeError, "not_found": NotFound, "no_database": FileNotFoundError,
    "conflict": RuntimeError, "unavailable": OSError, "forbidden": PermissionError}
FILE_ERRORS = (errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOTDIR, errno.ENOSPC, errno.EROFS)


def json_value(value: Any) -> Any:
    """An argument as JSON holds it. In a record, an empty cell is no value."""
    if isinstance(value, pd.DataFrame):
        value = value.reset_index(drop=value.index.names == [None]).to_dict("records")
    if isinstance(value, Mapping):
        return {name: json_value(cell) for name, cell in value.items()
                if not (pd.api.types.is_scalar(cell) and pd.isna(cell))}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.datetime64):
        return json_value(pd.Timestamp(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return [json_value(part) for part in value]
    return value


def day_or_same(argument: Any) -> Any:
    """A frame holds a date as its midnight. Within a record, that stays a time."""
    if not isinstance(argument, (datetime.datetime, np.datetime64)) or pd.isna(argument):
        return argument
    time = pd.Timestamp(argument)
    return time.date() if time == time.normalize() else argument


def json_arguments(arguments: Mapping[str, Any]) -> str:
    members = []
    for name, value in arguments.items():
        try:
            text = json.dumps(json_value(day_or_same(value)), allow_nan=False, ensure_ascii=False).encode().decode()
        except (TypeError, ValueError) as error:
            raise (TypeError if isinstance(error, TypeError) else ValueError)(
                f'"{name}" cannot be {value!r:.60}') from None
        members.append(f'"{name}":{text}')
    return "{" + ",".join(members) + "}"


def interruptibly(call: _core.Call, work: Callable[[_core.Call], str]) -> str:
    """Python hears signals only in its main thread and between its own steps, so that thread only waits."""
    main = threading.main_thread()
    if threading.current_thread() is not main or not main.is_alive():
        return work(call)
    worker = futures.ThreadPoolExecutor(1, "ogive")
    started = []
    try:
        started.append(worker.submit(work, call))
        while futures.wait(started, POLL_SECONDS).not_done:
            pass
        return started[0].result()
    except BaseException:
        call.interrupt()
        futures.wait(started, CLEARING_SECONDS)
        raise
    finally:
        worker.shutdown(wait=False)


def with_rows(message: str, tables: Sequence[Table]) -> str:
    """The readers speak of a frame's rows as the lines of a file."""
    for table in tables:
        opening = rf"\b{table.name}, " + ("|already on " if message.startswith(f"{table.name}, ") else "")
        message = re.sub(rf"({opening})line (\d+)", lambda found: found[1] + table.place(int(found[2])), message)
        message = message.replace(f"{table.name}, the columns", table.name)
    return message


def error_of(kind: str, message: str) -> Exception:
    for code in FILE_ERRORS:
        if message.rstrip(".").endswith(f": {os.strerror(code)}"):
            return type(OSError(code, ""))(message)
    return ERRORS[kind](message)


def warn(messages: Sequence[str]) -> None:
    """In the name of the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages[:MOST_WARNINGS]:
        warnings.warn(message, stacklevel=level)
    if len(messages) > MOST_WARNINGS:
        warnings.warn(f"There are {len(messages) - MOST_WARNINGS} more warnings.", stacklevel=level)


def warn_of_reading(reading: Mapping[str, Any], tables: Sequence[Table]) -> None:
    """One warning for each reason, at its first place."""
    messages: list[str] = []
    for kind, opening in (("warnings", ""), ("skipped", "skipped ")):
        places: dict[str, list[str]] = {}
        for problem in reading[kind]:
            line = f", line {problem['line']}" if problem["line"] else ""
            places.setdefault(problem["reason"], []).append(problem["file"] + line)
        for reason, (first, *others) in places.items():
            text = f"{first}{f' and {len(others):,} more' if others else ''}: {reason}"
            messages.append(opening + (with_rows(text, tables) if len(messages) < MOST_WARNINGS else text))
    if reading["skipped_count"] > len(reading["skipped"]):
        messages.insert(0, f"{reading['skipped_count']:,} rows were skipped in all.")
    warn(messages)


def run(work: Callable[[_core.Call], str], arguments: Mapping[str, Any] | None = None, is_import: bool = False,
        **sources: Sequence[Readable]) -> Any:
    """The reply of `work`, which is a method of the call."""
    tables = [source for given in sources.values() for source in given if isinstance(source, Table)]
    call = _core.Call(json_arguments(arguments or {}),
                      {name: [source.coded if isinstance(source, Table) else source for source in given]
                       for name, given in sources.items()})
    outcome = json.loads(interruptibly(call, work))
    if "error" in outcome:
        raise error_of(outcome["error"], with_rows(outcome["message"], tables))
    warn_of_reading(outcome["reply" if is_import else "reading"], tables)
    return outcome["reply"]
