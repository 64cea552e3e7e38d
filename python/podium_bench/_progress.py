"""Shows Node's line of progress: in place in a notebook, on one line of a terminal, and not at all in a log."""

from __future__ import annotations

import html
import shutil
import sys
from typing import Any


class Progress:
    def __init__(self) -> None:
        ipython = sys.modules.get("IPython")
        self.in_notebook = hasattr(ipython and ipython.get_ipython(), "kernel")
        self.line = ""
        self.display: Any = None

    def show(self, line: str) -> None:
        """An empty line clears it."""
        if line == self.line:
            return
        self.line = line
        if self.in_notebook:
            self._show_in_notebook(line)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)

    def _show_in_notebook(self, line: str) -> None:
        shown = {"text/plain": line, "text/html": f"<pre>{html.escape(line)}</pre>" if line else ""}
        if self.display:
            self.display.update(shown, raw=True)
        else:
            self.display = sys.modules["IPython.display"].display(shown, raw=True, display_id=True)
