import subprocess
import sys

from conftest import ROOT


def test_mypy_accepts_the_package_and_its_use():
    checked = subprocess.run([sys.executable, "-m", "mypy"], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
