"""Forecast an hourly series."""

import numpy as np

Columns = dict[str, np.ndarray]


def split(columns: Columns, protocol: dict) -> tuple:
    """A program gets the history, of shape (steps,), and the horizon. It returns that many future values."""
    load, horizon = columns["load"], protocol["horizon"]
    return (load[:-horizon], horizon), load[-horizon:]  # the program's arguments, and the truth


def training(columns: Columns, protocol: dict) -> Columns:
    """The columns that a search may see."""
    return {"load": columns["load"][: -protocol["horizon"]]}


def inputs(columns: Columns, protocol: dict) -> tuple:
    """The program's arguments for `podium apply`, which holds nothing back."""
    return columns["load"], protocol["horizon"]


def mase(truth: np.ndarray, output: np.ndarray, arguments: list) -> float:
    """The mean absolute error, divided by that of repeating the day before within the history."""
    history, _ = arguments
    return np.abs(truth - output.reshape(truth.shape)).mean() / np.abs(history[24:] - history[:-24]).mean()
