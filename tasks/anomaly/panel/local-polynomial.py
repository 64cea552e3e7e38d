"""What a cubic through each window leaves unexplained."""

import numpy as np
from _shared import per_channel, per_step, period, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = period(train)
    rows = windows(test, width)
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, rows.shape[1]), 4))[0]
    return per_step(((rows - rows @ basis @ basis.T) ** 2).sum(axis=1), width, len(test))
