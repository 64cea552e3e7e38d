"""Loads the program and answers the calls of one case."""

import gc
import os
import random
import sys
import traceback
import types
from time import perf_counter
from typing import Any, BinaryIO, Callable

import imports
import numpy as np
from frames import read_request, write_reply

MOST_MESSAGE = 6000


class Unusable(Exception):
    """The program breaks its contract, without having raised anything."""


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    # Where default_rng() gets its entropy when it is given no seed.
    np.random.bit_generator.randbits = random.Random(seed).getrandbits


def reseed_generators(seed: int) -> None:
    """Also restarts the generators that the program has made and kept. The host's own objects are frozen, and unseen."""
    for each in gc.get_objects():
        if issubclass(type(each), np.random.BitGenerator):
            each.state = type(each)(seed).state
        elif type(each) is random.Random:
            each.seed(seed)
        elif type(each) is np.random.RandomState:
            each.set_state({**each.get_state(legacy=False), "has_gauss": 0})
    seed_everything(seed)


def load(settings: dict[str, Any], code: "types.CodeType | Exception") -> Callable[..., Any]:
    if isinstance(code, Exception):
        raise code
    module = types.ModuleType("program")
    module.__file__ = code.co_filename
    sys.modules["program"] = module
    sys.path.insert(0, settings["folder"])
    exec(code, module.__dict__)
    function = getattr(module, settings["function"], None)
    if not callable(function):
        raise Unusable(f"defines no function {settings['function']}")
    return function


def as_arrays(result: object, names: list[str]) -> list[np.ndarray]:
    if len(names) == 1:
        result = [result]
    elif not isinstance(result, (tuple, list)) or len(result) != len(names):
        raise Unusable(f"returned {type(result).__name__}, not the tuple ({', '.join(names)})")
    arrays = []
    for name, value in zip(names, result):
        try:
            array = np.asarray(value)
            if array.dtype.kind not in "biuf":
                raise TypeError
        except (TypeError, ValueError):
            what = "None" if value is None else f"a {type(value).__name__} that is no array of real numbers"
            raise Unusable(f"returned {what} as its {name}") from None
        arrays.append(np.asarray(array, dtype="<f8", order="C"))
    return arrays


def describe(error: BaseException, folder: str) -> dict[str, str]:
    if isinstance(error, Unusable):
        return {"type": "invalid", "message": str(error)}
    if isinstance(error, MemoryError):
        return {"type": "memory", "message": f"ran out of memory. {error}".strip()}
    if isinstance(error, SystemExit):
        return {"type": "error", "message": f"exited with status {error.code or 0} instead of returning"}
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename == __file__:
        frame = frame.tb_next
    text = "".join(traceback.format_exception(type(error), error, frame)).replace(folder + os.sep, "").rstrip()
    kind = "import" if isinstance(error, ImportError) else "error"
    return {"type": kind, "message": f"raised {type(error).__name__}\n{text[-MOST_MESSAGE:]}"}


def serve(settings: dict[str, Any], code: "types.CodeType | Exception", requests: BinaryIO, replies: BinaryIO) -> None:
    kept: dict[int, np.ndarray] = {}
    function = failure = begin = None
    reported = 0
    while (request := read_request(requests, kept))["type"] != "end":
        if request["type"] == "begin":
            begin = request
            seed_everything(begin["seed"])
            continue
        began = perf_counter()
        try:
            # After a failure the calls that were already on their way get the same answer.
            if not failure:
                function = function or load(settings, code)
                if begin["reseed"]:
                    reseed_generators(begin["seed"])
                arrays = as_arrays(function(*request["args"], **settings["params"]), settings["returns"])
        except BaseException as error:
            failure = describe(error, settings["folder"])
        reply = failure or {"type": "return", "shapes": [array.shape for array in arrays]}
        if len(imports.names) > reported:
            reported = len(imports.names)
            reply = {**reply, "imports": sorted(imports.names)}
        write_reply(replies, {**reply, "seconds": perf_counter() - began}, [] if failure else arrays)
