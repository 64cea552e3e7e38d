"""The size of the Haar details at five scales."""

import numpy as np
from _shared import TINY, moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    scores = np.zeros(len(test))
    for half in (1, 2, 4, 8, 16):
        means = np.pad(moving_mean(test, half), (half, 0), mode="edge")
        details = (means[half:] - means[:-half]) ** 2
        scores += details / (details.mean() + TINY)
    return scores
