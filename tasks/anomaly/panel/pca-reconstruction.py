"""What four principal components of the training windows leave unexplained."""

import numpy as np
from _shared import per_channel, per_step, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(64, len(train) // 4)
    normal = windows(train, width)
    centre = normal.mean(axis=0)
    axes = np.linalg.eigh((normal - centre).T @ (normal - centre))[1][:, :-4]
    return per_step((((windows(test, width) - centre) @ axes) ** 2).sum(axis=1), width, len(test))
