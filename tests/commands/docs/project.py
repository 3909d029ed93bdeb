"""The project that the manual's commands are typed in. It has every file, revision and server that they name."""

import json
import re
import shlex
import shutil
import sys

import stand_ins
from cases import CASE, HEADER
from filing import Project, steps
from pages import BLOCKS, SPANS
from test_slurm import StandIn
from workspace import BUILD, CFLAGS, HEADERS, SOURCE, bench

COMMITS, SLOW_FROM, V1 = 16, 12, 11
# Its benchmarks claim their times, so that verdicts do not depend on the machine, and work a little for the profiler.
SUITE = HEADERS + """
__attribute__((noinline)) static void scale(int n) { for (int i = 0; i < n; i++) lane_keep(i); }
""" + bench("sum", axes=', LANE_INTS("n", 128)', turn="scale(100)") + bench("parse", ns="COST", turn="scale(COST)")
MAKEFILE = """speed: speed.c
\t$(CC) $(CFLAGS) speed.c -I"$(LANELAB_INCLUDE)" -L"$(LANELAB_LIB)" -llanelab-bench -lm -pthread -o speed
"""
ON_GOOGLE = """#include <benchmark/benchmark.h>
static void sum(benchmark::State &state) { for (auto _ : state) state.SetIterationTime(1e-4); }
BENCHMARK(sum)->UseManualTime();
BENCHMARK_MAIN();
"""
GRID = "## copy\n\n### [0] Card\n\n| T | Elements | Samples | GPU Time | Noise |\n|---|---|---|---|---|\n"
SETTINGS = """build = make
program = speed
{forge}
[targets]
arm = any
[bot]
environment = {compiler}
"""


def suite(cost):
    return f"#define COST {cost}\n{SUITE}"


def write_script(work, name, command):
    (work.path / work.write(name, f"#!/bin/sh\n{command}\n")).chmod(0o755)


def add_revisions(work, github):
    """main slows down just after v1.0, and the history has recorded that. HEAD is pull request 123, and slower yet."""
    compiler = shlex.join([f"CC={work.env.get('CC', 'cc')}", f"CFLAGS={shlex.join(CFLAGS)}"])
    work.write("lanelab.ini", SETTINGS.format(forge=github.settings, compiler=compiler))
    work.write("Makefile", MAKEFILE)
    work.write("input.txt", "1 2 3\n")
    write_script(work, "tool", 'cat "$1"')
    commits = []
    for number in range(COMMITS):
        work.write("speed.c", suite(100 if number < SLOW_FROM else 150))
        work.commit()
        commits.append(work.git("rev-parse", "HEAD"))
    work.git("tag", "v1.0", commits[V1])
    work.git("checkout", "-qb", "topic")
    work.write("speed.c", suite(200))
    work.commit()
    work.git("update-ref", "refs/pull/123/head", "HEAD")
    work.git("clone", "-q", "--mirror", ".", ".git/origin")
    work.git("remote", "add", "origin", ".git/origin")
    work.write(".git/info/exclude", "*\n")

    history = Project(work)
    history.record({"parse": steps((SLOW_FROM, 150))}, range(COMMITS), hashes=commits.__getitem__)
    shutil.copy(work.top / "data.js", work.path)
    examples = {"kqzm": history.findings()["parse"]["id"], "3f2a1c9": commits[SLOW_FROM][:7],
                "ADDRESS@COMMIT": f"https://example.invalid/lanelab@{commits[0]}"}
    work.write(f"../{stand_ins.EXAMPLES}", json.dumps(examples))


def add_sides(work):
    for name, cost in {"sum.c": 100, "negate.c": 100, "today.c": 100, "old.c": 100, "new.c": 150}.items():
        work.write(name, suite(cost))
    work.source("sum_bench.c", bench("both"))
    work.write("data", "some text\n" * 100)
    work.write("case.c", HEADER + CASE)
    for name in "before", "after":
        write_script(work, name, ":")
    for name in "old", "new":
        (work.path / name).mkdir()
    work.run("c++", work.write("google.cpp", ON_GOOGLE), "-lbenchmark", "-pthread", "-o", "old/bench")
    shutil.copy(work.path / "old/bench", work.path / "new")


def add_results(work):
    for name, ns in {"old": 100, "new": 150, "results": 150}.items():
        work.write(f"{name}.json", json.dumps({"lanelab": 1, "results": [
            {"name": "sum", "metric": "time", "unit": "ns", "samples": [ns, ns + 1, ns + 2]}]}))
        work.write(f"{name}.csv", f"sum,{ns},ns\n")
        work.write(f"{name}.md", GRID + "".join(f"| {kind} | {size} | 500x | {ns}.0 us | 0.5% |\n"
                                                for kind in ("I8", "I32") for size in (64, 128)))
    (work.path / "shards").mkdir()
    for shard in range(1, 5):
        work.measure("ab", "main", "HEAD", f"--shard={shard}/4", f"--output=shards/{shard}.json", status=(0, 1, 2))
    (work.path / "lanelab-fuzz").mkdir()
    work.write("lanelab-fuzz/state.json", json.dumps({"lanelab_fuzz": 1, "findings": []}))


def add_programs(work):
    """../bin is all of a sample's PATH, and ../tools comes first on lanelab's. The folder doubles as a checkout."""
    stand_in = shlex.join([sys.executable, stand_ins.__file__])
    scripts = [path.relative_to(SOURCE) for pattern in ("scripts/*", ".ci/*", "bench/*/*.py")
               for path in SOURCE.glob(pattern) if path.is_file()]
    built = {path for sample in BLOCKS + SPANS for path in re.findall(r"\bbuild/(?:[\w-]+/)?bin/\w+", sample.text)}
    for path in "run", "check", *scripts, *built:
        write_script(work, path, f'exec {stand_in} {path} "$@"')
    for name in stand_ins.PROGRAMS:
        write_script(work, f"../bin/{name}", f'exec {stand_in} {name} "$@"')
    for folder in "bin", "tools":
        write_script(work, f"../{folder}/go", "echo BenchmarkSum-2 1000 100 ns/op")
    for name in stand_ins.PLAIN:
        write_script(work, f"../bin/{name}", f'PATH=$WHOLE_PATH exec {name} "$@"')
    shutil.copytree(SOURCE / "examples", work.path / "examples")


def prepare(work, github):
    add_revisions(work, github)
    add_sides(work)
    add_results(work)
    add_programs(work)


def enter(work, prepared, github):
    """Gives `work` its own copy. Builds are shared, and so is the mock of GitHub."""
    shutil.copytree(prepared.path, work.path, symlinks=True, dirs_exist_ok=True)
    (work.top / "cache").symlink_to(prepared.top / "cache")
    StandIn(work)
    work.env.update(GITHUB_TOKEN=github.token, LANELAB_PAUSE="0", GIT_ALLOW_PROTOCOL="file", HOME=str(work.top),
                    LANE_BUILD=str(BUILD), PREPARED=str(prepared.top), PKG_CONFIG_PATH=str(BUILD / "lib/pkgconfig"),
                    WHOLE_PATH=f"{prepared.top}/tools:{work.env['PATH']}", PATH=str(prepared.top / "bin"))
