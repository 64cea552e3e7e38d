import numpy as np


def my_metric(truth: list[np.ndarray], output: list[np.ndarray]) -> float:
    """The mean absolute error of the rates of leaving each state."""
    (true_rates, _), (rates, _) = truth, output  # the rate matrix and the initial distribution
    if true_rates is None:
        return np.nan
    return np.abs(np.diag(rates) - np.diag(true_rates)).mean()
