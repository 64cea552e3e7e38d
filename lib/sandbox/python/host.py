"""Hosts a Python program: starts once, and forks a fresh process for each case.

This process reads no case, so a fork inherits nothing from earlier ones. It runs the program only to set it up.
"""

import contextlib
import ctypes
import gc
import json
import os
import select
import signal
import site
import sys
import warnings
from time import perf_counter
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
FORKS = hasattr(os, "fork")


def report(**status: object) -> None:
    os.write(CONTROL, json.dumps(status).encode() + b"\n")


def exit_if_orphaned(*_signal: object) -> None:
    """Nothing follows the settings on the control pipe, so it turns readable only when Podium has gone."""
    if select.select([CONTROL], [], [], 0)[0]:
        signal.setitimer(signal.ITIMER_REAL, 0)
        sys.exit(0)


def set_limits(settings: dict[str, Any]) -> None:
    # CUDA reserves far more memory than it uses.
    data = [] if settings["gpu"] else [(resource.RLIMIT_DATA, settings["memory"])]
    for limit, most in [(resource.RLIMIT_CORE, 0), *data]:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (most, most))


def be_case(settings: dict[str, Any], work: Callable[[], None], libc: "ctypes.CDLL | None") -> NoReturn:
    code = 1
    try:
        os.close(CONTROL)
        os.setpgid(0, 0)
        for each in (*ENDINGS, signal.SIGALRM):
            signal.signal(each, signal.SIG_DFL)
        if libc:
            libc.prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
        set_limits(settings)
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
    home = sys.path[0]
    if settings.get("packages"):
        # Python was started without its site-packages. The declared ones take their place, with their .pth files.
        site.setquit()
        site.addsitedir(settings["packages"])
    else:
        sys.path[1:] = settings["searchPath"]

    import frames
    import imports  # noqa: F401
    import leftovers
    import preload
    import seeds
    import serve

    # The program's own modules may have these names.
    sys.path.remove(home)
    for name in ("frames", "imports", "leftovers", "preload", "seeds", "serve"):
        del sys.modules[name]
    seeds.seed_everything(0)
    preload.keep_forking()
    preload.import_packages(settings)
    program = serve.Program(settings, preload.compile_main(settings))
    if FORKS and not SANDBOXED:
        signal.signal(signal.SIGALRM, exit_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)
    gc.freeze()
    status = {}
    if preload.names_setup(settings):
        report(hasSetup=True)
        frames.read_request(open(requests, "rb", closefd=False), {})
        if FORKS:
            set_limits(settings)
        began = perf_counter()
        if program.set_up():
            status["setupSeconds"] = perf_counter() - began
        status["left"] = leftovers.end_other_processes() if SANDBOXED else 0
        seeds.from_setup += seeds.generators()
        gc.freeze()

    def work() -> None:
        serve.serve(program, open(requests, "rb", 2**16), open(replies, "wb", 2**16))

    if not FORKS:
        report(**status)
        work()
        report(spent=True)
        return
    leftovers.end_openmp_threads()
    # Python warns of a fork beside a package's idle threads, which the program could do nothing about.
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="__main__")
    clean = leftovers.CleanState([0, 1, 2, CONTROL, requests, replies], SANDBOXED)
    # Without this a case could attach to the host, and through it reach the control pipe and later cases.
    libc = ctypes.CDLL(None) if SANDBOXED else None
    if libc:
        libc.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    for each in ENDINGS:
        signal.signal(each, lambda number, _frame: sys.exit(128 + number))
    report(**status)
    while True:
        wait_for(os.fork() or be_case(settings, work, libc))
        left = leftovers.end_other_processes() if SANDBOXED else 0
        unread = bool(select.select([requests], [], [], 0)[0])
        spent = unread or not clean.restore()
        report(left=left, spent=spent)
        if spent:
            return


with contextlib.suppress(BrokenPipeError, ConnectionResetError):
    main()
