"""The change from the step before."""

import numpy as np
from _shared import per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    return np.abs(np.diff(test, prepend=test[0]))
