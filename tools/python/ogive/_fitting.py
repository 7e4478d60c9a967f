"""Fitting, scoring and choosing questions, with no database."""

from __future__ import annotations

from typing import Any, Literal, Union

import pandas as pd

from . import _core
from ._calling import run, warn
from ._results import Fit
from ._sources import Key, Log, Readable, Source, Table, index_of_blank_row, readable_log, readable_table

Parameters = Union[Fit, Source]
DateOrder = Literal["day-first", "month-first"]


def readable_parameters(parameters: Parameters) -> Readable:
    return readable_table(parameters.items if isinstance(parameters, Fit) else parameters, "parameters")


def is_integer(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


def by_learner(records: list[dict[str, object]], log: Readable, types: dict[str, type]) -> pd.DataFrame:
    frame = pd.DataFrame(records, columns=["learner", *types]).astype(types)
    # So that the result can be joined to the frame that it came from.
    integer_type = log.integer_type_of_learners() if isinstance(log, Table) else None
    if integer_type is not None and frame["learner"].map(is_integer).all():
        return frame.astype({"learner": integer_type})
    return frame


def fit(data: Log, model: str = "auto", prior: Literal["hierarchical", "none", "mirt"] = "hierarchical", *,
        key: Key | None = None, max_iterations: int | None = None, tolerance: float | None = None,
        approximate_errors: bool = False, skip_bad_rows: bool = False, dates: DateOrder | None = None,
        encoding: str | None = None) -> Fit:
    """Fit the questions' parameters to each learner's first attempts, as `ogive fit` does.

    data: a long frame (learner, item, and correct or score), a wide frame or an array with a row for each learner and
        NaN for no answer, or the path of a file
    model: auto, rasch, 1pl, 2pl, 3pl, nested, nested-3pl, or for part marks pcm, gpcm or graded
    prior: with "none", maximum likelihood, but for Beta(5, 17) on the 3PL's c; "mirt" applies that as mirt does
    key: the right answers, in order or by column, for a wide table that holds the answers chosen
    max_iterations: give up after this many cycles (default: 500)
    tolerance: stop once no parameter moves this far (default: 0.0001)
    approximate_errors: use the standard errors meant for large banks on a small one
    skip_bad_rows: take the sound rows and warn of the others, instead of raising ValueError
    dates: how to read a date such as 03/04/2026, where the table leaves it open
    encoding: that of a file (default: detected)
    """
    reply = run(_core.Call.fit,
                {"model": model, "prior": prior, "max_iterations": max_iterations, "tolerance": tolerance,
                 "approximate_errors": approximate_errors, "skip_bad_rows": skip_bad_rows, "dates": dates,
                 "encoding": encoding},
                data=[readable_log(data, key)])
    messages = reply.pop("messages")
    warn(messages)
    return Fit(reply, messages)


def score(parameters: Parameters, data: Log, method: Literal["eap", "map", "wle", "ml"] = "eap", *,
          key: Key | None = None, ability_variance: float | None = None, skip_bad_rows: bool = False,
          dates: DateOrder | None = None, encoding: str | None = None) -> pd.DataFrame:
    """Estimate abilities, as `ogive score` does. Gives learner, answers, ability and ability_se.

    parameters: a Fit, or a frame or a file with the columns item, a, b and so on
    method: the estimator; "ml" gives NaN for all right or all wrong
    ability_variance: the population's, for eap and map (default: the Fit's, or else 1)

    The other arguments are as for fit.
    """
    if ability_variance is None and isinstance(parameters, Fit):
        ability_variance = parameters.ability_variance
    log = readable_log(data, key)
    records = run(_core.Call.score,
                  {"method": method, "ability_variance": ability_variance, "skip_bad_rows": skip_bad_rows,
                   "dates": dates, "encoding": encoding},
                  parameters=[readable_parameters(parameters)], data=[log])
    return by_learner(records, log, {"answers": int, "ability": float, "ability_se": float})


def next_item(parameters: Parameters, data: Log, select: str = "auto", *, key: Key | None = None,
              seed: int | None = None, skip_bad_rows: bool = False, dates: DateOrder | None = None,
              encoding: str | None = None) -> pd.DataFrame:
    """Pick each learner's next question, as `ogive next` does. Gives learner and item, which is empty if none is left.

    select: the selection rule, such as "mfi"
    seed: for whatever is random (default: 1)

    For the opening question, give a series of NaN. The other arguments are as for score.
    """
    def pick(*logs: Readable) -> Any:
        return run(_core.Call.next_item,
                   {"select": select, "seed": seed, "skip_bad_rows": skip_bad_rows, "dates": dates,
                    "encoding": encoding},
                   parameters=[readable_parameters(parameters)], data=logs)

    if (beginner := index_of_blank_row(data)) is not None:
        return pd.DataFrame(pick()).assign(learner=beginner)
    log = readable_log(data, key)
    return by_learner(pick(log), log, {"item": object})
