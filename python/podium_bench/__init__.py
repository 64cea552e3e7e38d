"""Podium from Python: the benchmarks' exact metrics, and runs and leaderboards as DataFrames.

>>> import podium_bench as podium
>>> podium.get_metrics([0.1, 0.9, 0.2], [0, 1, 0], slidingWindow=0)["AUC-PR"]
1.0

The work is done by a Node process, which starts at the first call and ends with Python.
"""

from ._metrics import (
    autocorrelation_window,
    get_metrics,
    score_anomalies,
    score_events,
    score_imputation,
    score_rates,
)
from ._papers import Figure, Versus, plot, sweep, table, versus
from ._results import Run
from ._tasks import apply, rank, run, submit, tasks, try_, verify

__all__ = [
    "Figure",
    "Run",
    "Versus",
    "apply",
    "autocorrelation_window",
    "get_metrics",
    "plot",
    "rank",
    "run",
    "score_anomalies",
    "score_events",
    "score_imputation",
    "score_rates",
    "submit",
    "sweep",
    "table",
    "tasks",
    "try_",
    "verify",
    "versus",
]
