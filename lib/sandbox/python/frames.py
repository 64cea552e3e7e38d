"""The pipe's format, which ../frames.ts describes."""

import json
import math
import struct
from typing import Any, BinaryIO

import numpy as np

SIZES = struct.Struct("<II")
TYPES = {"real": np.dtype("<f8"), "whole": np.dtype("<i4"), "flag": np.dtype("?")}


def read_request(pipe: BinaryIO, kept: dict[int, np.ndarray]) -> dict[str, Any]:
    """The next request, with its arguments as arrays. A closed pipe reads as the end of the case."""
    prefix = pipe.read(SIZES.size)
    if len(prefix) < SIZES.size:
        return {"type": "end"}
    header_bytes, body_bytes = SIZES.unpack(prefix)
    request = json.loads(pipe.read(header_bytes))
    body = np.empty(body_bytes, np.uint8)
    pipe.readinto(body)
    offset = 0
    args = request.get("args", [])
    for at, arg in enumerate(args):
        if not isinstance(arg, dict):
            continue
        if "kept" in arg:
            args[at] = kept[arg["kept"]]
            continue
        array = np.ndarray(arg["shape"], TYPES[arg["type"]], body, offset)
        offset += 8 * math.ceil(array.nbytes / 8)
        args[at] = array.astype(np.int64) if arg["type"] == "whole" else array
        if "keep" in arg:
            args[at].flags.writeable = False
            kept[arg["keep"]] = args[at]
    return request


def write_reply(pipe: BinaryIO, reply: dict[str, Any], arrays: list[np.ndarray]) -> None:
    header = json.dumps(reply).encode()
    header += b" " * (-len(header) % 8)
    pipe.write(SIZES.pack(len(header), min(sum(array.nbytes for array in arrays), 2**32 - 1)) + header)
    for array in arrays:
        pipe.write(array.reshape(-1))
    pipe.flush()
