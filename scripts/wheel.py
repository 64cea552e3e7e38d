"""Puts Podium's Node side into the wheel: the files that `npm pack` lists, and the packages that they need to run.

Both follow from package.json and its lock file. The build takes place in a copy, so the checkout is left as it was.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What `npm run build` reads, beside the files that the package ships.
SOURCES = ["lib", "scripts", "package.json", "package-lock.json", "tsconfig.json", "README.md", "LICENSE"]
# Node never loads these.
UNUSED = (".ts", ".mts", ".cts", ".map", ".flow")


def npm(folder: Path, *args: str) -> str:
    command = shutil.which("npm")
    if not command:
        raise RuntimeError(
            "Building Podium needs Node 20.19 or later, with npm. Install them with one of\n"
            "  conda install -c conda-forge nodejs\n"
            "  sudo apt install nodejs npm      (where that is recent enough)"
        )
    return subprocess.run([command, *args], cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


class NodeSide(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            npm(root, *(["run", "build"] if (root / "node_modules").exists() else ["ci"]))
            return
        copy = Path(self.scratch.name)
        manifest = json.loads((root / "package.json").read_text("utf-8"))
        for name in {*SOURCES, *(pattern.split("/")[0] for pattern in manifest["files"])} - {"dist"}:
            (shutil.copytree if (root / name).is_dir() else shutil.copy)(root / name, copy / name)
        # Only TypeScript's users need the declarations that this script makes.
        del manifest["scripts"]["prepare"]
        (copy / "package.json").write_text(json.dumps(manifest, indent=2), "utf-8")
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund"]
        npm(copy, "ci", "--include=dev", "--include=optional", *quietly)
        npm(copy, "run", "build")
        [packed] = json.loads(npm(copy, "pack", "--dry-run", "--json"))
        npm(copy, "ci", "--omit=dev", "--omit=optional", "--no-bin-links", *quietly)
        needed = [path for path in (copy / "node_modules").rglob("*") if path.is_file() and path.suffix not in UNUSED]
        if native := [path for path in needed if path.suffix == ".node"]:
            raise RuntimeError(f"{native[0]} is compiled for one platform, and the wheel is for all")
        for path in [*(copy / file["path"] for file in packed["files"]), *needed]:
            # npm's own record of what it installed names the registry that was used.
            if path.name != ".package-lock.json":
                build_data["force_include"][str(path)] = f"podium_bench/node/{path.relative_to(copy).as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
