"""A reconstruction of EVIL's estimator for Markov jump processes (Berghaus 2026, arXiv 2604.15787, Algorithm 3).

Model-written from the paper's description of its steps. The paper's code and constants were not available, so the
constants below are plain guesses, and this program's scores are not the paper's results.

Each state's exit hazard is a smoothed ratio of exits to exposure, and its exits are shared among the destinations
with more weight on short intervals.
"""

import numpy as np

SMOOTHING = 0.5  # Added to each count.
SECOND_WEIGHT = 0.25  # Of a path's second label, in the initial distribution.
# In typical intervals: the longest that counts as exposure, and the shortest over which a change is believed.
LONGEST, SHORTEST = 5.0, 0.1
# In exits a typical interval.
LEAST_HAZARD, MOST_HAZARD = 1e-5, 3.0


def estimate_mjp_parameters(
    observation_grid: np.ndarray, observation_values: np.ndarray, seq_lengths: np.ndarray, n_states: int
) -> tuple[np.ndarray, np.ndarray]:
    first = np.bincount(observation_values[:, 0], minlength=n_states)
    second = np.bincount(observation_values[seq_lengths > 1, 1:2].ravel(), minlength=n_states)
    initial = first + SECOND_WEIGHT * second + SMOOTHING

    gaps = np.diff(observation_grid)
    valid = (np.arange(1, observation_grid.shape[1]) < seq_lengths[:, None]) & (gaps > 0)
    gaps, before, after = gaps[valid], observation_values[:, :-1][valid], observation_values[:, 1:][valid]
    typical = np.median(gaps) if gaps.size else 1.0

    exposure = np.bincount(before, np.minimum(gaps, LONGEST * typical), n_states)
    jumped = (before != after) & (gaps >= SHORTEST * typical)
    exits = np.bincount(before[jumped], minlength=n_states)
    hazard = np.clip((exits + SMOOTHING) / (exposure + typical), LEAST_HAZARD / typical, MOST_HAZARD / typical)

    weights = 2 * typical / (typical + gaps[jumped])
    destinations = np.bincount(before[jumped] * n_states + after[jumped], weights, n_states**2) + SMOOTHING
    destinations = destinations.reshape(n_states, n_states)
    np.fill_diagonal(destinations, 0)
    rates = hazard[:, None] * destinations / destinations.sum(axis=1, keepdims=True)
    np.fill_diagonal(rates, -hazard)
    return rates, initial / initial.sum()
