"""The Node processes. Each serves one call at a time, and is used again only once that has had its whole answer."""

from __future__ import annotations

import contextlib
import io
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from podium_launcher import ROOT, environment, find_node

from . import _wire

if sys.platform == "linux":
    import fcntl

ERRORS = {"input": ValueError, "system": OSError, "bug": RuntimeError}
MOST_IDLE = 2

# Hears what Node says before its answer, and returns the reply where one is due.
Listener = Callable[[dict[str, Any]], "Mapping[str, Any] | None"]


class NodeEnded(RuntimeError):
    """The process ended before it had answered."""


class Node:
    def __init__(self) -> None:
        with _state.starting:
            self.shared = _file_in_memory()
            inherited = [self.shared.fileno()] if self.shared else []
            # In a session of its own it never hears Ctrl-C, which is Python's to handle.
            self.process = subprocess.Popen(
                [find_node(), os.path.join(ROOT, "dist", "bridge", "main.js"), *map(str, inherited)],
                pass_fds=inherited,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
            # Also called when this object is collected, and when Python exits.
            self.stop = weakref.finalize(self, _stop, self.process, self.shared)
            _state.started.add(self)
        assert isinstance(self.process.stdin, io.FileIO) and isinstance(self.process.stdout, io.FileIO)
        self.requests, self.replies = self.process.stdin, io.BufferedReader(self.process.stdout)

    def exchange(self, frame: _wire.Frame) -> dict[str, Any]:
        """Sends the frame, which may be empty, and returns the next message."""
        try:
            _wire.write(self.requests, self.shared, frame)
            return _wire.read(self.replies)
        except (EOFError, BrokenPipeError):
            self.stop()
            raise NodeEnded(
                f"Podium's Node process ended with status {self.process.returncode} before it had answered. "
                "The next call starts another"
            ) from None


def _file_in_memory() -> io.FileIO | None:
    """Where the system has such files, arrays go to Node in one, which is quicker than the pipe."""
    if sys.platform != "linux" or not hasattr(os, "memfd_create"):
        return None
    with io.FileIO(os.memfd_create("podium")) as file:
        # Above the standard streams, any of which may be closed here.
        return io.FileIO(fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, 3), "w")


def _close_files(process: subprocess.Popen[bytes], shared: io.FileIO | None) -> None:
    for file in (process.stdin, process.stdout, shared):
        if file:
            file.close()


def _stop(process: subprocess.Popen[bytes], shared: io.FileIO | None) -> None:
    """An idle process leaves when its pipes close. A busy one is killed, and the programs that it runs end with it."""
    _close_files(process, shared)
    try:
        process.wait(0.1)
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()
        process.wait()


class State:
    """What one Python process owns. A forked child begins with a new one."""

    def __init__(self) -> None:
        self.started: weakref.WeakSet[Node] = weakref.WeakSet()
        self.idle: list[Node] = []
        # Threads take turns at the metrics, so that however many there are, they share one process.
        self.scoring = threading.RLock()
        # No fork happens while a process has pipes that `started` does not know.
        self.starting = threading.RLock()


_state = State()


def _after_fork() -> None:
    """The parent's processes are neither used nor stopped, and nothing here keeps their pipes open."""
    global _state
    inherited, _state = _state, State()
    for node in inherited.started:
        node.stop.detach()
        node.process.returncode = 0
        _close_files(node.process, node.shared)


if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: _state.starting.acquire(),
        after_in_parent=lambda: _state.starting.release(),
        after_in_child=_after_fork,
    )


def _take() -> Node:
    with contextlib.suppress(IndexError):
        while (node := _state.idle.pop()).process.poll() is not None:
            node.stop()
        return node
    return Node()


def _ask(frame: _wire.Frame, listener: Listener | None = None) -> Any:
    node = _take()
    try:
        message = node.exchange(frame)
        while "result" not in message and "error" not in message:
            reply = listener(message) if listener else None
            message = node.exchange([] if reply is None else _wire.encode(reply))
    except BaseException:
        # Half a request or an unread answer may be in the pipes.
        node.stop()
        raise
    if len(_state.idle) < MOST_IDLE:
        _state.idle.append(node)
    else:
        node.stop()
    if "error" in message:
        raise ERRORS[message["cause"]](message["error"])
    return message["result"]


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def compute(name: str, arguments: Mapping[str, Any]) -> Any:
    """Calls a metric function. That changes nothing, so it is tried again if the process was killed."""
    frame = _wire.encode({"name": name, "input": arguments})
    with _state.scoring:
        try:
            return _ask(frame)
        except NodeEnded:
            return _ask(frame)


def perform(name: str, arguments: Mapping[str, Any], listener: Listener) -> Any:
    """Calls a task function, in Python's current folder and environment."""
    return _ask(_wire.encode({"name": name, "input": arguments, "cwd": os.getcwd(), "env": environment()}), listener)
