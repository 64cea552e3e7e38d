"""What a case may leave behind in the sandbox."""

import contextlib
import os
import signal


def end_other_processes() -> int:
    """Ends every other process in the sandbox, and returns how many were running. Only for process 1."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    with contextlib.suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    count = 0
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
            count += 1
    return count


def traces() -> list[object]:
    """Changes when something is left where the next case could find it: temp files, or System V objects."""
    found: list[object] = []
    for folder in ("/tmp", "/dev/shm"):
        room = os.statvfs(folder)
        found.append((os.stat(folder).st_ctime_ns, room.f_ffree, room.f_bfree))
    for table in ("shm", "msg", "sem"):
        with contextlib.suppress(FileNotFoundError), open(f"/proc/sysvipc/{table}", "rb", buffering=0) as file:
            found.append(file.read())
    return found
