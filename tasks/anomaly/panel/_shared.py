"""What the panel's detectors share. All are model-written and untuned: they are meant to differ, not to win."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

Detector = Callable[[np.ndarray, np.ndarray], np.ndarray]
TINY = 1e-9
MOST_POINTS = 32


def per_channel(detector: Detector) -> Detector:
    """Gives a detector one channel at a time, standardised, and averages its scores."""

    def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        centre, scale = test.mean(axis=0), test.std(axis=0) + TINY
        pairs = zip(((train - centre) / scale).T, ((test - centre) / scale).T)
        return np.mean([detector(*pair) for pair in pairs], axis=0)

    return detect


def moving_mean(x: np.ndarray, width: int) -> np.ndarray:
    sums = np.cumsum(np.pad(x, (width // 2 + 1, (width - 1) // 2), mode="reflect"))
    return (sums[width:] - sums[:-width]) / width


def period(x: np.ndarray) -> int:
    """The lag of the highest autocorrelation peak, or 64 without a clear one; at most a quarter of the length."""
    x = x[:5000] - x[:5000].mean()
    lags = np.fft.irfft(np.abs(np.fft.rfft(x, 2 << len(x).bit_length())) ** 2)[: min(400, len(x) // 3)]
    peaks = np.flatnonzero((lags[1:-1] > lags[:-2]) & (lags[1:-1] > lags[2:]) & (lags[1:-1] > 0.2 * lags[0])) + 1
    peaks = peaks[peaks >= 8]
    return max(2, min(int(peaks[lags[peaks].argmax()]) if len(peaks) else 64, len(x) // 4))


def windows(x: np.ndarray, width: int, stride: int = 0) -> np.ndarray:
    """(windows, points): an eighth of their width apart, and averaged down where they are wide."""
    step = -(-width // MOST_POINTS)
    return sliding_window_view(moving_mean(x, step), width)[:: stride or max(1, width // 8), ::step]


def per_step(scores: np.ndarray, width: int, steps: int) -> np.ndarray:
    """Spreads the scores of `windows` over the steps."""
    centres = np.arange(len(scores)) * max(1, width // 8) + (width - 1) / 2
    return np.interp(np.arange(steps), centres, scores)


def sample(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.sort(np.random.permutation(len(rows))[:most])]


def distances(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(rows, others), squared."""
    rows, others = rows.astype(np.float32), others.astype(np.float32)
    squares = rows @ (-2 * others.T)
    squares += (others**2).sum(axis=1)
    squares += (rows**2).sum(axis=1)[:, None]
    return squares


def unit_shape(rows: np.ndarray) -> np.ndarray:
    return (rows - rows.mean(axis=1, keepdims=True)) / (rows.std(axis=1, keepdims=True) + 1e-3)
