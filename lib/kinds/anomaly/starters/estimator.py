# /// script
# dependencies = ["pyod", "aeon"]
# ///
"""Runs an estimator of PyOD or aeon. Remove the package that you do not use from the list above.

Name the class below or with `--param estimator=module:Class`. Other `--param` settings go to its constructor.
"""

import contextlib
import importlib

import numpy as np

ESTIMATOR = "pyod.models.iforest:IForest"


def setup(**settings: object) -> None:
    """Imports the estimator and tries it on noise, so that it is compiled once a worker instead of once a case."""
    noise = np.random.default_rng(0).normal(size=(500, 1))
    # Some settings need more data than this. A real fault shows again in each case.
    with contextlib.suppress(Exception):
        detect(noise, noise, **settings)


def detect(
    train: np.ndarray,
    test: np.ndarray,
    estimator: str = ESTIMATOR,
    fit: str = "test",
    window: int = 32,
    **settings: object,
) -> np.ndarray:
    """`fit="test"` is unsupervised, and `fit="train"` semi-supervised. PyOD's rows are windows of `window` steps."""
    if fit not in ("train", "test"):
        raise ValueError(f'fit must be "train" or "test", not {fit!r}')
    module, name = estimator.split(":")
    model = getattr(importlib.import_module(module), name)(**settings)
    if not hasattr(model, "decision_function"):
        # aeon takes the series itself.
        return model.fit_predict(test, axis=0) if fit == "test" else model.fit(train, axis=0).predict(test, axis=0)
    model.fit(windows(test if fit == "test" else train, window))
    return model.decision_scores_ if fit == "test" else model.decision_function(windows(test, window))


def windows(series: np.ndarray, width: int) -> np.ndarray:
    """The window around each step, with shape (steps, channels * width)."""
    padded = np.pad(series, ((width // 2, (width - 1) // 2), (0, 0)), mode="edge")
    return np.lib.stride_tricks.sliding_window_view(padded, width, axis=0).reshape(len(series), -1)
