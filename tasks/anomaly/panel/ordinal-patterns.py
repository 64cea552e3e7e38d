"""How rare the recent pattern of rises and falls is in the training part."""

import numpy as np
from _shared import moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    normal, found = (np.convolve(np.diff(x, prepend=x[0]) > 0, 2 ** np.arange(6), "same") for x in (train, test))
    return moving_mean(-np.log(np.bincount(normal, minlength=64)[found] + 1), 50)
