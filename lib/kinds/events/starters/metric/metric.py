import numpy as np


def my_metric(truth: list[np.ndarray], output: list[np.ndarray]) -> float:
    """The mean absolute error of the gaps between events."""
    (true_gaps, _), (gaps, _) = truth, output  # gaps and marks, of shape (sequences, horizon), or flat for next events
    return np.abs(gaps - true_gaps).mean()
