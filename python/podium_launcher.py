"""Finds Node and Podium's code, and is the `podium` command. It stands apart, so that the command loads no NumPy."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))
_PACKAGED = os.path.join(_HERE, "podium_bench", "node")
# An editable install runs the checkout's own build.
ROOT = _PACKAGED if os.path.isdir(_PACKAGED) else os.path.dirname(_HERE)

HOW_TO_GET_NODE = """Install it with one of
  conda install -c conda-forge nodejs
  sudo apt install nodejs npm      (where that is recent enough)
or from https://nodejs.org"""


def find_node() -> str:
    """The Node on PATH. Raises RuntimeError if there is none, or it is too old."""
    with open(os.path.join(ROOT, "package.json"), encoding="utf-8") as file:
        least = json.load(file)["engines"]["node"].removeprefix(">=")
    node = shutil.which("node")
    if not node:
        raise RuntimeError(f"Podium needs Node {least} or later, and there is no node on PATH. {HOW_TO_GET_NODE}")
    version = subprocess.run([node, "--version"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True).stdout
    if _numbers(version) < _numbers(least):
        found = version.strip() or "not working"
        raise RuntimeError(f"Podium needs Node {least} or later, and {node} is {found}. {HOW_TO_GET_NODE}")
    return node


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.strip().removeprefix("v").split(".") if part.isdigit()]


def environment() -> dict[str, str]:
    """The current environment, in which Python programs run with this interpreter unless it names another."""
    return {**os.environ, "PODIUM_PYTHON": os.environ.get("PODIUM_PYTHON") or sys.executable}


def main() -> None:
    try:
        command = [find_node(), os.path.join(ROOT, "bin", "podium.js"), *sys.argv[1:]]
    except RuntimeError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if sys.platform == "win32":
        sys.exit(subprocess.call(command, env=environment()))
    os.execve(command[0], command, environment())
