"""Replies, and how a notebook shows them."""

from __future__ import annotations

import copy
import html
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd

from ._calling import run
from ._sources import Path, path_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROWS_SHOWN = 10
DECIMALS = 3
CHARACTERS_SHOWN = 400


def value_of(member: Any) -> Any:
    if isinstance(member, dict):
        return Result(member)
    if isinstance(member, list) and member and all(isinstance(entry, dict) for entry in member):
        return pd.DataFrame(member)
    return member


def brief(value: Any) -> str:
    """A value in a few words."""
    if isinstance(value, float):
        return f"{value:.{DECIMALS}f}"
    if isinstance(value, list):
        text = "[" + ", ".join(map(brief, value[:CHARACTERS_SHOWN])) + "]"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{name}: {brief(member)}" for name, member in value.items()) + "}"
    else:
        text = str(value)
    return text if len(text) <= CHARACTERS_SHOWN else text[:CHARACTERS_SHOWN] + "…"


def printable(text: str) -> str:
    """Users' text must not steer a terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def first_rows(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """As text, and what to say of the others."""
    cells = pd.DataFrame({name: [printable(brief(cell)) for cell in column]
                          for name, column in frame.head(ROWS_SHOWN).items()})
    return cells, f"The first {ROWS_SHOWN} of {len(frame):,} rows" if len(frame) > ROWS_SHOWN else ""


def frame_html(frame: pd.DataFrame) -> str:
    cells, more = first_rows(frame)
    return f"{cells.to_html(index=False, border=0)}{more}"


def as_text_block(content: str) -> str:
    """These classes keep a notebook from reading dollar signs in users' text as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


class Result:
    """A reply, with the fields of the command's JSON as attributes. A list of records is a frame."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._values: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = value_of(self._fields[name])
        return self._values[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._fields:
            raise AttributeError(f"there is no field {name!r}; there are: {', '.join(self._fields)}")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def to_dict(self) -> dict[str, Any]:
        """The reply as the command's JSON has it."""
        return copy.deepcopy(self._fields)

    def _filled(self) -> list[str]:
        """The fields that are worth showing."""
        return [name for name, member in self._fields.items()
                if (self[name]._filled() if isinstance(member, dict) else member not in (None, "", []))]

    def _lines(self) -> Iterator[str]:
        for name in self._filled():
            value = self[name]
            if isinstance(value, Result):
                yield f"{name}:"
                yield from ("  " + line for line in value._lines())
            elif isinstance(value, pd.DataFrame):
                yield f"{name}: a frame of {len(value):,} × ({', '.join(value.columns)})"
            else:
                yield f"{name}: {brief(value)}"

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._lines())) or f"Result({self._fields})"

    def _table(self) -> str:
        def cell(value: Any) -> str:
            if isinstance(value, pd.DataFrame):
                return frame_html(value)
            return value._table() if isinstance(value, Result) else html.escape(brief(value))

        style = 'style="text-align: left; vertical-align: top"'
        rows = (f"<tr><th {style}>{html.escape(name)}</th><td {style}>{cell(self[name])}</td></tr>"
                for name in self._filled())
        return f'<table style="margin-left: 0">{"".join(rows)}</table>'

    def _repr_html_(self) -> str:
        return as_text_block(self._table())


def flat_item(item: dict[str, Any]) -> dict[str, Any]:
    """With its wrong answers in the columns of a parameter file."""
    if "wrong_answers" not in item:
        return item
    titles = {"answer": "wrong_answers", "intercept": "wrong_intercepts", "slope": "wrong_slopes",
              "intercept_se": "wrong_intercepts_se", "slope_se": "wrong_slopes_se"}
    return item | {title: [wrong[name] for wrong in item["wrong_answers"]] for name, title in titles.items()}


class Fit(Result):
    """What ogive.fit gives. Its `items` are a table of parameters, which score and import_parameters read."""

    items: pd.DataFrame
    model: str
    model_choice: Result | None
    learners: int
    responses: int
    loglik: float
    iterations: int
    converged: bool
    fit_seconds: float
    ability_variance: float
    standard_errors: str
    warnings: list[str]
    unlinked_groups: list[list[str]]

    def __init__(self, fields: dict[str, Any], warnings: list[str]) -> None:
        super().__init__(fields)
        self._values.update(items=pd.DataFrame(list(map(flat_item, fields["items"]))), warnings=warnings)

    def plot_curves(self, items: Any = None, *, ax: Axes | None = None) -> Axes:
        """ogive.plot_curves of this fit."""
        from ._curves import plot_curves
        return plot_curves(self, items, ax=ax)

    def plot_information(self, items: Any = None, *, ax: Axes | None = None) -> Axes:
        """ogive.plot_information of this fit."""
        from ._curves import plot_information
        return plot_information(self, items, ax=ax)

    def _summary(self) -> list[str]:
        return [f"{self.model} fit of {len(self.items):,} questions to {self.responses:,} responses by "
                f"{self.learners:,} learners, in {self.fit_seconds:.3f} s",
                f"Log-likelihood {self.loglik:.3f} after {self.iterations} cycles; ability variance "
                f"{self.ability_variance:.3f}; {self.standard_errors} standard errors.",
                *([self.model_choice.reason] if self.model_choice is not None else []),
                *(f"Warning: {warning}" for warning in self.warnings)]

    def _shown_items(self) -> pd.DataFrame:
        return self.items if self.items["c"].any() else self.items.drop(columns=["c", "c_se"])

    def __repr__(self) -> str:
        cells, more = first_rows(self._shown_items())
        return "\n".join([*map(printable, self._summary()), cells.to_string(index=False), more]).rstrip()

    def _repr_html_(self) -> str:
        heading, *lines = (html.escape(line) for line in self._summary())
        return as_text_block(f"<p><b>{heading}</b><br>{'<br>'.join(lines)}</p>{frame_html(self._shown_items())}")


class Report:
    """A page that needs no other file. A notebook shows it in a frame that has no way out."""

    def __init__(self, page: str) -> None:
        self.html = page

    def save(self, path: Path) -> None:
        run(lambda call: call.write(path_of(path), self.html))

    def __repr__(self) -> str:
        return f"<ogive.Report of {len(self.html):,} characters: see its html, or save(path)>"

    def _repr_html_(self) -> str:
        return (f'<iframe sandbox="allow-scripts" title="Report" style="width: 100%; height: 40em; border: 0" '
                f'srcdoc="{html.escape(self.html)}"></iframe>')
