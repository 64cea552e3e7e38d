"""The distance of a window's log spectrum from those of the training part."""

import numpy as np
from _shared import per_channel, per_step, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(64, len(train) // 4)
    normal, found = (
        np.log(np.abs(np.fft.rfft(rows * np.hanning(rows.shape[1]))) + 1e-2)
        for rows in (windows(train, width), windows(test, width))
    )
    return per_step((((found - normal.mean(axis=0)) / (normal.std(axis=0) + 0.1)) ** 2).sum(axis=1), width, len(test))
