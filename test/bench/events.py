"""Times OTD in Python: JSON in, JSON out.

EasyTPP's package has no OTD, and its maintainers point to Mei, Qin and Eisner's edit_distance.py. Given the path of
that file, this times it. It always times a plain NumPy version of the definition, which is the faster of the two.
"""

import json
import runpy
import sys
from time import perf_counter
from typing import Callable

import numpy as np

PENALTIES = np.array([0.05, 0.5, 1, 1.5, 2, 3, 4])
Row = tuple[np.ndarray, np.ndarray]

given = json.load(sys.stdin)


def plain(truth: Row, predicted: Row) -> np.ndarray:
    total = np.zeros(len(PENALTIES))
    for mark in range(given["numMarks"]):
        a, b = (times[marks == mark] for times, marks in (truth, predicted))
        ramp = np.arange(len(b) + 1)[:, None] * PENALTIES
        row = ramp
        for time in a:
            below = row + PENALTIES
            below[1:] = np.minimum(below[1:], row[:-1] + np.abs(time - b)[:, None])
            row = np.minimum.accumulate(below - ramp) + ramp
        total += row[-1]
    return total


def original(path: str) -> Callable[[Row, Row], np.ndarray]:
    distance = runpy.run_path(path)["edit_distance_mt_mc"]

    def events(row: Row) -> list[dict[str, float]]:
        return [{"time_since_start": time, "type_event": mark} for time, mark in zip(*row)]

    return lambda truth, predicted: distance(events(truth), events(predicted), PENALTIES, 1.0, given["numMarks"])[0]


def timed(name: str, distance: Callable[[Row, Row], np.ndarray]) -> dict[str, object]:
    sides = [zip(np.cumsum(given[side]["dt"], 1), np.array(given[side]["marks"])) for side in ("truth", "predicted")]
    began = perf_counter()
    otd = np.mean([distance(truth, predicted) for truth, predicted in zip(*sides)])
    return {"name": name, "ms": 1000 * (perf_counter() - began), "otd": float(otd)}


peers = [timed("NumPy", plain)]
if given.get("original"):
    peers.append(timed("Mei et al.", original(given["original"])))
json.dump(peers, sys.stdout)
