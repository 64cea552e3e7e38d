"""A window's distance from a Gaussian of all windows."""

import numpy as np
from _shared import per_channel, per_step, period, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = period(train)
    rows = windows(test, width)
    rows = rows - rows.mean(axis=0)
    inverse = np.linalg.inv(rows.T @ rows / len(rows) + 1e-3 * np.eye(rows.shape[1]))
    return per_step((rows @ inverse * rows).sum(axis=1), width, len(test))
