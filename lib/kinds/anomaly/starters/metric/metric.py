import numpy as np


def my_metric(truth: np.ndarray, output: np.ndarray) -> float:
    """The share of anomalous steps that score above 99% of the normal ones."""
    anomalous, normal = output[truth == 1], output[truth == 0]  # 0/1 labels and scores, both of shape (steps,)
    if len(anomalous) == 0 or len(normal) == 0:
        return np.nan
    return (anomalous > np.sort(normal)[int(0.99 * len(normal))]).mean()
