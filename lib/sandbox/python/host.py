"""Hosts a Python program: starts once, and forks a fresh process for each case.

This process never runs the program or reads a case, so a fork inherits nothing from earlier cases.
"""

import contextlib
import ctypes
import gc
import json
import os
import select
import signal
import sys
from typing import Any, Callable, NoReturn

# Windows has neither this module nor fork. Importing it in each fork would cost a millisecond a case.
with contextlib.suppress(ImportError):
    import resource

CONTROL = 3
PR_SET_DUMPABLE = 4
WATCH_SECONDS = 0.2
# What a terminal sends to a whole group, which a case has left. Windows lacks the last two.
ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
SANDBOXED = os.getpid() == 1


def report(**status: object) -> None:
    os.write(CONTROL, json.dumps(status).encode() + b"\n")


def exit_if_orphaned(*_signal: object) -> None:
    """Nothing follows the settings on the control pipe, so it turns readable only when Podium has gone."""
    if select.select([CONTROL], [], [], 0)[0]:
        signal.setitimer(signal.ITIMER_REAL, 0)
        sys.exit(0)


def be_case(settings: dict[str, Any], work: Callable[[], None], libc: "ctypes.CDLL | None") -> NoReturn:
    code = 1
    try:
        os.close(CONTROL)
        os.setpgid(0, 0)
        for each in (*ENDINGS, signal.SIGALRM):
            signal.signal(each, signal.SIG_DFL)
        if libc:
            libc.prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, settings["memory"])):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))
        work()
        code = 0
    finally:
        os._exit(code)


def wait_for(child: int) -> None:
    """Waits for a case's process. If that ends badly, so does this one, with the same status."""
    try:
        if not SANDBOXED:
            # The case does this too, but may not have got that far when it has to be ended.
            with contextlib.suppress(OSError):
                os.setpgid(child, child)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    finally:
        if not SANDBOXED:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child, signal.SIGKILL)
    if code:
        os._exit(code if code > 0 else 128 - code)


def main() -> None:
    # Prints go to standard error and input reads as empty, whatever a program or a C library does.
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with open(CONTROL, "rb", closefd=False) as control:
        settings = json.loads(control.readline())
    sys.path[1:] = settings["searchPath"]

    import imports  # noqa: F401
    import leftovers
    import preload
    import serve

    # The program's own modules may have these names.
    del sys.path[0]
    for name in ("frames", "imports", "leftovers", "preload", "serve"):
        del sys.modules[name]
    serve.seed_everything(0)
    preload.import_packages(settings)
    code = preload.compile_main(settings)

    def work() -> None:
        serve.serve(settings, code, open(requests, "rb", 2**16), open(replies, "wb", 2**16))

    report()
    if not hasattr(os, "fork"):
        work()
        report(spent=True)
        return
    # Without this a case could attach to the host, and through it reach the control pipe and later cases.
    libc = ctypes.CDLL(None) if SANDBOXED else None
    if libc:
        libc.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    for each in ENDINGS:
        signal.signal(each, lambda number, _frame: sys.exit(128 + number))
    if not SANDBOXED:
        signal.signal(signal.SIGALRM, exit_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)
    gc.freeze()
    clean = leftovers.traces() if SANDBOXED else None
    while True:
        wait_for(os.fork() or be_case(settings, work, libc))
        left = leftovers.end_other_processes() if SANDBOXED else 0
        unread = bool(select.select([requests], [], [], 0)[0])
        spent = unread or (SANDBOXED and leftovers.traces() != clean)
        report(left=left, spent=spent)
        if spent:
            return


with contextlib.suppress(BrokenPipeError, ConnectionResetError):
    main()
