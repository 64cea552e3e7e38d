"""Results as DataFrames."""

from __future__ import annotations

import html
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np

if TYPE_CHECKING:
    from pandas import DataFrame


def data_frame(columns: Mapping[Any, Any]) -> DataFrame:
    """Without pandas, a dict of arrays stands in for it."""
    try:
        import pandas
    except ImportError:
        arrays = {name: each if isinstance(each, np.ndarray) else _column(each) for name, each in columns.items()}
        return cast("DataFrame", arrays)
    return pandas.DataFrame(columns)


def _column(cells: list[Any]) -> Any:
    return np.array(cells) if all(isinstance(cell, int) for cell in cells) else np.fromiter(cells, object, len(cells))


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """What a program scored on a task. It prints as the command's report, and shows as tables in a notebook."""

    task: str
    program: str
    overall: dict[str, float]
    """By metric. NaN is undefined."""
    cases: DataFrame
    """A row a case: its family, status, metrics and time, and why it failed."""
    families: DataFrame
    """A row a family."""
    standing: DataFrame | None
    """The leaderboard on these cases, with this run on it. `try_` has none."""
    rank: int | None
    """Its place there."""
    seconds: float
    """The program's own time."""
    sandboxed: bool
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        if isinstance(self.cases, dict):
            return None
        title, *_ = self.text.split("\n", 1)
        own = data_frame({key: [value] for key, value in {"name": self.program, **self.overall}.items()})
        others = []
        if self.standing is not None:
            own.insert(0, "rank", self.rank)
            others.append(self.standing[["rank", "name", "evidence", *self.overall, "notes"]])
        failed = self.cases.loc[self.cases["status"] != "ok", ["case", "status", "message"]]
        options: dict[str, Any] = {"index": False, "na_rep": "", "float_format": "{:.4g}".format}
        tables = [each.to_html(**options) for each in (own, failed, *others, self.families) if len(each)]
        report = f"<details><summary>The whole report</summary><pre>{html.escape(self.text)}</pre></details>"
        return f"<p><b>{html.escape(title)}</b></p>{''.join(tables)}{report}"


def as_run(result: Mapping[str, Any]) -> Run:
    return Run(
        **{key: result[key] for key in ("task", "program", "seconds", "sandboxed", "text")},
        overall={key: math.nan if value is None else float(value) for key, value in result["overall"].items()},
        cases=data_frame(result["cases"]),
        families=data_frame(result["families"]),
        standing=data_frame(result["standing"]) if "standing" in result else None,
        rank=result.get("rank"),
    )
