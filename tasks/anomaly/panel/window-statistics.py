"""How far a window's mean, spread, extremes and roughness are from the usual."""

import numpy as np
from _shared import TINY, per_channel, per_step, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(100, len(train) // 4)
    rows = windows(test, width)
    rough = np.abs(np.diff(rows)).mean(axis=1)
    facts = np.stack([rows.mean(axis=1), rows.std(axis=1), rows.min(axis=1), rows.max(axis=1), rough], axis=1)
    return per_step(
        (((facts - np.median(facts, axis=0)) / (facts.std(axis=0) + TINY)) ** 2).sum(axis=1), width, len(test)
    )
