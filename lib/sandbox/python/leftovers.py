"""What a case may leave behind for the next one."""

import contextlib
import ctypes
import os
import select
import signal
import stat
import zlib

TEMP_FOLDERS = ("/tmp", "/dev/shm")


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


def mappings() -> list[list[str]]:
    """This process's memory, where the system lists it: address, permissions, offset, device, inode and any path."""
    with contextlib.suppress(FileNotFoundError), open("/proc/self/maps", errors="surrogateescape") as maps:
        return [line.rstrip("\n").split(maxsplit=5) for line in maps]
    return []


def listing(path: str, device: "int | None" = None) -> dict[str, os.stat_result]:
    """The path and all that is below it, each folder after its content. It leaves out what is mounted there."""
    stats = os.lstat(path)
    if device not in (None, stats.st_dev):
        return {}
    found = {}
    for name in sorted(os.listdir(path)) if stat.S_ISDIR(stats.st_mode) else []:
        found.update(listing(os.path.join(path, name), stats.st_dev))
    return {**found, path: stats}


class CleanState:
    """What a fork shares with the host and does not copy, as it is before the first case."""

    def __init__(self, pipes: list[int], sandboxed: bool) -> None:
        self.sandboxed = sandboxed
        self.offsets: dict[int, int] = {}
        self.streams: list[int] = []
        for descriptor in set(map(int, os.listdir("/dev/fd"))) - set(pipes):
            with contextlib.suppress(OSError):
                if stat.S_ISREG(os.fstat(descriptor).st_mode):
                    self.offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
                else:
                    self.streams.append(descriptor)
        shared = [each for each in mappings() if each[1] == "rw-s" and not each[-1].startswith("/dev/nvidia")]
        self.shared = [[int(end, 16) for end in each[0].split("-")] for each in shared]
        self.files = self.temp_files()
        self.clean = self.traces(self.files)

    def restore(self) -> bool:
        """Rewinds open files and removes new temporary ones. False if anything else has changed."""
        try:
            for descriptor, offset in self.offsets.items():
                os.lseek(descriptor, offset, os.SEEK_SET)
            kept = {}
            for path, stats in self.temp_files().items():
                is_folder = stat.S_ISDIR(stats.st_mode)
                if path not in self.files:
                    (os.rmdir if is_folder else os.unlink)(path)
                    continue
                kept[path] = stats
                if is_folder:
                    os.utime(path, ns=(self.files[path].st_atime_ns, self.files[path].st_mtime_ns))
            return self.traces(kept) == self.clean
        except (OSError, RecursionError):
            return False

    def temp_files(self) -> dict[str, os.stat_result]:
        return {path: stats for top in TEMP_FOLDERS if self.sandboxed for path, stats in listing(top).items()}

    def traces(self, files: dict[str, os.stat_result]) -> list[object]:
        found: list[object] = [
            (path, stats.st_mode, os.listxattr(path) if stat.S_ISDIR(stats.st_mode) else marks(stats))
            for path, stats in files.items()
        ]
        found += [marks(os.fstat(descriptor)) for descriptor in self.offsets]
        found += select.select(self.streams, [], [], 0)[0]
        found += [zlib.crc32((ctypes.c_char * (end - start)).from_address(start)) for start, end in self.shared]
        for table in ("shm", "msg", "sem") if self.sandboxed else ():
            with contextlib.suppress(FileNotFoundError), open(f"/proc/sysvipc/{table}", "rb", buffering=0) as file:
                found.append(file.read())
        return found


def marks(stats: os.stat_result) -> tuple[int, int, int]:
    return stats.st_ino, stats.st_size, stats.st_ctime_ns


def end_openmp_threads() -> None:
    """A fork has none of its parent's threads, and GNU OpenMP would wait for them for ever."""
    for path in {each[-1] for each in mappings() if os.path.basename(each[-1]).startswith("libgomp")}:
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(path).omp_pause_resource_all(1)  # omp_pause_soft
