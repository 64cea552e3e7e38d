"""Runs TSB-AD's own `main.py` on a series in the current folder, and prints its figures as JSON.

With a second argument, the script imports `get_metrics` from that module instead. Nothing else in it changes. It only
seeds PyTorch, so a stand-in serves for that.
"""

import json
import sys
from pathlib import Path
from unittest.mock import MagicMock

import sklearn.preprocessing  # noqa: F401  SciPy must not find the stand-in when it loads.
import TSB_AD

name, *module = sys.argv[1:]
source = (Path(TSB_AD.__path__[0]) / "main.py").read_text()
if module:
    assert source.count("from .evaluation.metrics import") == 1
    source = source.replace("from .evaluation.metrics import", f"from {module[0]} import")
sys.modules["torch"] = MagicMock(Tensor=type("Tensor", (), {}))
sys.argv = ["main.py", "--filename", name, "--data_direc", "./", "--AD_Name", "SR"]
scope = {"__name__": "__main__", "__package__": "TSB_AD"}
exec(source, scope)
print(json.dumps(scope["evaluation_result"]))
