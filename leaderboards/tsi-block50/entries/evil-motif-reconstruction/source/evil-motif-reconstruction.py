"""A reconstruction of EVIL's imputer (arXiv 2604.15787), not the authors' program. Model-written.

The paper says that long gaps are filled by retrieving a motif from elsewhere in the same column, and all the rest by
linear interpolation in time. Its code and constants were not available: the lengths, the matching and the blending
here are ours, and no score of this file is the paper's result.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

SHORTEST_GAP = 5
LEAST_CONTEXT = 4
MOST_CONTEXT = 24
REACH = 2000  # steps searched on each side, which keeps a long series linear in time


def impute(observation_values: np.ndarray, observation_times: np.ndarray, prediction_mask: np.ndarray) -> np.ndarray:
    filled = np.zeros_like(observation_values)
    for column in np.flatnonzero(prediction_mask.any(axis=0)):
        filled[:, column] = fill_column(observation_values[:, column], observation_times)
    return filled


def fill_column(values: np.ndarray, times: np.ndarray) -> np.ndarray:
    seen = np.flatnonzero(~np.isnan(values))
    if len(seen) == 0:
        return np.zeros(len(values))
    line = np.interp(times, times[seen], values[seen])
    filled = line.copy()
    edges = np.concatenate(([-1], seen, [len(values)]))
    for at in np.flatnonzero(edges[1:] - edges[:-1] > SHORTEST_GAP):
        start, end = edges[at] + 1, edges[at + 1]
        near = slice(max(0, start - REACH), end + REACH)
        motif = retrieve(values[near], line[near], start - near.start, end - near.start)
        if motif is not None:
            filled[start:end] = motif
    return filled


def retrieve(values: np.ndarray, line: np.ndarray, start: int, end: int) -> "np.ndarray | None":
    """What lay within the stretch whose surroundings look most like the gap's, moved to meet the gap's ends."""
    size = end - start
    context = int(np.clip(size // 4, LEAST_CONTEXT, MOST_CONTEXT))
    before, after = min(context, start), min(context, len(values) - end)
    width = before + size + after
    if len(values) < width + size:
        return None
    query = values[start - before : end + after]
    known = np.flatnonzero(~np.isnan(query))
    # A motif has to be recorded throughout, or it would be interpolation itself.
    missing = np.concatenate(([0], np.cumsum(np.isnan(values))))
    firsts = np.arange(len(values) - width + 1)
    firsts = firsts[missing[firsts + before + size] == missing[firsts + before]]
    if len(firsts) == 0 or len(known) < LEAST_CONTEXT:
        return None
    stretches = sliding_window_view(line, width)
    offsets = query[known] - stretches[np.ix_(firsts, known)]
    best = np.argmin(offsets.var(axis=1))
    inside = np.arange(before, before + size)
    return stretches[firsts[best], inside] + np.interp(inside, known, offsets[best])
