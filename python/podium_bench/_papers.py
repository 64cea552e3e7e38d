"""Tables, figures and comparisons for a paper. A method is an entry, a published method, or a program's file."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ._results import data_frame
from ._tasks import Names, Path, Paths, _perform

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Figure:
    """A chart. It shows in a notebook."""

    svg: str
    caption: str
    """What it shows, and among which methods and cases."""

    def __repr__(self) -> str:
        return self.caption

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, repr=False, eq=False)
class Versus:
    """Two methods on the cases that both have. It prints as the command's report."""

    task: str
    a: str
    b: str
    metric: str
    overall: dict[str, float]
    """a, b, their difference with its interval from low to high, p, and a's wins, ties and losses. NaN is unknown."""
    paired: str | None
    """What the test paired: "cases", "blocks" or "families"."""
    families: DataFrame
    """The same for each family. The p-values have Holm's correction."""
    cases: DataFrame
    """A row a case, with its winner."""
    latex: str
    text: str

    def __repr__(self) -> str:
        return self.text


def table(
    tasks: Path | Sequence[Path],
    *,
    format: Literal["latex", "md", "text", "csv", "json"] = "latex",
    only: Paths = None,
    metrics: Names = None,
    columns: Names = None,
    by: Literal["metric", "family"] = "metric",
    join: bool = False,
    board: str | None = None,
    metric: str | None = None,
    family: Names = None,
    case: Names = None,
    caption: str | None = None,
    label: str | None = None,
    width: float | None = None,
) -> str:
    """The text of the tables that `podium rank` prints.

    Args:
        only: just these methods, ranked and tested among themselves.
        metrics: just these metrics, of which the first ranks.
        columns: the columns beside the figures, such as "rank", "interval", "p" and "time".
        by: what the columns of figures are.
        join: all the tasks in one table, with a count of gold, silver and bronze places.
        width: in points, which a LaTeX table must fit; by default an article's 345.
    """
    return str(_perform("table", **locals()))


def plot(
    task: Path,
    chart: Literal["cd", "time", "families", "versus", "estimates"] = "cd",
    *,
    out: Path | None = None,
    only: Paths = None,
    metric: str | None = None,
    board: str | None = None,
    family: Names = None,
    case: Names = None,
    width: float | None = None,
) -> Figure:
    """Draws critical difference, accuracy against time, methods by family, or the two methods of `only`.

    Args:
        out: a file that ends in .svg or .pdf.
        width: in points; by default 240, one column of two.
    """
    result = _perform("plot", **locals())
    return Figure(result["svg"], result["caption"])


def versus(
    task: Path,
    a: Path,
    b: Path,
    *,
    metric: str | None = None,
    board: str | None = None,
    family: Names = None,
    case: Names = None,
    params: Mapping[str, Any] | None = None,
    include: Paths = None,
    seeds: int | None = None,
    jobs: int | None = None,
    sandbox: bool = True,
) -> Versus:
    """The paired difference of two methods, with its interval and test, overall and by family."""
    a, b = os.fspath(a), os.fspath(b)
    result = _perform("versus", **locals())
    return Versus(
        **{key: result.get(key) for key in ("task", "a", "b", "metric", "paired", "latex", "text")},
        overall={key: math.nan if value is None else value for key, value in result["overall"].items()},
        families=data_frame(result["families"]),
        cases=data_frame(result["cases"]),
    )


def sweep(
    task: Path,
    program: Path,
    grid: Mapping[str, Sequence[Any]],
    *,
    on: Literal["search", "holdout", "test"] = "search",
    family: Names = None,
    case: Names = None,
    params: Mapping[str, Any] | None = None,
    include: Paths = None,
    seeds: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    cache: bool = True,
    sandbox: bool = True,
) -> DataFrame:
    """Runs a program's file with every combination of settings, and returns a row for each, the best first.

    Args:
        grid: for each setting, the values to try.
        on: the validation cases of `try_`, which are the ones to tune on; their holdout part; or the test cases.
    """
    program = os.fspath(program)
    grid = {name: [values] if isinstance(values, str) else list(values) for name, values in grid.items()}
    return data_frame(_perform("sweep", **locals()))
