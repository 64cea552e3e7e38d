"""How rare a window is along twenty random directions, as in LODA."""

import numpy as np
from _shared import TINY, per_channel, per_step, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(16, len(train) // 4)
    rows = windows(test, width)
    scores = np.zeros(len(rows))
    for along in np.random.normal(size=(20, rows.shape[1])) @ rows.T:
        bins = ((along - along.min()) / (np.ptp(along) + TINY) * 15).astype(int)
        scores -= np.log(np.bincount(bins)[bins])
    return per_step(scores, width, len(test))
