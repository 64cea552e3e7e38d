import numpy as np


def my_metric(truth: np.ndarray, output: np.ndarray) -> float:
    """The median absolute error of the filled cells."""
    return np.median(np.abs(output - truth))  # both have one value for each scored cell
