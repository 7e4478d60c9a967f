"""An open database."""

from __future__ import annotations

import os

import pandas as pd

from . import _core
from ._calling import run
from ._operations import Operations
from ._results import Result
from ._sources import Path, Source, path_of, readable_log, readable_table


class Workspace(Operations):
    """A database of ogive's, opened as its owner. It has a method for each operation of the command line.

    path: the file, or with `create` ":memory:" for a database that lasts as long as this object
    exam: the exam to work on, where there are several. The attribute of this name can be changed later
    create: start a database if there is none

    Threads may share it, and their calls take turns.
    """

    def __init__(self, path: Path = "ogive.db", *, exam: str | None = None, create: bool = False) -> None:
        self.path = os.fspath(path)
        self.exam = exam
        self._database = _core.Database()
        run(lambda call: call.open(self._database, path_of(path), create))

    def close(self) -> None:
        """Close the file. Whatever a method has stored is safe without this."""
        run(lambda call: call.close(self._database))

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"ogive.Workspace({self.path!r}" + (")" if self.exam is None else f", exam={self.exam!r})")

    def predict(self, pairs: Source, *, in_order: bool = False, skip_bad_rows: bool = False, dates: str | None = None,
                encoding: str | None = None) -> pd.DataFrame:
        """Give the chance of a right answer for each row of learner and item.

        in_order: read a log of marked answers, and predict each row from the learner's history and earlier rows
        """
        source = ({"log": [readable_log(pairs, needs_names=True)]} if in_order
                  else {"pairs": [readable_table(pairs, "frame")]})
        return self._list("predict", {"skip_bad_rows": skip_bad_rows, "dates": dates, "encoding": encoding}, **source)

    def logo_set(self, path: Path) -> Result:
        """Put your logo on pages and reports."""
        return Result(self._perform("logo set", {}, file=[path_of(path)]))
