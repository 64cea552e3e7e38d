import numpy as np


# EVOLVE-BLOCK-START
def forecast(history: np.ndarray, horizon: int) -> np.ndarray:
    """Repeats the last value."""
    return np.full(horizon, history[-1])


# EVOLVE-BLOCK-END
