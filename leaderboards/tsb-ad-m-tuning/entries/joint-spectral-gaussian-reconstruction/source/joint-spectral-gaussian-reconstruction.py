"""A reconstruction of the multivariate spectral-Gaussian detector of Berghaus (arXiv 2610.01223).

Model-written from a summary of the paper, which gives the window of 80 and the six bands. Its code and its other
constants were not available, so this program's scores are not the paper's.

Each window is described by six log band powers a channel. One Gaussian over all channels' bands models the training
windows, so a broken coupling scores high even when each channel looks normal alone.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

WIDTH = 80
BANDS = 6
RIDGE = 0.05
MOST_WINDOWS = 4000
LEAST_STRIDE = 4


def describe(values: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The features, (windows, channels x bands), and the centre of each window."""
    stride = max(LEAST_STRIDE, len(values) // MOST_WINDOWS)
    edges = np.unique(np.geomspace(1, width // 2 + 2, BANDS + 1)[:-1].round().astype(int) - 1)
    bands = []
    for channel in values.T:
        power = np.abs(np.fft.rfft(sliding_window_view(channel, width)[::stride] * np.hanning(width))) ** 2
        bands.append(np.log1p(np.add.reduceat(power, edges[edges < power.shape[1]], axis=1)))
    features = np.hstack(bands)
    return features, stride * np.arange(len(features)) + (width - 1) / 2


def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    width = min(WIDTH, len(train), len(test))
    centre, spread = train.mean(axis=0), train.std(axis=0)
    spread[spread < 1e-8] = 1
    normal, _ = describe((train - centre) / spread, width)
    features, centres = describe((test - centre) / spread, width)
    mean = normal.mean(axis=0)
    covariance = (normal - mean).T @ (normal - mean) / len(normal)
    covariance += (RIDGE * np.trace(covariance) / len(mean) + 1e-6) * np.eye(len(mean))
    gaps = features - mean
    squared = (gaps * np.linalg.solve(covariance, gaps.T).T).sum(axis=1)
    return np.interp(np.arange(len(test)), centres, squared)
