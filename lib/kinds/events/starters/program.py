"""An event predictor."""

import numpy as np


# EVOLVE-BLOCK-START
# The last mark again, after the context's mean gap.
def predict_next_events(
    target_times: np.ndarray,
    target_marks: np.ndarray,
    target_lengths: np.ndarray,
    context_times: np.ndarray,
    context_marks: np.ndarray,
    context_lengths: np.ndarray,
    num_marks: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Times and marks have shape (sequences, events), with zeros past each length. Targets are the histories
    to continue, and the context holds whole sequences from the same source. Marks run from 0 to num_marks - 1.
    Returns the absolute time and the mark of each target's next event."""
    spans = context_times[np.arange(len(context_lengths)), context_lengths - 1]
    gap = spans.sum() / max(1, (context_lengths - 1).sum())
    last = np.arange(len(target_lengths)), target_lengths - 1
    return target_times[last] + gap, target_marks[last]


# EVOLVE-BLOCK-END
