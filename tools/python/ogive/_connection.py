"""What the methods of a Workspace are made of."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Union

import pandas as pd

from . import _core
from ._calling import run, warn
from ._fitting import Parameters, readable_parameters
from ._results import Fit, Report, Result
from ._sources import Path, Readable, Source, path_of, readable_log, readable_table

Text = Union[str, int, datetime.date, Path]
Texts = Iterable[Union[str, int]]
Records = Union[pd.DataFrame, Iterable[Mapping[str, Any]]]

# Of an export. Their cells stay text even if they look like numbers, as the id 007 does.
NAME_COLUMNS = ("id", "item", "learner", "group", "answer", "source", "domain", "passage", "session", "steps", "scores",
                "wrong_answers")


def frame_of_export(csv: str, kind: str) -> pd.DataFrame:
    titles, *rows = _core.csv_rows(csv)
    frame = pd.DataFrame([[cell or None for cell in row] for row in rows], columns=titles)
    for title in titles:
        if kind not in ("questions", "attributes") and title not in NAME_COLUMNS:
            try:
                numbers = frame[title].astype(float)
            except ValueError:
                continue
            are_counts = kind != "parameters" and (numbers % 1 == 0).all()
            frame[title] = numbers.astype("int64") if are_counts else numbers
    return frame


def parameters_of(fit: Fit) -> pd.DataFrame:
    if fit.ability_variance != 1:
        warn([f"This {fit.model} fit has an ability variance of {fit.ability_variance:.2f}, which is not imported with "
              "its parameters. The models 1pl and gpcm are fitted on a scale whose variance is 1."])
    return fit.items


class Connection:
    exam: str | None
    _database: _core.Database

    def _perform(self, operation: str, arguments: Mapping[str, Any], **sources: Sequence[Readable]) -> Any:
        exam = self.exam
        if exam is not None and not isinstance(exam, str):
            raise TypeError(f"the exam's name must be a string, not {type(exam).__name__}")
        return run(lambda call: call.perform(self._database, operation, exam), arguments, operation == "import",
                   **sources)

    def _result(self, operation: str, arguments: Mapping[str, Any], warns: bool = False,
                truth: Parameters | None = None, replay: Source | None = None) -> Result:
        sources = {} if truth is None else {"truth": [readable_parameters(truth)]}
        sources |= {} if replay is None else {"replay": [readable_log(replay)]}
        reply = self._perform(operation, arguments, **sources)
        if warns:
            warn([warning for warning in reply.get("warnings", []) if isinstance(warning, str)])
        return Result(reply)

    def _list(self, operation: str, arguments: Mapping[str, Any], **sources: Sequence[Readable]) -> pd.DataFrame:
        reply = self._perform(operation, arguments, **sources)
        frame = pd.DataFrame(reply["results"], columns=list(reply.pop("blank_entry", ())) or None)
        frame.attrs = {name: value for name, value in reply.items() if name not in ("results", "total", "next_offset")}
        return frame

    def _report(self, operation: str, arguments: Mapping[str, Any]) -> Report:
        return Report(self._perform(operation, arguments))

    def _import(self, kind: str, sources: Sequence[Source | Fit], arguments: Mapping[str, Any]) -> Result:
        files = []
        for number, source in enumerate(sources, 1):
            suffix = f" {number}" if len(sources) > 1 else ""
            table = parameters_of(source) if isinstance(source, Fit) and kind == "parameters" else source
            files.append(readable_log(table, needs_names=True, suffix=suffix) if kind == "responses"
                         else readable_table(table, "frame" + suffix))
        return Result(self._perform("import", {**arguments, "kind": kind}, files=files))

    def _export(self, kind: str, path: Path | None, **formats: str | None) -> Any:
        if kind == "questions" and path is not None and formats["question_format"] is None:
            formats["question_format"] = {".json": "json", ".xml": "moodle-xml"}.get(os.path.splitext(path)[1].lower())
        content = self._perform("export", {"kind": kind, **formats})["content"]
        if path is not None:
            target = path_of(path)
            return run(lambda call: call.write(target, content))
        if kind == "blueprint" or formats.get("question_format") not in (None, "csv"):
            return content
        return frame_of_export(content, kind)
