#!/usr/bin/env python3
"""Slows each of a dozen equal functions in turn, and counts how often `lanelab ab --profile` ranks that one first."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

DOZEN = range(1, 13)
STEP = """static {kind} uint64_t step_{k}(uint64_t x) {{
    for (int i = 0; i < {rounds}; i++) {{ x = x * x + {k}; lane_hide(x); }}
    return x;
}}
"""


def source(slow: int, percent: int, inlined: bool) -> str:
    kind = "inline __attribute__((always_inline))" if inlined else "__attribute__((noinline))"
    steps = "".join(STEP.format(kind=kind, k=k, rounds=1000 + 10 * percent * (k == slow)) for k in DOZEN)
    calls = "".join(f"x = step_{k}(x); " for k in DOZEN)
    return (f"#include <lanelab/bench.h>\n{steps}"
            f"LANE_BENCH(dozen, b) {{ uint64_t x = 1; while (lane_bench_next(b)) {{ {calls}lane_keep(x); }} }}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab")
    parser.add_argument("--sampler", default="perf")
    parser.add_argument("--percent", type=int, default=20, help="of the one function")
    parser.add_argument("--inlined", action="store_true")
    parser.add_argument("--only", type=int, nargs="+", default=DOZEN, help="which of the dozen to slow")
    options = parser.parse_args()
    right, longest = 0, 0.0
    with tempfile.TemporaryDirectory() as folder:
        a, b = Path(folder, "a.c"), Path(folder, "b.c")
        a.write_text(source(0, 0, options.inlined))
        for slow in options.only:
            b.write_text(source(slow, options.percent, options.inlined))
            command = [options.lanelab, "ab", a, b, "--profile", f"--sampler={options.sampler}", "--format=json"]
            began = time.monotonic()
            report = json.loads(subprocess.run(command, capture_output=True).stdout)
            longest = max(longest, time.monotonic() - began - report["seconds"])
            right += report["profiles"][0]["functions"][0]["name"] == f"step_{slow}"
    print(f"first in {right} of {len(options.only)}; all but the timing took at most {longest:.1f} s")


if __name__ == "__main__":
    main()
