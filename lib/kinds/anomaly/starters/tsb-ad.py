"""Runs a detector class written for TSB-AD: `fit`, then `decision_scores_` or `decision_function`.

Name the class below or with `--param detector=module:Class`. Other `--param` settings go to its constructor.
A class in a file of your own also needs `--include that_file.py`.
"""

import importlib

import numpy as np

# Import a heavy package up here as well, and it is loaded once a worker instead of once a case.
import TSB_AD.models.IForest  # noqa: F401

DETECTOR = "TSB_AD.models.IForest:IForest"


def detect(
    train: np.ndarray, test: np.ndarray, detector: str = DETECTOR, fit: str = "test", **settings: object
) -> np.ndarray:
    """`fit="test"` is TSB-AD's unsupervised protocol, and `fit="train"` its semi-supervised one."""
    if fit not in ("train", "test"):
        raise ValueError(f'fit must be "train" or "test", not {fit!r}')
    module, name = detector.split(":")
    model = getattr(importlib.import_module(module), name)(**settings)
    model.fit(train if fit == "train" else test)
    scores = getattr(model, "decision_scores_", None) if fit == "test" else None
    return np.ravel(model.decision_function(test) if scores is None else scores)
