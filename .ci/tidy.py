#!/usr/bin/env python3
"""Runs clang-tidy on every C and C++ file, with the commands from the build folders given.

A kernel template is compiled for many types and instruction sets. It is checked once for each instruction set, with
the types taking turns. CUDA sources are checked as the test shim compiles them, since clang cannot read the toolkit.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Command = dict[str, str]


def choose_commands(folders: list[str], sources: set[str]) -> list[Command]:
    variants: dict[tuple[str, str], list[Command]] = defaultdict(list)
    for folder in folders:
        earlier = set(variants)
        for command in json.loads(Path(folder, "compile_commands.json").read_text()):
            isa = re.search(r"-DISA_NAME=(\w+)", command["command"])
            key = (command["file"], isa[1] if isa else "")
            if command["file"] in sources and key not in earlier:
                variants[key].append(command)
    return [commands[turn % len(commands)] for turn, commands in enumerate(variants.values())]


def is_tidy(command: Command) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([command]))
        done = subprocess.run(["clang-tidy", "--quiet", "-p", folder, command["file"]], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


def main() -> None:
    listed = subprocess.check_output(["git", "ls-files", "*.c", "*.cpp"], text=True)
    sources = {os.path.abspath(name) for name in listed.splitlines()}
    commands = choose_commands(sys.argv[1:], sources)
    unbuilt = sorted(map(os.path.relpath, sources - {command["file"] for command in commands}))
    # Debian's main archive has neither nvcc nor MKL.
    skipped = [name for name in unbuilt if "peer_mkl" in name or ("/cuda/" in name and not shutil.which("nvcc"))]
    if skipped:
        print("clang-tidy: skipped, for want of nvcc or MKL:", *skipped)
        unbuilt = [name for name in unbuilt if name not in skipped]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(is_tidy, commands)).count(False)
    if failures or unbuilt:
        sys.exit(f"clang-tidy: {failures} of {len(commands)} failed; in no build: {', '.join(unbuilt) or 'none'}")
    print(f"clang-tidy: {len(commands)} passed")


if __name__ == "__main__":
    main()
