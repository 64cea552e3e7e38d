"""Work that every case would repeat, done once before the first fork. None of the program's own code runs here."""

import ast
import contextlib
import os
import symtable
import sys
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


def names_setup(settings: dict[str, Any]) -> bool:
    with contextlib.suppress(KeyError, SyntaxError, ValueError, RecursionError, MemoryError):
        symbol = symtable.symtable(read(settings, settings["main"]), settings["main"], "exec").lookup("setup")
        return symbol.is_assigned() or symbol.is_imported()
    return False


def keep_forking() -> None:
    """Python 3.14 starts a pool's workers as new interpreters, which cannot import the program."""
    if sys.platform == "linux" and sys.version_info >= (3, 14):
        import multiprocessing.context

        # set_start_method() works only once, and the program may want to call it.
        multiprocessing.context._default_context._default_context = multiprocessing.get_context("fork")


def import_packages(settings: dict[str, Any]) -> None:
    """Imports the installed packages that the sources name. What fails here fails again in the case."""
    modules = [name for name in settings["weights"] if "/" in name or name.endswith((".so", ".pyd"))]
    own = {name.split("/")[0].split(".")[0] for name in settings["files"] + modules if name != settings["main"]}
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
