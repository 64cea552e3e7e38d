"""How unlikely the moves between eight levels are, by the training part's counts."""

import numpy as np
from _shared import TINY, moving_mean, per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    edges = np.linspace(train.min() - TINY, train.max() + TINY, 7)
    normal, found = (np.digitize(x, edges) for x in (train, test))
    counts = np.bincount(8 * np.roll(normal, 2) + normal, minlength=64) + 0.1
    return moving_mean(-np.log(counts[8 * np.roll(found, 2) + found]), 20)
