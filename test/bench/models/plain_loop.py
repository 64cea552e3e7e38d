"""Runs a detector on series of TSB-AD's zip, as someone without Podium would."""

import json
import re
import runpy
import sys
import time
import zipfile

import numpy as np

job = json.load(sys.stdin)
began = time.perf_counter()
program = runpy.run_path(job["program"])
program["setup"](**job["params"])
seconds, series = 0.0, {}
with zipfile.ZipFile(job["zip"]) as archive:
    for name in job["cases"]:
        table = np.loadtxt(archive.open(f"TSB-AD-U/{name}.csv"), delimiter=",", skiprows=1)
        values = np.ascontiguousarray(table[:, :-1])
        np.random.seed(0)
        start = time.perf_counter()
        scores = program["detect"](values[: int(re.search(r"_tr_(\d+)", name)[1])], values, **job["params"])
        seconds += time.perf_counter() - start
        series[name] = scores, table[:, -1]
whole = time.perf_counter() - began
print(json.dumps({"seconds": seconds, "whole": whole, "series": series}, default=np.ndarray.tolist))
