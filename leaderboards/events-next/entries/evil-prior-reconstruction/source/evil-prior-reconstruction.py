"""A reconstruction of EVIL's "synthetic prior" event predictor (Berghaus, arXiv 2604.15787, Algorithm 2).

Model-written from the paper's list of steps. Its code was not available, so every constant is a guess,
and this program's scores are not the paper's.

The mark is the likeliest after the last two marks, else after the last one, else overall. The gap is the
context's typical one for that transition, mixed with the history's recent gaps.
"""

import numpy as np

LEAST_EXAMPLES = 3
RECENT = 5
LOCAL_SHARE = 0.3


def medians(groups: np.ndarray, ordered: np.ndarray, size: int, fallback: float) -> np.ndarray:
    """The median of each group's values, which come in ascending order."""
    counts = np.bincount(groups, minlength=size)
    values = ordered[np.argsort(groups.astype(np.min_scalar_type(size)), kind="stable")]
    seen = counts > 0
    starts = (np.cumsum(counts) - counts)[seen]
    result = np.full(size, fallback)
    result[seen] = (values[starts + (counts[seen] - 1) // 2] + values[starts + counts[seen] // 2]) / 2
    return result


def predict_next_events(
    target_times: np.ndarray,
    target_marks: np.ndarray,
    target_lengths: np.ndarray,
    context_times: np.ndarray,
    context_marks: np.ndarray,
    context_lengths: np.ndarray,
    num_marks: int,
) -> tuple[np.ndarray, np.ndarray]:
    valid = np.arange(1, context_times.shape[1]) < context_lengths[:, None]
    gaps = np.diff(context_times)[valid]
    order = np.argsort(gaps)
    gaps, before, after = gaps[order], context_marks[:, :-1][valid][order], context_marks[:, 1:][valid][order]
    edges = before * num_marks + after
    first_order = np.bincount(edges, minlength=num_marks**2).reshape(num_marks, -1)
    typical = float(np.median(gaps)) if gaps.size else 0.0

    rows = np.arange(len(target_lengths))
    last = target_marks[rows, target_lengths - 1]
    # Only the pairs that end a history get a row, since a full table has num_marks cubed cells.
    pairs, pair_of = np.unique(target_marks[rows, target_lengths - 2] * num_marks + last, return_inverse=True)
    row_of = np.full(num_marks**2, len(pairs))
    row_of[pairs] = np.arange(len(pairs))
    triples = row_of[context_marks[:, :-2] * num_marks + context_marks[:, 1:-1]] * num_marks + context_marks[:, 2:]
    counts = np.bincount(triples[valid[:, 1:]], minlength=(len(pairs) + 1) * num_marks)
    second_order = counts.reshape(-1, num_marks)[pair_of]
    mark = np.select(
        [(target_lengths > 1) & second_order.any(axis=1), first_order[last].any(axis=1)],
        [second_order.argmax(axis=1), first_order[last].argmax(axis=1)],
        first_order.sum(axis=0).argmax(),
    )

    on_edge = medians(edges, gaps, num_marks**2, typical)[last * num_marks + mark]
    outgoing, incoming = medians(before, gaps, num_marks, typical), medians(after, gaps, num_marks, typical)
    gap = np.where(first_order[last, mark] >= LEAST_EXAMPLES, on_edge, (outgoing[last] + incoming[mark]) / 2)
    now = target_times[rows, target_lengths - 1]
    count = np.minimum(RECENT, target_lengths - 1)
    recent = (now - target_times[rows, target_lengths - 1 - count]) / np.maximum(count, 1)
    share = LOCAL_SHARE * (count > 0)
    return now + share * recent + (1 - share) * gap, mark
