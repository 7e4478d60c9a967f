"""The files, frames and arrays that a call reads. This says what a frame's index means; the readers say the rest."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
import numpy.typing as npt
import pandas as pd

from . import _core
from ._columns import frame_cells, series_cells, text_of

Path = Union[str, os.PathLike[str]]
Source = Union[Path, pd.DataFrame]
Log = Union[Source, pd.Series, npt.NDArray[Any]]
Key = Union[Sequence[Any], Mapping[Any, Any], pd.Series, npt.NDArray[Any]]

INDEX_TITLES = ("index", "Unnamed: 0")  # What reset_index() and read_csv() call an index that had no name.
FEW_VALUES = 12  # As many as a rating may have.
MANY_VALUES = 30  # Even of scores out of 100, this many would hardly all differ.


@dataclass(frozen=True)
class Table:
    """A frame that is ready to be read."""

    name: str
    coded: _core.Frame
    first: dict[str, Any]  # The columns that came from the index.
    frame: pd.DataFrame

    def integer_type_of_learners(self) -> str | None:
        columns = [*((title, values.dtype) for title, values in self.first.items()),
                   *zip(titles_of(self.frame, self.name), self.frame.dtypes)]
        types = [dtype for title, dtype in columns if _core.names_learners([title])] or [columns[0][1]]
        kinds = {(dtype.categories.dtype if isinstance(dtype, pd.CategoricalDtype) else dtype).kind for dtype in types}
        return "int64" if kinds == {"i"} else "uint64" if kinds == {"u"} else None

    def place(self, line: int) -> str:
        """Where that line of the file would be: "row 3", with the row's label if that is another."""
        row = self.coded.row_on_line(line)
        if row is None:
            return "the columns"
        if row == len(self.frame):
            return "the key"
        label = self.frame.index[row:row + 1].tolist()[0]
        return f"row {row}" + ("" if isinstance(label, int) and label == row else f" (index {label!r})")


Readable = Union[bytes, Table]


def path_of(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path cannot hold a NUL character")
    return b"./-" if encoded == b"-" else encoded  # The readers would take that for standard input.


def titles_of(frame: pd.DataFrame, name: str) -> list[str]:
    columns = frame.columns
    if columns.nlevels > 1:  # As pivot() gives without `values`.
        varying = [level for level in range(columns.nlevels) if columns.unique(level).size > 1]
        if len(varying) > 1:
            raise ValueError(f"{name}: the columns have several levels. Give each column one name.")
        columns = columns.get_level_values(varying[0] if varying else -1)
    titles = [str(title) if type(title) in (str, int) else text_of(title) for title in columns.tolist()]
    if len(set(titles)) < len(titles):
        twice = next(title for title in titles if titles.count(title) > 1)
        raise ValueError(f'{name}: two columns are headed "{twice}".')
    return titles


def named_levels(frame: pd.DataFrame, titles: list[str]) -> dict[str, Any]:
    """The levels of the index that are columns in all but their place."""
    return {text_of(level): frame.index.get_level_values(number) for number, level in enumerate(frame.index.names)
            if level is not None and text_of(level) not in titles}


def table_of(name: str, frame: pd.DataFrame, titles: list[str], first: dict[str, Any]) -> _core.Frame:
    """`first` are columns to put before the frame's own."""
    cells = [*(series_cells(pd.Series(values)) for values in first.values()), *frame_cells(frame)]
    return _core.Frame(name, [(title, *column) for title, column in zip([*first, *titles], cells)], text_of)


def is_positional(index: pd.Index) -> bool:
    return index.nlevels == 1 and index.name is None and (index.dtype.kind in "iu" or index.empty)


def readable_table(source: Source, name: str) -> Readable:
    """Any table but a log. Unnamed labels in its index are read as R's row names are."""
    if isinstance(source, (str, os.PathLike)):
        return path_of(source)
    if not isinstance(source, pd.DataFrame):
        raise TypeError(f"{name} must be a pandas frame or a path, not {type(source).__name__}")
    titles = titles_of(source, name)
    has_row_names = source.index.names == [None] and not is_positional(source.index)
    first = {"": source.index} if has_row_names else named_levels(source, titles)
    return Table(name, table_of(name, source, titles, first), first, source)


def holds_names(column: pd.Series) -> bool:
    """Whether its cells all differ, and in a way that a few answers would not by chance."""
    if len(column) < 2 or not column.iloc[:100].is_unique or not column.is_unique or column.hasnans:
        return False
    if column.dtype.kind in "biuf":
        looks_counted = column.is_monotonic_increasing or column.max() > 100
        return len(column) > (FEW_VALUES if looks_counted else MANY_VALUES)
    return any(len(text_of(cell)) > 1 for cell in column)


def with_index_restored(frame: pd.DataFrame, titles: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """In a wide table of scores, a former index would pass for a question."""
    if not titles or titles[0] not in INDEX_TITLES or not is_positional(frame.index) or not _core.is_wide(titles):
        return frame, titles
    labels = pd.Index(frame.iloc[:, 0]).rename(None)
    if not labels.is_unique and labels.nunique() <= FEW_VALUES:
        return frame, titles
    return frame.iloc[:, 1:].set_axis(labels), titles[1:]


def has_key_for_first(titles: list[str], key: Key | None) -> bool:
    if isinstance(key, (Mapping, pd.Series)):
        return titles[0] in map(text_of, key.keys())
    return key is not None and len(key) == len(titles)


def learner_columns(frame: pd.DataFrame, titles: list[str], name: str, key: Key | None,
                    needs_names: bool) -> dict[str, Any]:
    """What the index adds to a log's columns."""
    first = named_levels(frame, titles)
    every = [*first, *titles]
    is_wide = _core.is_wide(every)
    if _core.names_learners(every) or not (is_wide or _core.is_long(every)) or not titles:
        return first
    index = frame.index
    if index.nlevels > 1:
        if is_wide:
            raise ValueError(f'{name}: the index has several levels. Name the one that holds the learners "learner".')
        return first
    if not is_positional(index):
        if is_wide and index.dropna().has_duplicates:  # It may hold their schools.
            twice = text_of(index[index.duplicated() & index.notna()][0])
            raise ValueError(f'{name}: the index has "{twice}" more than once. If it holds the learners, name it '
                             '"learner". If each row is another learner, use reset_index(drop=True).')
        # In a long table, a named index may be the item or the time.
        return {"learner": index} if is_wide or not first else first
    if not is_wide or (holds_names(frame.iloc[:, 0]) and not has_key_for_first(titles, key)):
        return {}
    if needs_names:
        raise ValueError(f'{name}: nothing names the learners. Add a column "learner", or give the index that name.')
    # Rows with one label, as concat() leaves them, are still different learners.
    return {"learner": index if index.is_unique else pd.RangeIndex(len(index))}


def with_key_row(frame: pd.DataFrame, titles: list[str], key: Key) -> pd.DataFrame:
    """`frame` has the learners in a column."""
    learners = [title for title in titles if _core.names_learners([title])] or titles[:1]
    items = [title for title in titles if title not in learners]
    if not _core.is_wide(titles):
        raise ValueError('a key is for a wide table. Give a long one the columns "correct" and "answer".')
    if isinstance(key, (Mapping, pd.Series)):
        keys = {text_of(item): answer for item, answer in key.items()}
        if unknown := [item for item in keys if item not in items]:
            raise ValueError(f'the key is for the question "{unknown[0]}", which has no column.')
    elif len(key) == len(items):
        keys = dict(zip(items, key))
    else:
        raise ValueError(f"the key has {len(key)} answers, but there are {len(items)} columns beside the "
                         "learners'. If some are no questions, give the key as a dictionary by column.")
    row = pd.DataFrame([["key" if title in learners else keys.get(title) for title in titles]], dtype=object)
    return pd.concat([frame.astype(object).set_axis(row.columns, axis=1), row])


def log_frame(data: Any) -> tuple[pd.DataFrame, str]:
    if isinstance(data, pd.DataFrame):
        return data, "frame"
    if isinstance(data, pd.Series):
        return data.to_frame().T, "series"
    if not isinstance(data, np.ndarray):
        raise TypeError(f"responses must be a pandas frame, a NumPy array or a path, not {type(data).__name__}")
    if data.ndim not in (1, 2):
        raise ValueError(f"array: it has {data.ndim} dimensions, but must have a row for each learner and a column for "
                         "each question.")
    if not data.dtype.isnative:
        data = data.astype(data.dtype.newbyteorder("="))
    return pd.DataFrame(data if data.ndim == 2 or data.dtype.names else data[np.newaxis], copy=False), "array"


def index_of_blank_row(data: Log) -> pd.Index | None:
    """That of a log which is one row of empty cells."""
    if isinstance(data, (str, os.PathLike)):
        return None
    frame = log_frame(data)[0]
    return frame.index if len(frame) == 1 and frame.isna().to_numpy().all() else None


def readable_log(data: Log, key: Key | None = None, needs_names: bool = False, suffix: str = "") -> Readable:
    """With `needs_names`, the rows' numbers may not stand for learners."""
    if isinstance(data, (str, os.PathLike)):
        if key is not None:
            raise TypeError('a key is for a frame or an array. A file has a row named "key".')
        return path_of(data)
    if key is not None and (isinstance(key, (Set, pd.DataFrame)) or not isinstance(key, Sized)):
        raise TypeError(f"the key must be a list in the columns' order or a dictionary, not {type(key).__name__}")
    frame, name = log_frame(data)
    name += suffix
    frame, titles = with_index_restored(frame, titles_of(frame, name))
    first = learner_columns(frame, titles, name, key, needs_names)
    if key is None:
        return Table(name, table_of(name, frame, titles, first), first, frame)
    whole = pd.concat([pd.DataFrame(first), frame.reset_index(drop=True)], axis=1)
    titles = [*first, *titles]
    return Table(name, table_of(name, with_key_row(whole, titles, key), titles, {}), first, frame)
