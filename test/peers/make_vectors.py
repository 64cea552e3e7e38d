"""Writes next-event.jsonl, jump-paths.jsonl and imputation-series.jsonl into vectors/.

Every expected value comes from easy-tpp, PyPOTS, SciPy or NumPy, and none from Podium.
"""

import json
from importlib.metadata import version
from pathlib import Path

import easy_tpp_metrics
import numpy as np
import pypots_metrics
from scipy.linalg import expm
from scipy.spatial.distance import euclidean

random = np.random.RandomState(0)


def write(name, lines):
    text = "".join(
        json.dumps(line, separators=(",", ":"), default=lambda array: array.tolist()) + "\n" for line in lines
    )
    (Path(__file__).parents[2] / "vectors" / name).write_text(text)


def next_event(name, lengths, marks, zeros=0.0, scale=1.0):
    def side():
        gaps = [np.round(random.exponential(scale, n), 4) * (random.rand(n) >= zeros) for n in lengths]
        return {"dt": gaps, "marks": [random.randint(marks, size=n) for n in lengths]}

    true, predicted = side(), side()
    gaps, guesses = np.concatenate(true["dt"]), np.concatenate(predicted["dt"])
    pair = np.concatenate(true["marks"]), np.concatenate(predicted["marks"])
    common = {"numMarks": marks, "true": true, "predicted": predicted}
    expected = {"accuracy": easy_tpp_metrics.accuracy(*pair), "rmse": easy_tpp_metrics.rmse(gaps, guesses)}
    yield {"name": name, **common, "expected": expected, "reference": f"easy-tpp {version('easy-tpp')}"}
    # easy-tpp has no sMAPE.
    sums = gaps + guesses
    smape = 200 * np.mean(np.where(sums > 1e-9, np.abs(gaps - guesses) / np.maximum(sums, 1e-9), 0))
    yield {"name": f"{name}/smape", **common, "expected": {"smape": smape}, "reference": f"NumPy {np.__version__}"}


def process(states, sparse):
    rates = np.round(random.rand(states, states) * 2, 3) * (random.rand(states, states) >= sparse)
    np.fill_diagonal(rates, 0)
    return rates - np.diag(rates.sum(1)), random.dirichlet(np.ones(states))


def jump(name, states, sparse, times):
    (rates, initial), (true_rates, true_initial) = process(states, sparse), process(states, sparse)
    paths = random.randint(states, size=(6, len(times)))
    estimated = [initial @ expm(rates * time) for time in times]

    def hellinger(others):
        return np.mean([euclidean(np.sqrt(p), np.sqrt(q)) for p, q in zip(estimated, others)]) / np.sqrt(2)

    steps = [expm(rates * gap)[paths[:, at], paths[:, at + 1]] for at, gap in enumerate(np.diff(times))]
    figures = {
        "hellinger_models": (
            {"true_rate_matrix": true_rates, "true_initial": true_initial},
            hellinger([true_initial @ expm(true_rates * time) for time in times]),
        ),
        "hellinger_paths": ({"paths": paths}, hellinger([np.bincount(at, minlength=states) / 6 for at in paths.T])),
        "transition_loss": ({"paths": paths}, -np.mean(np.log(np.maximum(steps, 1e-12)))),
    }
    for kind, (more, mean) in figures.items():
        given = {"rate_matrix": rates, "initial": initial, "times": times, **more}
        reference = f"SciPy {version('scipy')} expm"
        common = {"name": f"{kind}/{name}", "kind": kind, "reference": reference, "tolerance": 1e-9}
        yield {**common, "input": given, "expected": {"mean": mean}}


def series(name, lengths, level):
    truth, prediction = ([np.round(level + random.randn(n), 3) for n in lengths] for _ in range(2))
    each = [pypots_metrics.every_metric(*pair, None) for pair in zip(truth, prediction)]
    return {
        "name": f"series_metrics/{name}",
        "kind": "series_metrics",
        "reference": f"PyPOTS {version('pypots')} on each series, then the mean",
        "input": {"truth": truth, "prediction": prediction},
        "expected": {metric: np.mean([one[metric] for one in each]) for metric in each[0]},
    }


write(
    "next-event.jsonl",
    [
        *next_event("one-event", [1], 2),
        *next_event("even", [8] * 4, 3),
        *next_event("ragged", [1, 12, 3, 7], 5),
        *next_event("zero-gaps", [10] * 3, 2, zeros=0.5),
        *next_event("large-gaps", [6] * 2, 10, scale=1000),
    ],
)
write(
    "jump-paths.jsonl",
    [
        *jump("two-states", 2, 0, [0, 0.5, 1]),
        *jump("uneven-times", 4, 0, [0, 0.1, 0.35, 2, 2.05]),
        *jump("unreachable-states", 5, 0.7, [0, 0.25, 0.5, 0.75]),
    ],
)
write("imputation-series.jsonl", [series("one", [5], 0), series("unequal", [1, 9, 4], 0), series("raw", [6, 6], 50)])
