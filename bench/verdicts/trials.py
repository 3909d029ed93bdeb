#!/usr/bin/env python3
"""How often `lanelab ab` is right about changes of known size, beside Google Benchmark.

Google Benchmark is used as its compare script does: all of A, then all of B, and a U test at 5% on 10 repetitions.
It also gets our 1% threshold, which spares it many false alarms.

With --kind, lanelab drives a foreign program instead: the same Google Benchmark one, a command that prints its time,
or that command timed whole.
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
OWN_KINDS = ["program", "command"]  # these have the compute-bound workloads alone
LOAD = "data = bytearray(64 << 20)\nwhile True: data[:32 << 20] = data[32 << 20:]; sum(range(200000))"


@dataclass
class Case:
    key: str
    title: str
    variant: str
    workloads: list[str]


CASES = [
    Case("none", "no change", "base", COMPUTE + CACHE),
    Case("unrelated", "unrelated function", "unrelated", COMPUTE + CACHE),
    Case("2", "+2% compute-bound", "+2", COMPUTE),
    Case("5", "+5% compute-bound", "+5", COMPUTE),
    Case("5-cache", "+5% cache-bound", "+5", CACHE),
]


@dataclass
class Bench:
    lanelab: Path
    folder: Path
    kind: str

    def build(self, kinds: set[str]) -> None:
        """Programs that are already in the folder are kept."""
        prefix = self.lanelab.parent.parent
        own = ["cc", f"{HERE}/on_its_own.c"]
        compilers = {"harness": ["cc", f"{HERE}/on_lanelab.c", f"-I{prefix}/include", f"-L{prefix}/lib",
                                 "-llanelab-bench", "-lm"],
                     "google": ["c++", f"{HERE}/on_google_benchmark.cpp", "-lbenchmark"],
                     "program": own, "command": own}
        for variant, macro in VARIANTS.items():
            (self.folder / variant).mkdir(parents=True, exist_ok=True)
            for kind in kinds:
                if not (program := self.folder / variant / kind).exists():
                    subprocess.run([*compilers[kind], *FLAGS, f"-D{macro}", "-o", str(program)], check=True)

    def ab(self, *arguments: str) -> list[str]:
        done = subprocess.run([self.lanelab, "ab", "--format=json", *arguments], cwd=self.folder, capture_output=True,
                              text=True)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr + done.stdout)
        return [comparison["verdict"] for comparison in json.loads(done.stdout)["comparisons"]]

    def ours(self, variant: str, *options: str) -> list[str]:
        return self.ab(f"base/{self.kind}", f"{variant}/{self.kind}", *options)

    def ours_on(self, variant: str, workload: str) -> list[str]:
        if self.kind in OWN_KINDS:
            return self.ab("base", variant, f"--{self.kind}=./{self.kind} {workload}")
        return self.ours(variant, f"--filter=*{workload}")

    def peer_times(self, variant: str, workload: str) -> list[float]:
        options = [f"filter={workload}", "repetitions=10", "min_time=0.025", "format=json"]
        command = [str(self.folder / variant / "google"), *(f"--benchmark_{option}" for option in options)]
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
    ours = f"lanelab, {bench.kind}"
    tools = [(ours, options.trials, bench.ours_on), ("Google Benchmark", options.peer_trials, bench.peer_on)]
    for case in CASES:
        if case.key not in (options.case or [case.key]) or (case.workloads == CACHE and bench.kind in OWN_KINDS):
            continue
        workloads = COMPUTE if bench.kind in OWN_KINDS else case.workloads
        for tool, trials, judge in tools:
            report([state, case.title, tool], trials,
                   lambda index: judge(case.variant, workloads[index % len(workloads)]))
    if bench.kind in OWN_KINDS or "suite" not in (options.case or ["suite"]):
        return
    suite = ["--axis=copy=" + ",".join(map(str, range(13))), "--filter=[cv]*", "--filter=[sl]*=?", "--filter=*=1[01]"]
    if bench.kind == "google":
        suite = ["--env=COPIES=50", "--env=START_MS=100", "--filter=copy"]
    for title, variant, trials in [("unrelated function", "unrelated", options.suite_trials),
                                   ("+5%", "+5", math.ceil(options.suite_trials / 4))]:
        report([state, f"suite of 50, {title}", ours], trials, lambda _: bench.ours(variant, *suite))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lanelab", type=Path, default=HERE.parents[1] / "build/bin/lanelab")
    parser.add_argument("--trials", type=int, default=200, help="for each kind of change")
    parser.add_argument("--peer-trials", type=int, default=40, help="the same, for Google Benchmark")
    parser.add_argument("--suite-trials", type=int, default=8, help="of the suite of 50")
    parser.add_argument("--machine", choices=["quiet", "loaded"], action="append", help="both by default")
    parser.add_argument("--kind", choices=["harness", "google", *OWN_KINDS], default="harness", help="of program")
    parser.add_argument("--case", choices=[*(case.key for case in CASES), "suite"], action="append",
                        help="all by default")
    parser.add_argument("--folder", type=Path, help="keep the programs here, for a measurement made in parts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.lanelab.resolve(), (options.folder or Path(folder)).resolve(), options.kind)
        bench.build({options.kind, "google"} if options.peer_trials else {options.kind})
        print("| machine | change | tool | alarms | slower | faster | same | inconclusive | mean s | longest s |")
        print("|---" * 10 + "|")
        for state in options.machine or ["quiet", "loaded"]:
            with machine(state):
                run_trials(bench, state, options)


if __name__ == "__main__":
    main()
