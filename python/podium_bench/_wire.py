"""The messages to and from Node, which lib/bridge/wire.ts describes."""

from __future__ import annotations

import datetime
import io
import json
import os
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

SIZES = struct.Struct("<II")
TYPES: dict[str, np.dtype[Any]] = {"real": np.dtype("<f8"), "whole": np.dtype("<i4"), "flag": np.dtype("?")}
MOST_BYTES = 2**32 - 2**16

Frame = list[memoryview]


def numbers(value: Any) -> Any:
    """A list, array, Series or tensor as an array of numbers. What is no such block stays nested, for Node to judge."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Mapping):
        return {str(key): numbers(each) for key, each in value.items()}
    if hasattr(value, "detach"):
        # A PyTorch tensor. NumPy takes neither one that records gradients nor bfloat16.
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value
    elif isinstance(value, np.ma.MaskedArray):
        value = np.ma.filled(value.astype(float), np.nan)
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and array.ndim > 0:
            array = np.asarray(array.tolist())
    except (ValueError, TypeError, RuntimeError):
        # Rows of several lengths, or a list of tensors.
        return [numbers(each) for each in value]
    if array.dtype.kind in "biuf":
        return array
    if array.ndim == 0:
        return repr(value)[:60]
    # NumPy turns every item of a list into text if one is.
    items = value if isinstance(value, (list, tuple)) else np.asarray(value)
    return [numbers(each) for each in items]


def _packed(array: NDArray[Any]) -> tuple[str, NDArray[Any]]:
    """Labels, masks and marks travel as bytes, and all else as float64."""
    if array.dtype.kind != "f" and 0 <= int(np.bitwise_or.reduce(array, axis=None)) < 256:
        return "flag", np.ascontiguousarray(array, np.uint8)
    return "real", np.ascontiguousarray(array, "<f8")


def encode(message: Mapping[str, Any]) -> Frame:
    """The frame in pieces, so that no array is copied again."""
    body: list[memoryview] = []
    size = 0

    def place(value: Any) -> Any:
        nonlocal size
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, datetime.date):
            return value.isoformat()
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise ValueError(f"Podium cannot take a {type(value).__name__} here: {value!r:.60}")
        kind, packed = _packed(value)
        at, padding = size, -packed.nbytes % 8
        body.extend([packed.reshape(-1).view(np.uint8).data, memoryview(bytes(padding))])
        size += packed.nbytes + padding
        return {"$array": kind, "shape": value.shape, "at": at}

    header = json.dumps(message, default=place, allow_nan=False).encode()
    if size > MOST_BYTES:
        raise ValueError(f"the arrays of one call may hold 4 GiB, and these hold {size / 2**30:.1f}")
    return [memoryview(SIZES.pack(len(header), size) + header), *body]


def write(pipe: io.FileIO, shared: io.FileIO | None, frame: Frame) -> None:
    """With a shared file, the body goes to the start of that, before the header tells of it."""
    head, body = frame[:1], frame[1:]
    if shared and body:
        shared.seek(0)
        _write_all(shared, body)
    _write_all(pipe, head if shared else frame)


def _write_all(file: io.FileIO, pieces: Frame) -> None:
    for piece in pieces:
        while piece:
            piece = piece[file.write(piece) :]


def read(pipe: io.BufferedIOBase) -> dict[str, Any]:
    """The next message. Its arrays are float64, int64 or bool. Raises EOFError if Node has ended."""

    def take(size: int) -> NDArray[np.uint8]:
        taken = np.empty(size, np.uint8)
        if pipe.readinto(taken.data) < size:
            raise EOFError
        return taken

    def revive(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        array: NDArray[Any] = np.ndarray(value["shape"], TYPES[value["$array"]], body, value["at"])
        return array.item() if array.ndim == 0 else array.astype(np.int64) if value["$array"] == "whole" else array

    header_bytes, body_bytes = SIZES.unpack(take(SIZES.size).data)
    header, body = take(header_bytes), take(body_bytes)
    message: dict[str, Any] = json.loads(header.tobytes(), object_hook=revive)
    return message
