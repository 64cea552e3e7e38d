"""Work that every case would repeat, done once before the first fork. None of the program's own code runs here."""

import ast
import contextlib
import os
import types
from typing import Any

# NumPy loads these on first use.
NUMPY_PARTS = ["numpy.fft", "numpy.linalg", "numpy.ma", "numpy.polynomial", "numpy.random"]


def read(settings: dict[str, Any], name: str) -> bytes:
    with open(os.path.join(settings["folder"], name), "rb") as file:
        return file.read()


def compile_main(settings: dict[str, Any]) -> "types.CodeType | Exception":
    """The program's code, or the error that each case will report."""
    try:
        return compile(read(settings, settings["main"]), os.path.join(settings["folder"], settings["main"]), "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error.with_traceback(None)


def import_packages(settings: dict[str, Any]) -> None:
    """Imports the installed packages that the sources name. What fails here fails again in the case."""
    own = {name.split("/")[0].removesuffix(".py") for name in settings["files"] if name != settings["main"]}
    wanted = [(name, []) for name in NUMPY_PARTS]
    for name in settings["files"]:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for node in ast.walk(ast.parse(read(settings, name))):
                if isinstance(node, ast.Import):
                    wanted += [(alias.name, []) for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.level == 0:
                    wanted.append((node.module, [alias.name for alias in node.names]))
    for module, names in wanted:
        if module.split(".")[0] not in own:
            with contextlib.suppress(Exception, SystemExit):
                __import__(module, fromlist=names)
