"""The difference between the means just before and just after a step."""

import numpy as np
from _shared import moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    means = np.pad(moving_mean(test, 30), 15, mode="edge")
    return np.abs(means[30:] - means[:-30])
