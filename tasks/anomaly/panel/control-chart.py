"""The distance from the recent mean, in units of the recent spread."""

import numpy as np
from _shared import per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    recent = np.lib.stride_tricks.sliding_window_view(np.pad(test, (64, 0), mode="reflect"), 64)[:-1, ::4]
    return np.abs(test - recent.mean(axis=1)) / (recent.std(axis=1) + 0.05)
