"""The error of a forecast by a network with a random hidden layer."""

import numpy as np
from _shared import per_channel, sample, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    order = min(12, len(train) // 4)
    inner = np.random.normal(size=(order, 24)) / order**0.5
    normal, found = sample(windows(train, order + 1, 1), 2000), windows(np.pad(test, (order, 0), "edge"), order + 1, 1)
    hidden = np.tanh(normal[:, :-1] @ inner)
    outer = np.linalg.solve(hidden.T @ hidden + 0.1 * np.eye(24), hidden.T @ normal[:, -1])
    return np.abs(np.tanh(found[:, :-1] @ inner) @ outer - found[:, -1])
