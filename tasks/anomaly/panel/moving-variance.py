"""The variance of the nearest fifty steps."""

import numpy as np
from _shared import moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    return moving_mean(test**2, 50) - moving_mean(test, 50) ** 2
