"""How low the training windows' density is at a short window."""

import numpy as np
from _shared import distances, per_channel, per_step, sample, windows


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(8, len(train) // 4)
    normal = sample(windows(train, width), 100)
    scale = np.median(distances(normal, normal)) + 1e-2
    return per_step(-(1 / (1 + distances(windows(test, width), normal) / scale)).mean(axis=1), width, len(test))
