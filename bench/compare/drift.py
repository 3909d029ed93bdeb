#!/usr/bin/env python3
"""Given results of several launches of one program, says how far they drift, and how often `compare` is fooled."""

import argparse
import itertools
import json
import math
import statistics
import subprocess
from typing import Any

SPREAD_LIMITS = (0.005, 0.02, math.inf)


def ask(lanelab: str, *arguments: str) -> Any:
    return json.loads(subprocess.run([lanelab, *arguments, "--format=json"], capture_output=True, check=False).stdout)


def spreads_of(lanelab: str, path: str) -> dict[str, float]:
    times = [result for result in ask(lanelab, "show", path)["results"] if result["metric"] == "time"]
    return {result["name"]: statistics.stdev(result["samples"]) / result["mean"] for result in times}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    spreads = {path: spreads_of(options.lanelab, path) for path in options.files}
    drifts: dict[float, list[float]] = {limit: [] for limit in SPREAD_LIMITS}
    pairs, alarms = list(itertools.combinations(options.files, 2)), 0
    for old, new in pairs:
        rows = [row for row in ask(options.lanelab, "compare", old, new)["comparisons"] if row["metric"] == "time"]
        alarms += any(row["verdict"] in ("slower", "faster") for row in rows)
        for row in rows:
            spread = math.hypot(spreads[old][row["name"]], spreads[new][row["name"]]) / math.sqrt(2)
            drifts[min(limit for limit in SPREAD_LIMITS if spread < limit)].append(abs(math.log(row["ratio"])))
    for limit, values in drifts.items():
        if len(values) > 1:
            cuts = statistics.quantiles(values, n=100)
            print(f"spread under {limit:.1%}: median {cuts[49]:.1%}, 9 in 10 {cuts[89]:.1%}, 99 in 100 {cuts[98]:.1%}")
    print(f"{alarms} of {len(pairs)} comparisons had a false alarm")


if __name__ == "__main__":
    main()
