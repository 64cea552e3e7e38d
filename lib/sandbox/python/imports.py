"""Notes the top-level packages that are asked for, found or not. A cached result is tied to their files."""

import sys

STANDARD = getattr(sys, "stdlib_module_names", ())
names: set[str] = set()


class Recorder:
    @staticmethod
    def find_spec(name: str, *_search: object) -> None:
        if "." not in name and name not in STANDARD:
            names.add(name)


sys.meta_path.insert(0, Recorder)
