"""The distance from the values one period earlier and later."""

import numpy as np
from _shared import moving_mean, per_channel, period


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    lag = period(train)
    return moving_mean(np.minimum(np.abs(test - np.roll(test, lag)), np.abs(test - np.roll(test, -lag))), 5)
