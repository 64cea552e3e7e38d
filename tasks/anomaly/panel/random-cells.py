"""How few windows share a window's cell, under random cuts as in an isolation forest."""

import numpy as np
from _shared import per_channel, per_step, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(24, len(train) // 4)
    columns = windows(test, width).T.copy()
    low, high = columns.min(axis=1), columns.max(axis=1)
    scores = np.zeros(columns.shape[1])
    for axes in np.random.randint(len(columns), size=(30, 6)):
        cells = 2 ** np.arange(6) @ (columns[axes] > np.random.uniform(low[axes], high[axes])[:, None])
        scores -= np.log(np.bincount(cells)[cells])
    return per_step(scores, width, len(test))
