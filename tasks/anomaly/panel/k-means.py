"""A window's distance from the nearest of ten cluster centres."""

import numpy as np
from _shared import TINY, distances, per_channel, per_step, period, sample, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = period(train)
    rows = windows(test, width)
    some = sample(rows, 1000)
    centres = sample(some, 10)
    for _ in range(5):
        members = np.eye(len(centres))[distances(some, centres).argmin(axis=1)]
        centres = members.T @ some / (members.sum(axis=0)[:, None] + TINY)
    return per_step(distances(rows, centres).min(axis=1), width, len(test))
