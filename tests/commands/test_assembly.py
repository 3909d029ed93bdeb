"""Assembly and instruction counts, from the commands. Loops written in assembly make the right counts known."""

import json
import platform
import shutil
from pathlib import Path
from typing import Any

import pytest
from workspace import CFLAGS, Workspace

QUICK = ("--time=0.05", "--profile-time=0.3", "--sampler=timer")
HAS_AVX512 = "avx512f" in Path("/proc/cpuinfo").read_text()
needs_valgrind = pytest.mark.skipif(
    not shutil.which("valgrind") or any("sanitize" in flag for flag in CFLAGS),
    reason="needs valgrind, and a build without sanitizers",
)

KERNEL = """
__attribute__((noinline, no_sanitize("address", "undefined"))) unsigned kernel(unsigned n, unsigned divisor) {
    unsigned sum = divisor;
    for (unsigned i = 0; i < n; i++) { sum += sum / DIVISOR; /* <b> & ``` */ __asm__ volatile("" : "+r"(sum)); }
    return sum;
}
int never_called(int x) { return x + 1; }
LANE_BENCH(sums, b) {
    unsigned n = 500, divisor = 8;
    lane_hide(n);
    lane_hide(divisor);
    while (lane_bench_next(b)) lane_keep(kernel(n, divisor));
}
"""

# Each function runs its nops and a return.
NOPS = """
#define NOPS(name, count) __attribute__((noinline)) void name(void) { __asm__ volatile(".rept " #count ";nop;.endr"); }
NOPS(untimed, 5000)
NOPS(steady, 40)
"""


def functions(record: dict[str, Any]) -> dict[str, Any]:
    return {function["name"].removesuffix("()"): function for function in record["functions"]}


def counts(work: Workspace, *arguments: str, status: Any = (0, 1)) -> dict[str, Any]:
    report = work.measure(*arguments, "--instructions", status=status)
    return {record["name"]: record for record in report["instructions"] + report["instruction_failures"]}


def test_a_new_division_is_shown_in_every_format(work: Workspace) -> None:
    sides = work.source("a.c", "#define DIVISOR 8", KERNEL), work.source("b.c", "#define DIVISOR divisor", KERNEL)
    result = work.lanelab("profile", *sides, *QUICK, "--disasm=never_*", "--format=json")
    found = functions(json.loads(result.stdout)["profiles"][0]["assembly"])
    assert "The hot loop gained a division." in found["kernel"]["facts"]
    hottest = max(found["kernel"]["sides"][1]["instructions"], key=lambda instruction: instruction["samples"])
    assert hottest["hot_loop"] and hottest["file"].endswith("b.c")
    assert found["never_called"]["likeness"] == "same" and set(found["never_called"]["edits"]) == {"="}

    page = work.path / "why.html"
    text = work.lanelab("ab", *sides, *QUICK, "--syntax=att", f"--output={page}", status=(0, 1)).stdout
    assert any(line.startswith("+") and "div" in line.split("b.c")[0] and "│" in line for line in text.splitlines())
    assert platform.machine() != "x86_64" or "%e" in text
    assert "gained a division" in page.read_text() and "<b> &" not in page.read_text()

    markdown = work.lanelab("profile", sides[1], *QUICK, "--disasm=kernel", "--format=markdown").stdout
    assert "\n````diff\n" in markdown and "sum += sum / DIVISOR" in markdown


def test_mistakes_are_named_before_any_build(work: Workspace) -> None:
    side = work.write("a.c", "does not compile")
    assert "intel or att" in work.complaint("profile", side, "--syntax=arm")
    work.env["PATH"] = str(work.path)
    assert "(Debian: valgrind)" in work.complaint("run", side, "--instructions")


@needs_valgrind
def test_counts_are_exact_and_of_the_timed_loop_alone(work: Workspace) -> None:
    loop = """LANE_BENCH(paused, b) {
        untimed();
        while (lane_bench_next(b)) { work(); lane_bench_pause(b); untimed(); lane_bench_resume(b); steady(); } }"""
    sides = [work.source(f"{count}.c", NOPS, f"NOPS(work, {count})", loop) for count in (100, 107)]
    record = counts(work, "ab", *sides)["paused"]
    found = functions(record)
    assert record["ir_after"] - record["ir_before"] == 7 and record["doubt"] is None
    assert (found["work"]["ir_before"], found["work"]["ir_after"], found["steady"]["ir_after"]) == (101, 108, 41)
    assert "untimed" not in found and record["functions"][0]["name"] == "work"
    assert record["ir_after"] == sum(function["ir_after"] for function in found.values())


@needs_valgrind
def test_google_benchmark_is_counted_too(work: Workspace) -> None:
    source = """static void plain(benchmark::State &state) { untimed(); for (auto _ : state) steady(); untimed(); }
        static void threaded(benchmark::State &state) { for (auto _ : state) steady(); }
        BENCHMARK(plain); BENCHMARK(threaded)->Threads(2); BENCHMARK_MAIN();"""
    side = work.write("google.cpp", "#include <benchmark/benchmark.h>\n" + NOPS + source)
    records = counts(work, "run", side, status=2)
    found = functions(records["plain"])
    assert found["steady"]["ir"] == 41 and "untimed" not in found and records["plain"]["ir"] in range(43, 48)
    assert "threads" in records["threaded/threads:2"]["reason"]


@needs_valgrind
@pytest.mark.skipif(not HAS_AVX512, reason="needs AVX-512")
def test_avx512_is_built_away_or_named(work: Workspace) -> None:
    source = """LANE_BENCH(wide, b) { while (lane_bench_next(b)) {
        #ifdef __AVX512F__
        __asm__ volatile("vpaddd %zmm1, %zmm1, %zmm1");
        #endif
        } }"""
    record = counts(work, "run", work.source("wide.c", source))["wide"]
    assert record["rebuilt"] == [True] and "without AVX-512" in record["paths"][0]
    built = work.compile("built", "#define __AVX512F__\n", source)
    assert "-mno-avx512f" in counts(work, "run", built, status=2)["wide"]["reason"]


CALLS = """
#define FUNCTION __attribute__((noinline, used, no_sanitize("address", "undefined")))
FUNCTION void first(void) { __asm__ volatile("nop"); }
FUNCTION void second(void) { __asm__ volatile("nop; nop"); }
FUNCTION void hot(void) { %s(); for (int i = 0; i < 9999; i++) __asm__ volatile("" :: "r"("%s/data")); }
LANE_BENCH(calls, b) { while (lane_bench_next(b)) hot(); }
"""


def test_stripped_callees_are_told_apart_and_a_sides_own_folder_is_masked(work: Workspace) -> None:
    sides = [work.compile(f"{side}/calls", CALLS % (callee, work.path / side))
             for side, callee in (("a", "first"), ("b", "second"))]
    work.run("strip", *sides)
    report = json.loads(work.lanelab("profile", *sides, *QUICK, "--format=json").stdout)
    hot = max(report["profiles"][0]["assembly"]["functions"], key=lambda function: function["sides"][0]["ns"])
    before, after = ({instruction["text"] for instruction in side["instructions"]} for side in hot["sides"])
    (call,) = after - before
    assert "function_" in call and hot["edits"].count("+") == 1
