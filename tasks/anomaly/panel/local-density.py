"""A window's distance from its neighbours, beside theirs from their own."""

import numpy as np
from _shared import distances, per_channel, per_step, sample, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(48, len(train) // 4)
    rows = windows(test, width)
    some = sample(rows, 300)
    rank = min(10, len(some) - 1)
    reach = np.partition(distances(some, some), rank, axis=1)[:, rank]
    squares = distances(rows, some)
    ratios = (np.partition(squares, rank, axis=1)[:, rank] + 1e-2) / (reach[squares.argmin(axis=1)] + 1e-2)
    return per_step(ratios, width, len(test))
