# /// script
# dependencies = ["stumpy"]
# ///
"""The matrix profile: how far each window lies from its nearest neighbour."""

import numpy as np
import stumpy

WINDOW = 64


def setup() -> None:
    stumpy.stump(np.random.rand(4 * WINDOW), WINDOW)


def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    profile = stumpy.stump(np.ascontiguousarray(test[:, 0]), WINDOW)[:, 0].astype(float)
    return np.pad(profile, (WINDOW // 2, WINDOW // 2 - 1), mode="edge")
