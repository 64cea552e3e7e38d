"""How far the nearby steps lie outside the training part's usual range."""

import numpy as np
from _shared import moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    low, high = np.quantile(train, [0.01, 0.99])
    return moving_mean(np.maximum(0, np.maximum(low - test, test - high)), 25) + 1e-3 * np.abs(test)
