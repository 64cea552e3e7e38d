"""Prints what Podium needs to know about this interpreter."""

import importlib.util
import json
import os
import platform
import site
import sys
import sysconfig


def executables(path: str) -> list[str]:
    """The path, and every link on the way to the real file."""
    if not os.path.islink(path):
        return [path]
    return [path, *executables(os.path.normpath(os.path.join(os.path.dirname(path), os.readlink(path))))]


def main() -> None:
    prefixes = {sys.prefix, sys.base_prefix, sys.base_exec_prefix}
    folders = [os.path.join(prefix, name) for prefix in prefixes for name in ("lib", "lib64", "DLLs")]
    folders += [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    # An editable install puts the user's own project on the path, and that must stay out of sight.
    search_path = [
        path for path in sys.path[1:] if any(path == each or path.startswith(each + os.sep) for each in folders)
    ]
    versions = {}
    for folder in filter(os.path.isdir, reversed(search_path)):
        for entry in sorted(os.listdir(folder)):
            stem, extension = os.path.splitext(entry)
            if extension in (".dist-info", ".egg-info") and "-" in stem:
                name, version = stem.split("-")[:2]
                versions[name.lower()] = version
    # conda's packages link to their programs in bin, as PyTorch does to torch_shm_manager.
    programs = [os.path.join(each, "bin") for each in prefixes if os.path.isdir(os.path.join(each, "conda-meta"))]
    report = {
        "executable": sys.executable,
        "needs": [*sorted(folders + programs), *executables(sys.executable), os.path.join(sys.prefix, "pyvenv.cfg")],
        "searchPath": search_path,
        "versions": {"python": platform.python_version(), **versions},
        "hasNumpy": importlib.util.find_spec("numpy") is not None,
    }
    print(json.dumps(report))


main()
