"""Times one run of a detector as a callable and one as a file, with the task's data cached and no result."""

import json
import os
import runpy
import sys
import tempfile
import time
from pathlib import Path

import podium_bench as podium

task = json.load(sys.stdin)["task"]
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("trivial.py").write_text("def detect(train, test):\n    return abs(test - train.mean(0)).max(1)\n")
    function = runpy.run_path("trivial.py")["detect"]
    report = {"cases": len(podium.run(task, function).cases["case"])}
    for name, program in {"file": "trivial.py", "callable": function}.items():
        began = time.perf_counter()
        overall = podium.run(task, program, cache=False).overall
        report[name] = {"ms": 1000 * (time.perf_counter() - began), "overall": overall}
print(json.dumps(report))
