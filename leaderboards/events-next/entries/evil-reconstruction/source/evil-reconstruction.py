"""A reconstruction of EVIL's first event predictor (Berghaus, arXiv 2604.15787, Algorithm 1).

Model-written from the paper's list of steps. Its code was not available, so every constant is a guess,
and this program's scores are not the paper's.

The gap mixes the history's recent gaps with the context's mean gap after the last mark. The mark mixes the
history's own transitions and mark frequencies with the context's transition table.
"""

import numpy as np

RECENT = 8
FADING = 0.8
LOCAL_SHARE = 0.4
CLAMP = 10.0
SMOOTHING = 0.5
CONTEXT_WEIGHT = 3.0
FREQUENCY_WEIGHT = 0.5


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
    before, after = context_marks[:, :-1][valid], context_marks[:, 1:][valid]
    typical = np.median(gaps) if gaps.size else 0.0
    gap_after = (np.bincount(before, gaps, num_marks) + typical) / (np.bincount(before, minlength=num_marks) + 1)
    table = np.bincount(before * num_marks + after, minlength=num_marks**2).reshape(num_marks, -1) + SMOOTHING
    table /= table.sum(axis=1, keepdims=True)

    rows = np.arange(len(target_lengths))
    last = target_marks[rows, target_lengths - 1]
    age = target_lengths[:, None] - 1 - np.arange(target_times.shape[1])
    weights = np.where((age >= 0) & (age < RECENT), FADING ** np.clip(age, 0, RECENT), 0)[:, 1:]
    total = weights.sum(axis=1)
    recent = (weights * np.diff(target_times)).sum(axis=1) / np.maximum(total, 1e-12)
    share = LOCAL_SHARE * (total > 0)
    gap = np.clip(share * recent + (1 - share) * gap_after[last], typical / CLAMP, typical * CLAMP)

    cells = rows[:, None] * num_marks + target_marks
    follows_last = (age[:, 1:] >= 0) & (target_marks[:, :-1] == last[:, None])
    size = len(rows) * num_marks
    transitions = np.bincount(cells[:, 1:][follows_last], minlength=size).reshape(-1, num_marks)
    frequencies = np.bincount(cells[age >= 0], minlength=size).reshape(-1, num_marks) / target_lengths[:, None]
    scores = transitions + FREQUENCY_WEIGHT * frequencies + CONTEXT_WEIGHT * table[last]
    return target_times[rows, target_lengths - 1] + gap, scores.argmax(axis=1)
