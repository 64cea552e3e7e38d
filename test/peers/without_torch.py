"""Loads one module of a package without running its `__init__` files, which import PyTorch.

The metric functions take NumPy arrays as they are, so they run unchanged and PyTorch need not be installed.
"""

import importlib
import importlib.util
import os
import sys
import types
from unittest.mock import MagicMock


def load(name):
    sys.modules.setdefault("torch", MagicMock(Tensor=type("Tensor", (), {})))
    top = name.split(".")[0]
    folder = importlib.util.find_spec(top).submodule_search_locations[0]
    for place, _, files in os.walk(folder):
        if "__init__.py" in files:
            package = types.ModuleType(top + place[len(folder) :].replace(os.sep, "."))
            package.__path__ = [place]
            sys.modules[package.__name__] = package
    module = importlib.import_module(name)
    del sys.modules["torch"]
    return module
