"""Calls the functions of a task's own file. messages.ts describes what crosses."""

import inspect
import json
import math
import os
import sys
import traceback
from typing import Any

import numpy as np

TYPES = {"b": "flag", "i": "whole", "u": "whole", "f": "real"}
BUGS = (NameError, ImportError, SyntaxError)


def takes_arguments(function: Any) -> bool:
    try:
        third = list(inspect.signature(function).parameters.values())[2]
    except (IndexError, ValueError):
        return False
    return third.name == "arguments" or (third.default is third.empty and third.kind <= third.POSITIONAL_OR_KEYWORD)


def encode(value: Any, arrays: list[np.ndarray]) -> Any:
    if hasattr(value, "__array__") and not hasattr(value, "columns"):
        array = np.asarray(value)
        if array.ndim == 0 and array.dtype.kind != "O":
            return encode(array.item(), arrays)
        if array.dtype.kind not in TYPES:
            return {"$texts": array.astype(str).tolist()}
        arrays.append(array.ravel())
        return {"$array": array.shape, "type": TYPES[array.dtype.kind]}
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": json.dumps(value)}
    if isinstance(value, (list, tuple)):
        return [encode(item, arrays) for item in value]
    if hasattr(value, "items"):
        return {str(key): encode(item, arrays) for key, item in value.items()}
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    raise TypeError(f"it returned a {type(value).__name__}; return numbers, text, arrays, or tuples or dicts of those")


def describe(error: Exception) -> dict[str, Any]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    raised = traceback.format_exception_only(type(error), error)[-1].strip()
    trace = "".join(traceback.format_list(frames)).replace(os.path.dirname(__file__) + os.sep, "")
    return {"raised": raised, "trace": trace + raised, "isBug": isinstance(error, BUGS)}


def podium_call(header: np.ndarray, *given: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    waiting = iter(given)

    def decode(item: dict[str, Any]) -> Any:
        if "$array" in item:
            return next(waiting)
        if "$number" in item:
            return float(item["$number"])
        return np.array(item["$texts"]) if "$texts" in item else item

    request = json.loads(header.astype(np.uint8).tobytes(), object_hook=decode)
    names = vars(sys.modules["program"])
    arrays: list[np.ndarray] = []
    try:
        if "name" in request:
            with np.errstate(all="ignore"):
                result = names[request["name"]](*request["args"])
        else:
            result = {name: takes_arguments(each) for name, each in names.items() if callable(each)}
        reply = {"value": encode(result, arrays)}
    except Exception as error:
        reply, arrays = describe(error), []
    return np.frombuffer(json.dumps(reply).encode(), np.uint8), np.concatenate([np.empty(0), *arrays])
