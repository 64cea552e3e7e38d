"""Seeds the random generators of Python, NumPy and PyTorch."""

import gc
import importlib.machinery
import random
import sys
from typing import Any

import numpy as np

current = 0
# What NumPy's generators were given in place of a seed.
entropies: list[int] = []
# They are frozen with the rest of the host's objects, where the garbage collector no longer lists them.
from_setup: list[Any] = []


def seed_torch() -> None:
    if hasattr(sys.modules.get("torch"), "manual_seed"):
        sys.modules["torch"].manual_seed(current)


class SeedsTorchOnImport:
    @staticmethod
    def find_spec(name: str, *_search: object) -> "importlib.machinery.ModuleSpec | None":
        spec = importlib.machinery.PathFinder.find_spec(name) if name == "torch" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: execute(module) or seed_torch()
        return spec


sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), SeedsTorchOnImport)


def seed_everything(seed: int) -> None:
    global current
    current = seed
    random.seed(seed)
    np.random.seed(seed)
    seed_torch()
    stream = random.Random(seed)

    def entropy(bits: int) -> int:
        entropies.append(stream.getrandbits(bits))
        return entropies[-1]

    # Where default_rng() gets its entropy when it is given no seed.
    np.random.bit_generator.randbits = entropy


def seed_case(seed: int) -> None:
    """A generator that setup() made without a seed follows the case's, as it would if the case had made it."""
    seed_everything(seed)
    for each in from_setup:
        entropy = getattr(getattr(each, "_seed_seq", None), "entropy", None)
        if isinstance(entropy, int) and entropy in entropies:
            each.state = type(each)().state


def generators() -> list[Any]:
    """Those that were made since the host's objects were last frozen."""
    of_torch = getattr(sys.modules.get("torch"), "Generator", None)
    exact = {id(each) for each in (random.Random, np.random.RandomState, of_torch)}
    found = []
    objects = gc.get_objects()
    while objects:
        found += [each for each in objects if id(type(each)) in exact or issubclass(type(each), np.random.BitGenerator)]
        # The collector lists neither PyTorch's generators nor a container that holds nothing else.
        objects = [each for each in gc.get_referents(*objects) if not gc.is_tracked(each)] if of_torch else []
    return found


def reseed_generators(seed: int) -> None:
    """Also restarts the generators that the program has made and kept."""
    for each in from_setup + generators():
        if isinstance(each, np.random.BitGenerator):
            each.state = type(each)(seed).state
        elif isinstance(each, random.Random):
            each.seed(seed)
        elif isinstance(each, np.random.RandomState):
            each.set_state({**each.get_state(legacy=False), "has_gauss": 0})
        else:
            each.manual_seed(seed)
    seed_everything(seed)
