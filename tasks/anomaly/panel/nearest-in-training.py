"""A window's mean distance from its three nearest in the training part."""

import numpy as np
from _shared import distances, per_channel, per_step, sample, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(32, len(train) // 4)
    squares = distances(windows(test, width), sample(windows(train, width, 1), 400))
    return per_step(np.partition(squares, 2, axis=1)[:, :3].mean(axis=1), width, len(test))
