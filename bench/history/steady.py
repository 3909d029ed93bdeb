#!/usr/bin/env python3
"""Records runs of benchmarks that do not change, so that any step found in them is a false alarm.

Each run is one `lanelab run` of twelve benchmarks, and adds a point to each series of FOLDER/series.csv.
A second call adds to the same series. accuracy.py scores the folder.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["examples/vector.c", "examples/raytracer/bench.c", "examples/raytracer/packets.c",
           "bench/verdicts/on_lanelab.c"]


def build(prefix: Path, program: Path) -> None:
    subprocess.run(["cc", "-O3", "-march=native", "-ffp-contract=off", *SOURCES, f"-I{prefix}/include",
                    f"-L{prefix}/lib", "-llanelab-bench", "-l:liblane.a", "-lm", "-pthread", "-o", str(program)],
                   cwd=ROOT, check=True)


def measure(lanelab: Path, program: Path) -> dict[str, float]:
    done = subprocess.run([str(lanelab), "run", str(program), "--time", "0.002", "--format", "json"],
                          check=True, capture_output=True)
    return {row["name"]: row["median"] for row in json.loads(done.stdout)["results"] if row["metric"] == "time"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab", type=Path, help="the command, in a build or installed tree")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    lanelab, folder = arguments.lanelab.resolve(), arguments.folder.resolve()
    program, table = folder / "program", folder / "series.csv"
    if not table.exists():
        folder.mkdir(parents=True, exist_ok=True)
        build(lanelab.parent.parent, program)
        (folder / "labels.csv").write_text("series,index\n")
        table.write_text("series,index,value\n")
    with table.open("r+", newline="") as file:
        lengths = Counter(row["series"] for row in csv.DictReader(file))
        for _ in range(arguments.runs):
            for name, value in measure(lanelab, program).items():
                csv.writer(file, lineterminator="\n").writerow([name, lengths[name], value])
                lengths[name] += 1
            file.flush()


if __name__ == "__main__":
    main()
