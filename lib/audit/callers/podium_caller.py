"""Stands between the sandbox's host and the function under audit."""

import functools
import importlib
import importlib.util
import inspect
import math
import os
import re
import sys
from collections.abc import Mapping
from typing import Any, Callable, Optional


@functools.cache
def load(module: str, name: str) -> Optional[Callable[..., Any]]:
    if module.endswith(".py"):
        # By its path, since a file may have a name that no import could use, or that of a loaded module.
        spec = importlib.util.spec_from_file_location("audited", os.path.join(os.path.dirname(__file__), module))
        found = sys.modules["audited"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(found)
    else:
        found = importlib.import_module(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    return found if callable(found) else None


def parameter_for(function: Callable[..., Any], optional: str, place: int) -> Optional[inspect.Parameter]:
    """The parameter that is named after the optional argument, or else a required one in its place."""
    try:
        later = list(inspect.signature(function).parameters.values())[place:]
    except ValueError:  # compiled code may have no signature
        return None
    later = [each for each in later if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    exact = [each for each in later if each.name == optional]
    alike = [each for each in later if optional in each.name.lower()]
    required = [each for each in later[:1] if each.default is each.empty]
    return next(iter(exact + alike + required), None)


def entry_of(result: Mapping[Any, Any], spellings: list[str]) -> object:
    for key, value in result.items():
        if re.sub(r"[\s_-]", "", str(key).lower()) in spellings:
            return value
    raise LookupError(f"no key of the result names the metric: {', '.join(map(str, result))}")


def call(*args: object, target: dict[str, Any], params: dict[str, Any]) -> object:
    """With no arguments: whether the function exists, and whether it takes the optional argument."""
    function = load(target["module"], target["function"])
    optional, place = target["optional"], target["required"]
    extra = parameter_for(function, optional, place) if function and optional else None
    if extra and extra.name in params:
        extra = None
    if not args:
        return [function is not None, extra is not None]
    if extra and extra.kind is not extra.POSITIONAL_ONLY:
        params, extra = {**params, extra.name: args[place]}, None
    result = function(*args[: place + bool(extra)], **params)
    if isinstance(result, Mapping):
        result = entry_of(result, target["spellings"])
    return math.nan if result is None else result
