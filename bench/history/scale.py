#!/usr/bin/env python3
"""Fills a history through `lanelab record`, one run for each commit of a new repository, and times what uses it.

usage: scale.py LANELAB FOLDER [--benchmarks 5000] [--commits 1000] [--only fill|time]

FOLDER keeps the repository and history.db. One benchmark in twenty has a step, shared with its family.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

FAMILY = 10
TIMED_RUNS = 5
RUNS_AT_ONCE = 20


def make_repository(folder: Path, commits: int) -> None:
    script = "".join(
        f"commit refs/heads/main\ncommitter Test <test@example.invalid> {1700000000 + 3600 * i} +0000\n"
        f"data <<END\nChange number {i}\nEND\n"
        for i in range(commits)
    )
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(["git", "remote", "add", "origin", "https://example.invalid/lab/scale.git"], cwd=folder, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=script, text=True, check=True)


def make_runs(hashes: list[str], benchmarks: int, first: int) -> Iterator[str]:
    """The JSON of `lanelab run` for each commit from `first` on."""
    plan = random.Random(1)
    steps = [
        (plan.randrange(len(hashes)), plan.choice([0.7, 0.9, 1.08, 1.15, 1.5]) if plan.random() < 0.05 else 1)
        for _ in range(0, benchmarks, FAMILY)
    ]
    suite = [
        (f"group{i // 500}.routine{i // FAMILY}/n={4 ** (i % FAMILY)}", 10 ** plan.uniform(1, 6),
         plan.uniform(0.003, 0.02), *steps[i // FAMILY])
        for i in range(benchmarks)
    ]
    wobble = [plan.gauss(0, 1) for _ in range(1 << 16)]
    for index in range(first, len(hashes)):
        results = ",".join(
            f'{{"name":"{name}","unit":"ns","median":{level * (1 + noise * z) * (size if index >= at else 1):.6g},'
            f'"mean":{level:.6g},"deviation":{level * noise:.4g},"count":15,"noise":{noise:.3g}}}'
            for (name, level, noise, at, size), z in zip(suite, random.Random(index).choices(wobble, k=benchmarks))
        )
        context = json.dumps({"cpu": "Made-up CPU", "isa": "avx2", "commit": hashes[index]})
        yield f'{{"lanelab":1,"context":{context},"results":[{results}]}}'


def measure(folder: Path, *command: str | Path) -> tuple[float, float]:
    """Seconds, and megabytes at the peak."""
    start = time.perf_counter()
    with subprocess.Popen([*command, "--db", "history.db"], cwd=folder, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command[1]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def fill(lanelab: Path, folder: Path, runs: Iterator[str], count: int) -> None:
    for first in range(0, count, RUNS_AT_ONCE):
        with tempfile.TemporaryDirectory() as batch:
            for index in range(first, min(first + RUNS_AT_ONCE, count)):
                Path(batch, f"{index:08}.json").write_text(next(runs))
            measure(folder, lanelab, "record", batch)


def time_all(lanelab: Path, folder: Path, runs: Iterator[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        records = []
        for run in runs:
            Path(scratch, "run.json").write_text(run)
            records.append(measure(folder, lanelab, "record", Path(scratch, "run.json")))
        rows = {"record": (statistics.median(seconds for seconds, _ in records), max(peak for _, peak in records))}
        rows["detect"] = measure(folder, lanelab, "detect")
        rows["site"] = measure(folder, lanelab, "site", Path(scratch, "site"))
    for name, (seconds, peak) in rows.items():
        print(f"{name:8}{seconds:8.3f} s{peak:8.0f} MB")
    print(f"history.db{(folder / 'history.db').stat().st_size / 2**20:16.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lanelab", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--benchmarks", type=int, default=5000)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--only", choices=["fill", "time"], help="the last five commits are recorded once, by `time`")
    options = parser.parse_args()
    lanelab, folder = options.lanelab.resolve(), options.folder
    if options.only != "time":
        make_repository(folder, options.commits)
    hashes = subprocess.check_output(["git", "rev-list", "--reverse", "main"], cwd=folder, text=True).split()
    filled = len(hashes) - TIMED_RUNS
    if options.only != "time":
        fill(lanelab, folder, make_runs(hashes, options.benchmarks, 0), filled)
    if options.only != "fill":
        time_all(lanelab, folder, make_runs(hashes, options.benchmarks, filled))


if __name__ == "__main__":
    main()
