"""The distance of a long moving mean from the training part's mean."""

import numpy as np
from _shared import moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    return np.abs(moving_mean(test, 100) - train.mean())
