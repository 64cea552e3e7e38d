"""An anomaly detector."""

import numpy as np


# EVOLVE-BLOCK-START
# How far each step lies from the training part's median.
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Both have shape (steps, channels). Returns a score for each step of test; higher is more anomalous."""
    centre = np.median(train, axis=0)
    spread = train.std(axis=0) + 1e-9
    return (np.abs(test - centre) / spread).max(axis=1)


# EVOLVE-BLOCK-END
