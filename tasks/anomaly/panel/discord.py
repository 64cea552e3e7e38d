"""A normalised window's distance from the nearest that does not overlap it."""

import numpy as np
from _shared import distances, per_channel, per_step, period, sample, unit_shape, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = max(period(train), min(32, len(train) // 4))
    rows, every = unit_shape(windows(test, width)), windows(test, width, 1)
    starts = sample(np.arange(len(every)), 600)
    squares = distances(rows, unit_shape(every[starts]))
    squares[np.abs(np.arange(len(rows))[:, None] * max(1, width // 8) - starts) < width] = 1e3
    return per_step(squares.min(axis=1), width, len(test))
