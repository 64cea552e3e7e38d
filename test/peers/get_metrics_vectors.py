"""Writes vectors/get-metrics.jsonl: what TSB-AD 1.5's own `get_metrics` returns, with each of its arguments."""

import json
import math
import warnings
from pathlib import Path

import numpy as np
from TSB_AD.evaluation.metrics import get_metrics

warnings.simplefilter("ignore")
random = np.random.default_rng(5)
labels = np.zeros(240, int)
for start, length in [(0, 4), (60, 15), (80, 1), (170, 9), (237, 3)]:
    labels[start : start + length] = 1
score = np.round(random.random(240) + random.random(240) + 0.6 * labels, 3)

CASES = {
    "defaults": {},
    "no window": {"slidingWindow": 0},
    "ties": {"score": np.round(2 * score), "slidingWindow": 9},
    "constant": {"score": np.ones(240), "slidingWindow": 9},
    "prediction": {"pred": (score > 1.5).astype(int), "slidingWindow": 20},
    "boolean prediction": {"pred": score > 1.5, "slidingWindow": 20},
    "boolean, late": {"pred": (score > 1.2) & (np.arange(240) > 65), "slidingWindow": 2},
    "boolean, from the start": {"pred": np.arange(240) < 70, "slidingWindow": 2},
    "boolean, all": {"pred": score > -1, "slidingWindow": 2},
    "prediction apart from the score": {"pred": (random.random(240) > 0.8).astype(int), "slidingWindow": 20},
    "nothing predicted": {"pred": np.zeros(240, int), "slidingWindow": 5},
    "everything predicted": {"pred": np.ones(240, int), "slidingWindow": 5},
    "opt_mem": {"version": "opt_mem", "slidingWindow": 12},
    "2 thresholds": {"thre": 2, "slidingWindow": 12},
    "40 thresholds": {"thre": 40, "slidingWindow": 12},
    "1000 thresholds": {"thre": 1000, "slidingWindow": 12},
}

with open(Path(__file__).parents[2] / "vectors/get-metrics.jsonl", "w") as file:
    for name, own in CASES.items():
        arguments = {"score": score, "labels": labels, **own}
        expected = {key: None if math.isnan(value) else value for key, value in get_metrics(**arguments).items()}
        line = {"name": name, "arguments": arguments, "expected": expected}
        print(json.dumps(line, default=np.ndarray.tolist, separators=(",", ":")), file=file)
