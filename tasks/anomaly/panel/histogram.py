"""How rare a value's bin is."""

import numpy as np
from _shared import TINY, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    bins = ((test - test.min()) / (np.ptp(test) + TINY) * 20).astype(int)
    return -np.log(np.bincount(bins)[bins])
