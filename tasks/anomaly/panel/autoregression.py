"""The smoothed error of a linear forecast that is fitted on the training part."""

import numpy as np
from _shared import moving_mean, per_channel, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    order = min(16, len(train) // 4)
    rows = windows(train[-5000:], order + 1, 1)
    past = rows[:, :-1]
    weights = np.linalg.solve(past.T @ past + 1e-3 * np.eye(order), past.T @ rows[:, -1])
    errors = np.convolve(np.pad(test, (order, 0), mode="edge"), np.append(1, -weights[::-1]), "valid")
    return moving_mean(errors**2, 16)
