"""Turns the columns of a frame into the arrays that the compiled module takes, copying as little as it can."""

from __future__ import annotations

import datetime
import numbers
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

# Numbers or objects, and None. Or positions, with -1 for an empty cell, and the labels that they stand for. Or the
# offsets of texts, and their bytes.
Cells = tuple[Any, Any]

LARGEST_EXACT_FLOAT = 2 ** 53
TRUTHS = np.array(["False", "True"], dtype=object)


def text_of(value: Any) -> str:
    """A cell as a file would hold it."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, (list, tuple, np.ndarray)):
        return ";".join(map(text_of, value))
    if isinstance(value, (set, frozenset)):
        return ";".join(sorted(map(text_of, value)))
    if isinstance(value, Mapping):
        raise TypeError(f"a cell holds the mapping {value!r}, but must hold a text, a number or a list of those")
    if value is np.ma.masked or pd.isna(value):
        return ""
    if isinstance(value, (datetime.timedelta, np.timedelta64)):
        return text_of(pd.Timedelta(value).total_seconds())
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral) and float(value).is_integer():
        return str(int(float(value))) if abs(float(value)) <= LARGEST_EXACT_FLOAT else f"{float(value):.16e}"
    return str(value)


def array_cells(values: Any) -> Cells:
    kind, size = values.dtype.kind, values.dtype.itemsize
    if kind == "b":
        return values.view(np.int8), TRUTHS
    if kind == "u" and size < 8:
        return values.astype(f"i{2 * size}"), None
    if kind == "f" and size not in (4, 8):
        return values.astype(np.float64), None
    if kind in "iuf":
        return (values if values.dtype.isnative else values.astype(values.dtype.newbyteorder("="))), None
    return (values if kind == "O" else values.astype(object)), None


def label_array(labels: Any) -> Any:
    if labels.dtype.kind == "M":
        labels = labels.astype(str)
    is_number = isinstance(labels.dtype, np.dtype) and labels.dtype.kind in "iuf"
    return array_cells(labels.to_numpy(dtype=None if is_number else object))[0]


def arrow_cells(texts: Any) -> Cells:
    packed = (texts.fill_null("") if texts.null_count else texts).cast("large_string")
    packed = packed.chunk(0) if packed.num_chunks == 1 else packed.combine_chunks()
    _, offsets, content = packed.buffers()
    return np.frombuffer(offsets, np.int64, len(packed) + 1, 8 * packed.offset), np.frombuffer(content or b"", np.uint8)


def series_cells(series: pd.Series) -> Cells:
    dtype = series.dtype
    if dtype.kind == "m":
        return series_cells(series.dt.total_seconds())
    if isinstance(dtype, np.dtype) and dtype.kind != "M":
        return array_cells(series.values)
    if isinstance(dtype, pd.CategoricalDtype):
        return series.array.codes, label_array(dtype.categories)
    if isinstance(dtype, pd.BooleanDtype):
        return series.array.to_numpy(np.int8, na_value=-1), TRUTHS
    if isinstance(series.array, pd.arrays.StringArray):
        return np.asarray(series.array), None
    if isinstance(series.array, pd.arrays.ArrowStringArray) and len(series) > 0:
        return arrow_cells(series.array.__arrow_array__())
    if dtype.kind in "iuf":
        floats = series.array.to_numpy(np.float64, na_value=np.nan)
        if dtype.kind == "f" or not (np.abs(floats) >= LARGEST_EXACT_FLOAT).any():
            return floats, None
    positions, labels = pd.factorize(series)
    return positions, label_array(labels)


def frame_cells(frame: pd.DataFrame) -> Iterator[Cells]:
    # To make a series of each column costs more than to read it. pandas has only a private way round that.
    if not hasattr(pd.DataFrame, "_iter_column_arrays"):
        return (series_cells(series) for _, series in frame.items())
    return (array_cells(values) if isinstance(values, np.ndarray) and values.dtype.kind not in "mM"
            else series_cells(frame.iloc[:, place]) for place, values in enumerate(frame._iter_column_arrays()))
