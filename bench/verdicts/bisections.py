#!/usr/bin/env python3
"""How often `lanelab bisect` names the commit that planted a step, with real builds and timings.

Each trial has a new repository and an empty build cache. Every commit adds a function, and so moves the timed code.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trials import CACHE, COMPUTE, HERE, machine

BUILD = "$CC $CFLAGS -include changes.h on_lanelab.c $(pkg-config --cflags --libs lanelab-bench) -o bench"


def make_history(project: Path, commits: int, culprit: int, percent: int) -> list[str]:
    files = {name: (HERE / name).read_text() for name in ("on_lanelab.c", "workloads.h")}
    stream, functions = "", ""
    for index in range(commits + 1):
        functions += f"int unrelated_{index}(int x) {{ return x * x / {index + 3}; }}\n"
        files["changes.h"] = f"#define EXTRA_PERCENT {percent if index >= culprit else 0}\n{functions}"
        stream += f"commit refs/heads/main\ncommitter trial <> {index} +0000\ndata <<END\nChange {index}\nEND\n"
        stream += "".join(f"M 644 inline {name}\ndata {len(text.encode())}\n{text}\n" for name, text in files.items())
    subprocess.run(["git", "init", "-q", "-b", "main", project], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=project, input=stream.encode(), check=True)
    return subprocess.check_output(["git", "rev-list", "--reverse", "main"], cwd=project, text=True).split()


def trial(seed: int, options: argparse.Namespace) -> bool:
    workloads = COMPUTE + CACHE
    workload, culprit = workloads[seed % len(workloads)], random.Random(seed).randint(1, options.commits)
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "project")
        hashes = make_history(project, options.commits, culprit, options.percent)
        start = time.monotonic()
        done = subprocess.run([options.lanelab.resolve(), "bisect", hashes[0], hashes[-1], f"--build={BUILD}",
                               "--program=bench", f"--filter={workload}", "--format=json"],
                              cwd=project, env={**os.environ, "XDG_CACHE_HOME": folder}, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr + done.stdout)
    found = json.loads(done.stdout)
    steps = ", ".join(f"{hashes.index(step['commit'])} ({step['ratio'] - 1:+.1%})" for step in found["steps"])
    cells = [seed, workload, culprit, steps, done.stderr.count("building"), done.stderr.count("timing")]
    print("|", " | ".join(map(str, cells)), f"| {time.monotonic() - start:.1f} |", flush=True)
    return bool(found["commit"] == hashes[culprit])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lanelab", type=Path, default=HERE.parents[1] / "build/bin/lanelab")
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first trial, for a measurement made in parts")
    parser.add_argument("--commits", type=int, default=64)
    parser.add_argument("--percent", type=int, default=5, help="the size of the step")
    parser.add_argument("--machine", choices=["quiet", "loaded"], default="loaded")
    options = parser.parse_args()
    print("| seed | workload | planted | found | builds | measurements | seconds |\n" + "|---" * 7 + "|")
    with machine(options.machine):
        right = sum(trial(options.seed + index, options) for index in range(options.trials))
    print(f"\n{right} of {options.trials} right")


if __name__ == "__main__":
    main()
