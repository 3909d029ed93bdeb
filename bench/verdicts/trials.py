#!/usr/bin/env python3
"""How often `lanelab ab` is right about changes of known size, beside Google Benchmark.

Google Benchmark is used as its compare script does: all of A, then all of B, and a U test at 5% on 10 repetitions.
It also gets our 1% threshold, which spares it many false alarms.
"""

import argparse
import contextlib
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAGS = "-O3 -march=native -g -falign-functions=64 -falign-loops=64".split()  # those of a .c side
VARIANTS = {"base": "EXTRA_PERCENT=0", "unrelated": "UNRELATED", "+2": "EXTRA_PERCENT=2", "+5": "EXTRA_PERCENT=5"}
COMPUTE, CACHE = ["chain", "vector"], ["stream", "lookup"]
LOAD = "data = bytearray(64 << 20)\nwhile True: data[:32 << 20] = data[32 << 20:]; sum(range(200000))"


@dataclass
class Case:
    title: str
    variant: str
    workloads: list[str]


CASES = [
    Case("no change", "base", COMPUTE + CACHE),
    Case("unrelated function", "unrelated", COMPUTE + CACHE),
    Case("+2% compute-bound", "+2", COMPUTE),
    Case("+5% compute-bound", "+5", COMPUTE),
    Case("+5% cache-bound", "+5", CACHE),
]


@dataclass
class Bench:
    lanelab: Path
    folder: Path

    def build(self, with_peer: bool) -> None:
        prefix = self.lanelab.parent.parent
        harness = [f"-I{prefix}/include", f"-L{prefix}/lib", "-llanelab-bench", "-lm"]
        for variant, macro in VARIANTS.items():
            ours = ["cc", f"{HERE}/on_lanelab.c", *harness, "-o", f"{self.folder}/{variant}"]
            peer = ["c++", f"{HERE}/on_google_benchmark.cpp", "-lbenchmark", "-o", f"{self.folder}/peer{variant}"]
            for command in [ours, peer] if with_peer else [ours]:
                subprocess.run([*command, *FLAGS, f"-D{macro}"], check=True)

    def ours(self, variant: str, *options: str) -> list[str]:
        sides = [str(self.folder / "base"), str(self.folder / variant)]
        done = subprocess.run([self.lanelab, "ab", *sides, "--format=json", *options], capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr + done.stdout)
        return [comparison["verdict"] for comparison in json.loads(done.stdout)["comparisons"]]

    def ours_on(self, variant: str, workload: str) -> list[str]:
        return self.ours(variant, f"--filter={workload}/*")

    def peer_times(self, variant: str, workload: str) -> list[float]:
        options = [f"filter={workload}", "repetitions=10", "min_time=0.025", "format=json"]
        command = [str(self.folder / f"peer{variant}"), *(f"--benchmark_{option}" for option in options)]
        rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["benchmarks"]
        return [row["cpu_time"] for row in rows if row["run_type"] == "iteration"]

    def peer_on(self, variant: str, workload: str) -> list[str]:
        a, b = self.peer_times("base", workload), self.peer_times(variant, workload)
        u, pairs = sum(y > x for x in a for y in b), len(a) * len(b)
        significant = (abs(u - pairs / 2) - 0.5) / math.sqrt(pairs * (len(a) + len(b) + 1) / 12) > 1.96
        change = statistics.median(b) / statistics.median(a) - 1
        return ["same" if not significant or abs(change) <= 0.01 else "slower" if change > 0 else "faster"]


@contextlib.contextmanager
def machine(state: str) -> Iterator[None]:
    """A loaded machine has another process that copies memory and computes without pause."""
    load = subprocess.Popen([sys.executable, "-c", LOAD]) if state == "loaded" else None
    try:
        yield
    finally:
        if load:
            load.kill()
            load.wait()


def report(labels: list[str], trials: int, trial: Callable[[int], list[str]]) -> None:
    verdicts: Counter[str] = Counter()
    seconds, alarms = [], 0
    for index in range(trials):
        start = time.monotonic()
        found = trial(index)
        seconds.append((time.monotonic() - start) / len(found))
        verdicts.update(found)
        alarms += "slower" in found or "faster" in found
    if trials:
        shares = [verdicts[verdict] / verdicts.total() for verdict in ("slower", "faster", "same", "inconclusive")]
        times = [f"{statistics.mean(seconds):.2f}", f"{max(seconds):.2f}"]
        cells = [*labels, f"{alarms} of {trials}", *(f"{share:.1%}" for share in shares), *times]
        print("|", " | ".join(cells), "|", flush=True)


def run_trials(bench: Bench, state: str, options: argparse.Namespace) -> None:
    tools = [("lanelab", options.trials, bench.ours_on), ("Google Benchmark", options.peer_trials, bench.peer_on)]
    for case in CASES:
        for tool, trials, judge in tools:
            report([state, case.title, tool], trials,
                   lambda index: judge(case.variant, case.workloads[index % len(case.workloads)]))
    suite = ["--axis=copy=" + ",".join(map(str, range(13))), "--filter=[cv]*", "--filter=[sl]*=?", "--filter=*=1[01]"]
    for title, variant, trials in [("unrelated function", "unrelated", options.suite_trials),
                                   ("+5%", "+5", math.ceil(options.suite_trials / 4))]:
        report([state, f"suite of 50, {title}", "lanelab"], trials, lambda _: bench.ours(variant, *suite))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lanelab", type=Path, default=HERE.parents[1] / "build/bin/lanelab")
    parser.add_argument("--trials", type=int, default=200, help="for each kind of change")
    parser.add_argument("--peer-trials", type=int, default=40, help="the same, for Google Benchmark")
    parser.add_argument("--suite-trials", type=int, default=8, help="of the suite of 50")
    parser.add_argument("--machine", choices=["quiet", "loaded"], action="append", help="both by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.lanelab.resolve(), Path(folder))
        bench.build(with_peer=options.peer_trials > 0)
        print("| machine | change | tool | alarms | slower | faster | same | inconclusive | mean s | longest s |")
        print("|---" * 10 + "|")
        for state in options.machine or ["quiet", "loaded"]:
            with machine(state):
                run_trials(bench, state, options)


if __name__ == "__main__":
    main()
