import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A shell's background job begins with Ctrl-C ignored.
PRELUDE = "import signal, podium_bench as podium\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PODIUM_PYTHON", raising=False)


@pytest.fixture
def start():
    """Starts a script in a Python of its own, with `podium` imported. It is ended with the test."""
    started = []

    def start(script, **env):
        Path("script.py").write_text(PRELUDE + textwrap.dedent(script))
        env = {**os.environ, "PYTHONPATH": str(ROOT / "python"), **env}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "script.py"], env=env, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
