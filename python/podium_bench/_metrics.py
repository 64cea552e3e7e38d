"""The metrics. Each takes lists, arrays, Series or tensors, and gives NaN for a metric that is undefined."""

from __future__ import annotations

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from numpy.typing import ArrayLike

from ._node import compute, given
from ._wire import numbers

BOOLEAN_PREDICTION = (
    "TSB-AD miscounts the runs of a boolean pred, and R-based-F1 is its figure. Pass pred.astype(int) for the true one"
)


def _scores(
    name: str, arrays: Mapping[str, Any], metrics: Sequence[str] | None = None, **words: Any
) -> dict[str, float]:
    scores = compute(name, {**numbers(arrays), **given(metrics=listed(metrics), **words)})
    return {key: math.nan if value is None else float(value) for key, value in scores.items()}


def listed(names: Any) -> list[Any] | None:
    """One name or path, or several."""
    return (
        None if names is None else list(names) if hasattr(names, "__iter__") and not isinstance(names, str) else [names]
    )


def get_metrics(
    score: ArrayLike,
    labels: ArrayLike,
    slidingWindow: int = 100,
    pred: ArrayLike | None = None,
    version: Literal["opt", "opt_mem"] = "opt",
    thre: int = 250,
) -> dict[str, float]:
    """TSB-AD's `get_metrics`, with its arguments, keys and values.

    Args:
        score: (steps,), higher is more anomalous.
        labels: (steps,) of 0 and 1. As in TSB-AD, both must occur.
        slidingWindow: the widest VUS buffer.
        pred: (steps,) of 0 and 1. The five F metrics score it; without it each takes its best threshold.
            TSB-AD's R-based-F1 is wrong for booleans, and so is this one, with a warning; pass integers.
        version: has no effect, since TSB-AD's two versions give the same values.
        thre: how many thresholds trace each of VUS's curves.
    """
    prediction = numbers(pred)
    is_boolean = getattr(prediction, "dtype", None) == "bool"
    if is_boolean:
        warnings.warn(BOOLEAN_PREDICTION, stacklevel=2)
    optional = given(prediction=prediction, window=slidingWindow, vusThresholds=thre)
    return _scores("getMetrics", {"scores": score, "labels": labels, **optional}, booleanPrediction=is_boolean)


def score_anomalies(
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    convention: Literal["tsb-ad", "time-rcd", "tab", "exact"],
    window: int | None = None,
    train_scores: ArrayLike | None = None,
    threshold: float | None = None,
    metrics: Sequence[str] | None = None,
) -> dict[str, float]:
    """The anomaly metrics of one series, exactly as the convention's benchmark computes them.

    Args:
        labels: (steps,) of 0 and 1.
        scores: (steps,), finite; higher is more anomalous.
        window: the widest VUS buffer, which all but `tab` need. See `autocorrelation_window`.
        train_scores: under `tab`, these join the scores from which the thresholds are taken.
        threshold: scores the one prediction `scores > threshold`, in place of the convention's own thresholds.
        metrics: ids such as "vus-pr". By default, all that the convention reports.
    """
    optional = given(window=window, trainScores=train_scores, threshold=threshold)
    return _scores("scoreAnomalies", {"labels": labels, "scores": scores, **optional}, metrics, convention=convention)


def autocorrelation_window(values: ArrayLike) -> int:
    """The VUS window of a series of one channel, (steps,): TSB-AD's `find_length_rank(values, rank=1)`."""
    return int(compute("autocorrelationWindow", {"values": numbers(values)}))


def score_events(
    truth: Mapping[str, Any],
    predicted: Mapping[str, Any],
    *,
    num_marks: int,
    convention: Literal["long-horizon", "next-event"] = "long-horizon",
    metrics: Sequence[str] | None = None,
) -> dict[str, float]:
    """The errors of forecasts of marked events.

    Args:
        truth, predicted: {"dt": (sequences, events), "marks": (sequences, events)}. `dt` is each event's gap from
            the one before it. Under `next-event` the rows may differ in length.
        num_marks: marks run from 0 to this less one.
    """
    arrays = {"truth": truth, "predicted": predicted, "numMarks": num_marks}
    return _scores("scoreEvents", arrays, metrics, convention=convention)


def score_imputation(
    truth: ArrayLike,
    prediction: ArrayLike,
    mask: ArrayLike,
    *,
    lengths: ArrayLike | None = None,
    metrics: Sequence[str] | None = None,
) -> dict[str, float]:
    """MAE, MSE, RMSE and MRE over the hidden cells.

    Args:
        truth, prediction, mask: of any one shape. `mask` is 1 where a value was hidden. A cell whose truth is NaN
            never counts.
        lengths: the number of cells in each series, in row-major order. With it each series is scored alone, and
            the scores are averaged.
    """
    arrays = {"truth": truth, "prediction": prediction, "mask": mask, **given(lengths=lengths)}
    return _scores("scoreImputation", arrays, metrics)


def score_rates(
    *,
    estimate: ArrayLike,
    truth: ArrayLike | None = None,
    initial: Mapping[str, ArrayLike] | None = None,
    times: ArrayLike | None = None,
    paths: ArrayLike | None = None,
) -> dict[str, float]:
    """The errors of an estimated Markov jump process. Each metric is reported when what it needs is given.

    Args:
        estimate, truth: (states, states) rates. The diagonal is ignored.
        initial: {"truth": (states,), "estimate": (states,)}, the distributions at time 0. Either may be left out.
        times: (times,), over which Hellinger distances are averaged.
        paths: (paths, times) observed states.
    """
    optional = given(truth=truth, initial=initial, times=times, paths=paths)
    return _scores("scoreRates", {"estimate": estimate, **optional})
