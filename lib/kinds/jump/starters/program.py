"""A rate estimator for Markov jump processes."""

import numpy as np


# EVOLVE-BLOCK-START
# Changes of label, over the time spent in each state.
def estimate_mjp_parameters(
    observation_grid: np.ndarray, observation_values: np.ndarray, seq_lengths: np.ndarray, n_states: int
) -> tuple[np.ndarray, np.ndarray]:
    """Times and labels have shape (paths, snapshots), with zeros after each path's length. A label may be wrong,
    and jumps between two snapshots are unseen. Returns the rates (from, to) and the initial distribution."""
    valid = np.arange(1, observation_grid.shape[1]) < seq_lengths[:, None]
    before, after = observation_values[:, :-1][valid], observation_values[:, 1:][valid]
    counts = np.bincount(before * n_states + after, minlength=n_states**2).reshape(n_states, n_states)
    exposure = np.bincount(before, np.diff(observation_grid)[valid], n_states)
    rates = counts / np.maximum(exposure, 1e-12)[:, None]  # The diagonal is ignored.
    first = np.bincount(observation_values[:, 0], minlength=n_states) + 1.0
    return rates, first / first.sum()


# EVOLVE-BLOCK-END
