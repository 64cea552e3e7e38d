"""Scores a program on a Podium task's validation objective, in Podium's sandbox.

OpenEvolve imports evaluate(); ShinkaEvolve runs this file with --program_path and --results_dir.
"""

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any

# How to call Podium. It is written into this file because ShinkaEvolve runs a copy, without what lies beside it.
CALL = json.loads("{}")


def ask_podium(program_path: str, searcher: str) -> dict[str, Any]:
    log = ["--log", os.path.join(CALL["runs"], searcher.lower()), "--searcher", searcher]
    done = subprocess.run(
        [*CALL["command"], os.path.abspath(program_path), *log],
        cwd=CALL["cwd"],
        env={**CALL["env"], **os.environ},
        capture_output=True,
        check=False,
    )
    if done.stdout:
        return json.loads(done.stdout)
    # The message may name data files, and a search would copy it into a prompt.
    Path(__file__).with_name("errors.log").write_bytes(done.stderr)
    raise RuntimeError("Podium could not score anything; errors.log beside the evaluator says why")


def evaluate(program_path: str) -> dict[str, Any]:
    result = ask_podium(program_path, "OpenEvolve")
    return {"combined_score": result["combined_score"], **result["metrics"], "feedback": result["feedback"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program_path", required=True)
    parser.add_argument("--results_dir", required=True, type=Path)
    args = parser.parse_args()
    result = ask_podium(args.program_path, "ShinkaEvolve")
    metrics = {
        "combined_score": result["combined_score"],
        "public": result["metrics"],
        "private": {},
        "text_feedback": result["feedback"],
    }
    correct = {"correct": result["correct"], "error": None if result["correct"] else result["feedback"]}
    args.results_dir.mkdir(parents=True, exist_ok=True)
    for name, value in (("metrics.json", metrics), ("correct.json", correct)):
        (args.results_dir / name).write_text(json.dumps(value, indent=2), encoding="utf-8")


if __name__ == "__main__":
    main()
