"""A user's table as the columns that `apply` sends, and its result as a table like it."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ._results import data_frame
from ._wire import numbers

if TYPE_CHECKING:
    from pandas import DataFrame

UNNAMED_INDEX = "__index_level_0__"


def as_table(data: Any) -> Any:
    """A DataFrame or a dict of columns. A Series or an array of (steps,) is one column."""
    if hasattr(data, "to_frame"):
        return data.to_frame("value" if data.name is None else data.name)
    if isinstance(data, Mapping) or hasattr(data, "columns"):
        return data
    array = numbers(data)
    if not isinstance(array, np.ndarray) or array.ndim not in (1, 2):
        raise ValueError("the data must be a path, a DataFrame, a dict of columns, or an array of (steps, channels)")
    return {"value": array} if array.ndim == 1 else dict(enumerate(array.T))


def columns_of(table: Any) -> list[dict[str, Any]]:
    pairs = table.items() if hasattr(table, "items") else [(name, table[name]) for name in table.columns]
    columns = [_column(str(name), values) for name, values in pairs]
    index = getattr(table, "index", None)
    if index is None or index.nlevels > 1:
        return columns
    return [{**_column(UNNAMED_INDEX if index.name is None else str(index.name), index), "index": True}, *columns]


def _column(name: str, values: Any) -> dict[str, Any]:
    if str(getattr(values, "dtype", "")).startswith("period"):
        values = values.astype("datetime64[ns]")
    zoned = getattr(getattr(values, "dtype", None), "tz", None) is not None
    array = np.asarray(values, "datetime64[ns]" if zoned else None)
    kind = array.dtype.kind
    if array.ndim != 1:
        raise ValueError(f'the column "{name}" has the shape {array.shape}, and must have one value a row')
    if kind in "Mm":
        nanoseconds = array.astype(f"<{kind}8[ns]")
        if not np.array_equal(nanoseconds.astype(array.dtype), array, equal_nan=True):
            raise ValueError(f'the column "{name}" has times beyond the years 1678 to 2262, which nanoseconds span')
        time = "duration" if kind == "m" else "zoned" if zoned else "timestamp"
        return {"name": name, "type": time, "cells": nanoseconds.view("<f8")}
    if kind in "iu" and np.can_cast(array.dtype, np.int64):
        return {"name": name, "type": "integer", "cells": array.astype("<i8").view("<f8")}
    if kind == "f":
        return {"name": name, "cells": numbers(values)}
    gaps = (
        sys.modules["pandas"].isna(array)
        if "pandas" in sys.modules
        else [each is None or each != each for each in array]
    )
    cells = [None if gap else cell if isinstance(cell, bool) else str(cell) for cell, gap in zip(array.tolist(), gaps)]
    return {"name": name, "cells": cells}


def result_like(table: Any, result: Mapping[str, Any]) -> DataFrame:
    """It keeps the table's own column labels, types of times and, where it has the same rows, index."""
    labels = {str(label): label for label in getattr(table, "columns", table)}
    columns = dict(result["columns"])
    if result.get("rowByRow"):
        own = {
            label: table[label] if columns[name] is None else columns[name]
            for name, label in labels.items()
            if name in columns
        }
        new = {name: cells for name, cells in columns.items() if name not in labels and cells is not None}
        # By position, so that an index with repeats needs no aligning.
        frame = data_frame({label: getattr(cells, "array", cells) for label, cells in {**own, **new}.items()})
    else:
        frame = data_frame(columns)
    if isinstance(frame, dict):
        return frame
    if result.get("rowByRow") and hasattr(table, "index"):
        frame.index = table.index
    for name in labels.keys() & frame.columns:
        dtype = getattr(table[labels[name]], "dtype", None)
        if getattr(dtype, "kind", "") == "M" and frame[name].dtype.kind != "M":
            zone = getattr(dtype, "tz", None)
            frame[name] = sys.modules["pandas"].to_datetime(frame[name], format="ISO8601", utc=True).dt.tz_convert(zone)
    frame.attrs.update(result.get("attrs", {}))
    return frame
