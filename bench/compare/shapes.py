#!/usr/bin/env python3
"""Times `lanelab compare` on generated files in every format that it reads, and on suites of odd shapes.

A row gives the size of one file, wall and CPU seconds for two, and the peak of memory.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Suite = Iterable[tuple[str, list[str]]]  # names, each with its samples
Row = tuple[Callable[[Suite], Iterator[str]], Callable[[int], str], int, int]  # writer, naming, benchmarks, samples


def listed(head: str, items: Iterable[str], tail: str) -> Iterator[str]:
    yield head
    for index, item in enumerate(items):
        yield f",\n{item}" if index else item
    yield tail


def lanelab(suite: Suite) -> Iterator[str]:
    return listed('{"lanelab": 1, "results": [', (
        f'{{"name": "{name}", "unit": "ns", "samples": [{",".join(times)}]}}' for name, times in suite), "]}")


def google_json(suite: Suite) -> Iterator[str]:
    return listed('{"context": {"num_cpus": 2}, "benchmarks": [\n', (
        f'    {{\n      "name": "{name}",\n      "family_index": {family},\n      "per_family_instance_index": 0,\n'
        f'      "run_name": "{name}",\n      "run_type": "iteration",\n      "repetitions": {len(times)},\n'
        f'      "repetition_index": {index},\n      "threads": 1,\n      "iterations": 1048576,\n'
        f'      "real_time": {t}8374650192e+00,\n      "cpu_time": {t}1029384756e+00,\n      "time_unit": "ns"\n    }}'
        for family, (name, times) in enumerate(suite) for index, t in enumerate(times)), "]}")


def google_csv(suite: Suite) -> Iterator[str]:
    yield ("name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,"
           "error_message\n")
    yield from (f'"{name}",1000,{t},{t},ns,,,,,\n' for name, times in suite for t in times)


def google_console(suite: Suite) -> Iterator[str]:
    yield f"{'-' * 60}\nBenchmark               Time             CPU   Iterations\n{'-' * 60}\n"
    yield from (f"{name}    {t} ns    {t} ns    1000\n" for name, times in suite for t in times)


def go(suite: Suite) -> Iterator[str]:
    yield "goos: linux\npkg: a/b\n"
    yield from (f"Benchmark{name}-2 \t 1000\t {t} ns/op\t 8 B/op\t 1 allocs/op\n"
                for name, times in suite for t in times)


def go_json(suite: Suite) -> Iterator[str]:
    for line in go(suite):
        output = line.replace("\t", "\\t").replace("\n", "\\n")
        yield f'{{"Time":"2025-03-31T14:05:00.123456789Z","Action":"output","Package":"a/b","Output":"{output}"}}\n'


def hyperfine(suite: Suite) -> Iterator[str]:
    return listed('{"results": [', (
        f'{{"command": "{name}", "mean": {times[0]}, "times": [{",".join(times)}], '
        f'"exit_codes": [{",".join("0" * len(times))}]}}' for name, times in suite), "]}")


def pytest(suite: Suite) -> Iterator[str]:
    return listed('{"machine_info": {}, "benchmarks": [', (
        f'{{"fullname": "{name}", "params": null, "stats": {{"mean": {times[0]}, "rounds": {len(times)}, '
        f'"data": [{",".join(times)}]}}}}' for name, times in suite), "]}")


def jmh(suite: Suite) -> Iterator[str]:
    return listed("[", (
        f'{{"benchmark": "{name}", "mode": "avgt", "threads": 1, "primaryMetric": {{"score": {times[0]}, '
        f'"scoreUnit": "ns/op", "rawData": [[{",".join(times)}]]}}}}' for name, times in suite), "]")


def dotnet_json(suite: Suite) -> Iterator[str]:
    row = '{"IterationMode": "Workload", "IterationStage": "Result", "Operations": 1, "Nanoseconds": %s}'
    return listed('{"HostEnvironmentInfo": {}, "Benchmarks": [', (
        f'{{"DisplayInfo": "T.{name}: Job", "Type": "T", "Method": "{name}", "Statistics": {{"Mean": {times[0]}}}, '
        f'"Measurements": [{",".join(row % t for t in times)}]}}' for name, times in suite), "]}")


def dotnet_markdown(suite: Suite) -> Iterator[str]:
    yield "| Method | Mean | Error | StdDev | Allocated |\n|---|---|---|---|---|\n"
    yield from (f"| {name} | {times[0]} ns | 1.0 ns | 1.0 ns | 24 B |\n" for name, times in suite)


def nvbench_json(suite: Suite) -> Iterator[str]:
    return listed('{"devices": [{"id": 0, "name": "Card"}], "benchmarks": [{"name": "copy", "states": [', (
        json.dumps({"name": f"Device=0 K={name}", "device": 0, "axis_values": [{"name": "K", "value": name}],
                    "summaries": [{"tag": f"nv/cold/time/{tag}", "data": [{"name": "value", "value": times[0]}]}
                                  for tag in ("cpu/mean", "gpu/mean", "gpu/stdev/absolute")]})
        for name, times in suite), "]}]}")


def nvbench_markdown(suite: Suite) -> Iterator[str]:
    yield "## copy\n\n### [0] Card\n\n| K | Samples | CPU Time | Noise | GPU Time | Noise |\n|-|-|-|-|-|-|\n"
    yield from (f"| {name} | 500x | {times[0]} us | 1.00% | {times[0]} us | 1.00% |\n" for name, times in suite)


def criterion(suite: Suite) -> Iterator[str]:
    return (f"{name}\n                        time:   [{times[0]} ns {times[0]} ns {times[0]}9 ns]\n"
            for name, times in suite)


def catch2(suite: Suite) -> Iterator[str]:
    yield '<?xml version="1.0"?>\n<Catch name="s"><TestCase name="T">\n'
    yield from (f'<BenchmarkResults name="{name}" samples="100"><mean value="{times[0]}"/>'
                '<standardDeviation value="1"/></BenchmarkResults>\n' for name, times in suite)
    yield "</TestCase></Catch>\n"


def bencher(suite: Suite) -> Iterator[str]:
    return listed("{", (f'"{name}": {{"latency": {{"value": {times[0]}}}}}' for name, times in suite), "}")


def data_js(suite: Suite) -> Iterator[str]:
    """A run for each sample."""
    rows = list(suite)
    return listed('window.BENCHMARK_DATA = {"lastUpdate": 1, "entries": {"Suite": [', (
        f'{{"commit": {{"id": "{run:040x}"}}, "date": {run + 1}000, "tool": "go", "benches": ['
        + ",\n".join(f'{{"name": "{name}", "value": {times[run]}, "unit": "ns/op"}}' for name, times in rows) + "]}"
        for run in range(min(len(times) for _, times in rows))), "]}}")


def table(suite: Suite) -> Iterator[str]:
    yield "name,value,unit\n"
    yield from (f"{name},{t},ns\n" for name, times in suite for t in times)


def in_grid(index: int) -> str:
    return f"Kernel{index % 7}/type=t{index // 7 % 3}/n={index // 21}"


def with_many_axes(index: int) -> str:
    return "Kernel" + "".join(f"/axis{axis}={index >> axis % 20 & 1}" for axis in range(40))


WRITERS = (lanelab, google_json, google_csv, google_console, go, go_json, hyperfine, pytest, jmh, dotnet_json,
           dotnet_markdown, nvbench_json, nvbench_markdown, criterion, catch2, bencher, data_js, table)
NAMINGS: dict[str, Callable[[int], str]] = {
    "40 axes": with_many_axes,
    "an axis each": lambda index: f"Kernel/axis{index // 2}={index % 2}",
    "two long axes": lambda index: f"Kernel/a={index // 2}/b={(index + 1) // 2}",
    "no axes": lambda index: f"Kernel{index}",
    "long names": lambda index: "Template<argument>" * 100 + in_grid(index),
}


def make_suite(naming: Callable[[int], str], count: int, samples: int, side: int) -> Suite:
    """One in seven is slower on side 1, and the numbers of samples differ a little."""
    source = random.Random(side)
    levels = [[f"{level * source.gauss(1, 0.01):.4f}" for _ in range(2 * samples + 1000)] for level in (100, 130)]
    for index in range(count):
        start = source.randrange(1000)
        yield naming(index), levels[side and index % 7 == 0][start:start + samples + (index % 3 - 1) * (samples // 20)]


def measure(command: list[str]) -> str:
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        return "  failed"
    return f"{time.monotonic() - start:8.2f}{usage.ru_utime + usage.ru_stime:8.2f}{usage.ru_maxrss / 1e3:8.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab")
    parser.add_argument("rows", nargs="*", help="only these")
    parser.add_argument("--benchmarks", type=int, default=10_000)
    parser.add_argument("--samples", type=int, default=100)
    parser.add_argument("--format", default="text")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the files here, unless they are there")
    options = parser.parse_args()
    count, samples = options.benchmarks, options.samples
    rows: dict[str, Row] = {writer.__name__: (writer, in_grid, count, samples) for writer in WRITERS}
    rows |= {name: (lanelab, naming, count, 10) for name, naming in NAMINGS.items()}
    rows["many samples"] = (lanelab, in_grid, 3, count * samples // 3)
    print(f"{'':18}{'file MB':>8}{'wall':>8}{'CPU':>8}{'peak MB':>8}")
    for name in options.rows or rows:
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(options.keep or scratch, f"{name}.{side}") for side in (0, 1)]
            writer, naming, count, samples = rows[name]
            for side, path in enumerate(paths):
                if not path.exists():
                    with path.open("w") as file:
                        file.writelines(writer(make_suite(naming, count, samples, side)))
            figures = measure([options.lanelab, "compare", *map(str, paths), "--format", options.format])
            print(f"{name:18}{paths[0].stat().st_size / 1e6:8.0f}{figures}", flush=True)


if __name__ == "__main__":
    main()
