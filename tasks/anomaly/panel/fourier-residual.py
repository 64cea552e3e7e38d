"""What the twenty strongest frequencies leave unexplained."""

import numpy as np
from _shared import per_channel


@per_channel
def detect(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    spectrum = np.fft.rfft(test, 1 << len(test).bit_length())
    spectrum[np.argsort(np.abs(spectrum))[:-20]] = 0
    return np.abs(test - np.fft.irfft(spectrum)[: len(test)])
