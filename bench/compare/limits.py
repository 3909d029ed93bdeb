#!/usr/bin/env python3
"""Times `lanelab compare` end to end on generated grids, in every output format."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

SAMPLES = 100
FORMATS = ("text", "markdown", "html", "json", "csv")


def write_grid(path: Path, count: int, change: float, seed: int) -> None:
    """A grid of four axes, in which one type takes `change` times as long."""
    source = random.Random(seed)
    noise = [source.gauss(1, 0.01) for _ in range(100 * SAMPLES)]
    with path.open("w") as out:
        out.write('{"lanelab": 1, "results": [')
        for index in range(count):
            family, kind, threads, size = index % 5, index // 5 % 4, index // 20 % 5, index // 100
            level = (100 + index) * (change if kind == 0 else 1)
            start = source.randrange(len(noise) - SAMPLES)
            samples = ",".join(f"{level * noise[start + offset]:.3f}" for offset in range(SAMPLES))
            name = f"kernel{family}/type=t{kind}/threads={1 << threads}/n={size}"
            out.write(f'{"," if index else ""}{{"name": "{name}", "unit": "ns", "samples": [{samples}]}}\n')
        out.write("]}")


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != 1:
        raise SystemExit("the planted change was not found")
    return time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab")
    parser.add_argument("--benchmarks", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old.json"), Path(folder, "new.json")
        write_grid(old, options.benchmarks, 1, seed=1)
        write_grid(new, options.benchmarks, 1.1, seed=2)
        for name in FORMATS:
            seconds, megabytes = measure([options.lanelab, "compare", str(old), str(new), f"--format={name}"])
            print(f"{name:9}{seconds:6.2f} s{megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
