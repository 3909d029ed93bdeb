#!/usr/bin/env python3
"""Fails if a file under the current folder includes one from its own layer or above, outside its own part."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each part may include the parts on the lines below it.
LAYERS = [
    ["lab/cli"],
    ["lab/forge"],
    ["lab/report"],
    ["lab/profile", "lab/history", "lab/fuzz"],
    ["lab/measure", "lab/disassembly"],
    ["lab/compare"],
    ["lab/results"],
    ["lab/stats"],
    ["lab/base"],
    ["lib/array", "lib/text", "lib/scan", "lib/cuda", "harness"],
    ["lib/dispatch"],
    ["lib/simd"],
    ["include/lane", "include/lanelab"],
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
PRODUCT = {"lib": "liblane", "include/lane": "liblane", "harness": "the harness", "include/lanelab": "the harness"}
SEARCHED = ["lab", "lib", "include", "."]
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')


def owner(path: Path, folders: list[str]) -> str:
    return next((folder for folder in folders if path.is_relative_to(folder)), "")


def objection(source: Path, header: Path) -> str:
    upper, lower = (owner(path, list(DEPTH)) for path in (source, header))
    user, used = (PRODUCT.get(owner(path, list(PRODUCT)), "the lab") for path in (source, header))
    if upper == lower:
        return ""
    if user != "the lab" and user != used:
        return f"{user} must build without {used}"
    if user == "the lab" and lower.startswith("lib/"):
        return "the lab uses liblane through its public headers"
    return "" if DEPTH.get(lower, -1) > DEPTH[upper] else f"{lower or header.parent} is not below {upper}"


def faults(source: Path) -> Iterator[str]:
    if not owner(source, list(DEPTH)):
        yield f"{source}: its folder has no place among the layers in .ci/includes.py"
        return
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := INCLUDE.match(line):
            places = (Path(os.path.normpath(Path(folder, match[1]))) for folder in [str(source.parent), *SEARCHED])
            header = next((place for place in places if place.is_file()), None)
            if header and (why := objection(source, header)):
                yield f"{source}:{number}: includes {header}, but {why}"


def main() -> None:
    files = sorted(path for top in ("lab", "lib", "harness", "include") for path in Path(top).rglob("*"))
    sources = [path for path in files if path.suffix in (".c", ".h", ".def", ".cu", ".cuh")]
    found = [fault for source in sources for fault in faults(source)]
    if found or not sources:
        sys.exit("\n".join(found) or "no sources: run this from the root of the repository")
    print(f"includes: {len(sources)} files point one way")


if __name__ == "__main__":
    main()
