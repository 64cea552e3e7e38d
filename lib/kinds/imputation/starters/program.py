"""An imputer."""

import numpy as np


# EVOLVE-BLOCK-START
# Each missing cell takes the nearest visible value of its column.
def impute(observation_values: np.ndarray, observation_times: np.ndarray, prediction_mask: np.ndarray) -> np.ndarray:
    """Values are (steps, columns), NaN where hidden or never recorded; a column may be all NaN. Times increase.

    Returns the same shape. Only the cells where the mask is true are read, and they must be finite.
    """
    filled = np.zeros_like(observation_values)
    for column, values in enumerate(observation_values.T):
        seen = ~np.isnan(values)
        if seen.any():
            times = observation_times[seen]
            filled[:, column] = values[seen][np.searchsorted((times[1:] + times[:-1]) / 2, observation_times)]
    return filled


# EVOLVE-BLOCK-END
