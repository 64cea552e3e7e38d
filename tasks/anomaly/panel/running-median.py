"""The distance from the median of the nearest eleven steps."""

import numpy as np
from _shared import per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    around = np.lib.stride_tricks.sliding_window_view(np.pad(test, 5, mode="reflect"), 11)
    return np.abs(test - np.sort(around, axis=1)[:, 5])
