"""Google Benchmark programs, and projects that have them.

To try another release of the library, put its folders in CPATH, LIBRARY_PATH, LD_LIBRARY_PATH, PKG_CONFIG_PATH and
CMAKE_PREFIX_PATH.
"""

import os
import re
import shutil
import subprocess

import pytest

from workspace import by_name

SUITE = r"""
#include <benchmark/benchmark.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
using benchmark::State;
static int setting(const char *name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }
static void claims(State &state) {
    double seconds = setting("COST", 100) * 1e-6;
    puts("{ chatter");
    for (auto _ : state) state.SetIterationTime(seconds);
    state.SetItemsProcessed(state.iterations());
    state.SetComplexityN(1);
}
/* Its first 10 turns are twice as slow, as if the caches were cold. */
static void warms(State &state) {
    int turn = 0;
    for (auto _ : state) state.SetIterationTime(turn++ < 10 ? 40e-6 : 20e-6);
}
static void computes(State &state) { for (auto _ : state) for (int i = 0; i < 99; i++) benchmark::DoNotOptimize(i); }
static void sleeps(State &state) { for (auto _ : state) usleep(100); }
static void *spin(void *) { for (int i = 0; i < 9999999; i++) benchmark::DoNotOptimize(i); return nullptr; }
static void delegates(State &state) {
    for (auto _ : state) { pthread_t t; pthread_create(&t, nullptr, spin, nullptr); pthread_join(t, nullptr); }
}
static void breaks(State &state) {
    if (setting("FAULT", 0) == 1) state.SkipWithError("no data");
    if (setting("FAULT", 0) == 2) fputs("last words", stderr), abort();
    if (setting("FAULT", 0) == 3) pause();
    if (setting("FAULT", 0) == 4) exit(0);
    claims(state);
}
static void counts(State &state) {
    claims(state);
    double turns = state.iterations();
    state.counters["packed"] = setting("PACKED", 500);
    state.counters["allocs"] = turns * setting("ALLOCS", 2);
    state.counters["square"] = turns * turns;
    state.counters["flops"] = benchmark::Counter(turns, benchmark::Counter::kIsRate);
    if (setting("ALLOCS", 0)) state.counters["one-sided"] = 1;
}
static auto *add(const char *name) { return benchmark::RegisterBenchmark(name, claims)->UseManualTime(); }
int main(int argc, char **argv) {
    printf("process %d\nloading... ", getpid());
    if (FILE *log = fopen("launches", "a")) fputc('x', log), fclose(log);
    usleep(1000 * setting("START_MS", 0));
    add("own/plain")->Arg(8)->Arg(88);
    add("own/f<a[1], (b|c)*>+?{2}^$.\\");
    add("own/fixed")->Iterations(3);
    add("own/repeated")->Repetitions(2)->ReportAggregatesOnly();
    add("own/twice"), add("own/twice");
    add("own/fitted")->Arg(1)->Arg(2)->Complexity();
    for (int i = 0; i < setting("MANY", 0); i++) add("many")->Arg(i);
    benchmark::RegisterBenchmark("breaks", breaks)->UseManualTime();
    benchmark::RegisterBenchmark("counts", counts)->UseManualTime();
    benchmark::RegisterBenchmark("warms", warms)->UseManualTime();
    benchmark::RegisterBenchmark("clock/computes", computes);
    benchmark::RegisterBenchmark("clock/computes", computes)->UseRealTime();
    benchmark::RegisterBenchmark("clock/computes", computes)->Threads(2);
    benchmark::RegisterBenchmark("clock/sleeps", sleeps);
    benchmark::RegisterBenchmark("clock/delegates", delegates);
    static char only_one[] = "--benchmark_filter=own/fixed";
    if (setting("DEAF", 0)) argc = 2, argv[1] = only_one;
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
"""

SMALL = """#include <benchmark/benchmark.h>
int cost();
static void %s(benchmark::State &state) { for (auto _ : state) state.SetIterationTime(cost() * 1e-6); }
BENCHMARK(%s)->UseManualTime();
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "suite"
    subprocess.run([os.environ.get("CXX", "c++"), "-O1", "-s", "-xc++", "-", "-lbenchmark", "-pthread", "-o", path],
                   input=SUITE, text=True, check=True)
    return path


@pytest.fixture
def suite(work, built):
    shutil.copy(built, work.path)
    return "./suite"


def test_every_kind_of_name_is_found_and_compared(work, suite):
    names = ["plain/8", "plain/88", "f<a[1], (b|c)*>+?{2}^$.\\", "fixed/iterations:3", "repeated/repeats:2", "twice",
             "fitted/1", "fitted/2"]
    expected = {f"own/{name}/manual_time": 1.25 for name in names} | {"own/twice/manual_time #2": 1.25}
    assert work.ratios(suite, suite, "--filter=own", "--env-b=COST=125", status=1) == expected


def test_what_the_program_prints_is_no_benchmark(work, suite):
    report = work.measure("ab", suite, suite, "--shard=1/99")
    assert [change["name"] for change in report["comparisons"]] == ["own/plain/8/manual_time"]
    assert report["added"] == report["removed"] == []
    assert report["comparisons"][0]["output"] == "unchecked"


def test_run_gives_times_rates_and_axes(work, suite):
    time, cpu_time = work.measure("run", suite, "--filter=own/plain/8")["results"]
    assert (time["median"], time["items_per_second"]) == (pytest.approx(1e5), pytest.approx(1e4))
    assert (time["clock"], time["axes"], cpu_time["metric"]) == ("caller", {"arg1": "8"}, "cpu_time")


def test_counters_are_compared_whatever_the_number_of_iterations(work, suite):
    report = work.measure("ab", suite, suite, "--filter=counts", "--env-b=COST=50", "--env-b=PACKED=400",
                          "--env-b=ALLOCS=3", status=1)
    assert {change["metric"]: (round(change["ratio"], 4), change["role"], change["verdict"])
            for change in report["comparisons"]} == {
        "time": (0.5, "judged", "faster"), "allocs": (1.5, "judged", "slower"), "flops": (2, "echo", "faster"),
        "packed": (0.8, "neutral", "inconclusive")}
    assert ["square" in warning for warning in report["warnings"]] == [True]
    results = work.measure("run", suite, "--filter=counts")["results"]
    figures = {result["metric"]: result["median"] for result in results}
    assert (figures["allocs"], figures["packed"]) == (2, 500)


def test_repetitions_grow_until_they_show_the_steady_state(work, suite):
    assert work.measure("run", suite, "--filter=warms")["results"][0]["median"] == pytest.approx(20e3, rel=0.15)


def test_cpu_time_decides_only_for_what_just_computes(work, suite):
    def clocks():
        changes = by_name(work.measure("ab", suite, suite, "--filter=clock", status=(0, 1))["comparisons"])
        return {name.removeprefix("clock/"): change["clock"] for name, change in changes.items()}

    # On a busy machine any launch may wait for the disk, and wall time is then the right choice.
    for _ in range(4):
        found = clocks()
        computing = found.pop("computes")
        assert found == dict.fromkeys(["computes/real_time", "computes/threads:2", "sleeps", "delegates"], "wall")
        if computing == "cpu":
            break
    assert computing == "cpu"


@pytest.mark.parametrize("fault, reason, start_ms", [
    (1, "no data", 0), (3, "timed out", 0), (4, "without its results", 0), (1, "no data", 20), (2, "last words", 20)])
def test_a_broken_benchmark_is_named_and_the_rest_still_run(work, suite, fault, reason, start_ms):
    report = work.measure("ab", suite, suite, "--filter=breaks", "--filter=own/fixed", f"--env-b=FAULT={fault}",
                          f"--env=START_MS={start_ms}", f"--timeout={1.5 if fault == 3 else 30}", status=2)
    (failure,) = report["failures"]
    assert failure["name"] == "breaks/manual_time" and failure["reason"].startswith("B, ")
    assert reason in failure["reason"] and len(report["comparisons"]) == 1


def test_a_linked_in_library_is_known_by_its_help_text(work, suite):
    work.write("static.c", f"""#include <unistd.h>
        const char *help = "benchmark [--benchmark_list_tests={{true|false}}]";
        int main(int count, char **arguments) {{ return execv("{suite}", arguments); }}""")
    work.run(work.env.get("CC", "cc"), "-s", "static.c", "-o", "static")
    assert work.ratios("./static", suite, "--filter=own/plain/8") == {"own/plain/8/manual_time": 1}


def test_a_main_that_drops_its_arguments_is_explained(work, suite):
    assert "argc and argv" in work.complaint("run", suite, "--env=DEAF=1")


def test_a_slow_start_is_shared(work, suite):
    results = by_name(work.measure("run", suite, "--filter=many", "--env=MANY=20", "--env=START_MS=100")["results"])
    assert len(results) == 20 and all(result["median"] == pytest.approx(1e5) for result in results.values())
    assert len((work.path / "launches").read_text()) < 20 * 3


def test_a_source_file_simply_builds(work):
    source = work.write("one.cpp", SMALL % ("one", "one") + "int cost() { return COST; }\n")
    assert work.ratios(source, source, "--cflags-a=-DCOST=10", "--cflags-b=-DCOST=5") == {"one/manual_time": 0.5}


FOUND = """option(DEMO_BUILD_BENCHMARKS "Build the benchmarks (slow)" OFF)
option(DEMO_BUILD_TESTS "Tests" OFF)
if(DEMO_BUILD_TESTS)
  message(FATAL_ERROR "not wanted")
endif()
if(DEMO_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_subdirectory(speed)
endif()
"""
VENDORED = """option(DEMO_TIMING "Timing" OFF)
if(DEMO_TIMING AND NOT WIN32) # a comment (with a bracket
  add_subdirectory(libs/benchmark)
  add_subdirectory(speed)
endif()
"""
LIBRARY = """project(benchmark CXX)
option(BENCHMARK_ENABLE_TESTING "" ON)
if(BENCHMARK_ENABLE_TESTING)
  message(FATAL_ERROR "needs GoogleTest")
endif()
find_package(benchmark REQUIRED)
add_library(benchmark INTERFACE)
target_link_libraries(benchmark INTERFACE benchmark::benchmark_main)
"""


@pytest.mark.parametrize("top, library", [(FOUND, "benchmark::benchmark_main"), (VENDORED, "benchmark")])
def test_init_finds_every_benchmark_of_a_cmake_project(work, top, library):
    work.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.14)\nproject(demo CXX)\n"
               "add_library(cost cost.cpp)\nadd_executable(unwanted broken.cpp)\n" + top)
    work.write("speed/CMakeLists.txt", "foreach(name first second)\n"
               "  add_executable(${name} EXCLUDE_FROM_ALL one.cpp)\n"
               f"  target_link_libraries(${{name}} PRIVATE cost {library})\nendforeach()\n")
    work.write("speed/one.cpp", SMALL % ("one", "one"))
    work.write("broken.cpp", "#error not a benchmark\n")
    work.write("libs/benchmark/CMakeLists.txt", LIBRARY)
    work.write("libs/benchmark/include/benchmark/benchmark.h", "")
    work.write("cost.cpp", "int cost() { return 10; }\n")
    work.commit()
    work.write("cost.cpp", "int cost() { return 20; }\n")
    assert "Google Benchmark" in work.lanelab("init").stdout
    assert work.ratios("HEAD", ".", status=1) == {"first:one/manual_time": 2, "second:one/manual_time": 2}


LINKS = "add_executable(speed speed.cpp)\ntarget_link_libraries(speed benchmark::benchmark)\n"


@pytest.mark.parametrize("top, inner, options", [
    ('option(NO_BENCHMARKS "" ON)\nif(NOT NO_BENCHMARKS)\nadd_subdirectory(speed)\nendif()', LINKS,
     {"NO_BENCHMARKS=OFF"}),
    ('option(DEV "")\nif(NOT DEV)\nreturn()\nendif()\ninclude(cmake/dev.cmake)', LINKS, {"DEV=ON"}),
    ('option(DEV "")\ncmake_dependent_option(X_BENCH "Why not" OFF "DEV;UNIX" OFF)', LINKS, {"DEV=ON", "X_BENCH=ON"}),
    ('option(GPU "")\noption(USE_SYSTEM_BENCHMARK "")\nadd_subdirectory(speed)',
     f"{LINKS}if(GPU)\n{LINKS}endif()", set()),
    ('option(TESTS "")\nif(TESTS OR WITH_BENCH)\nadd_subdirectory(speed)\nendif()', LINKS, {"WITH_BENCH=ON"}),
    ('option(PERF "")\nif(PERF)\nadd_subdirectory(speed)\nendif()',
     f"macro(Timed)\n{LINKS}endmacro()\ntimed()", {"PERF=ON"}),
    ('option(PERF "")\nif(PERF)\nadd_subdirectory(speed)\nendif()',
     "pkg_check_modules(LAB IMPORTED_TARGET lanelab-bench)\ntarget_link_libraries(speed PkgConfig::LAB)", {"PERF=ON"})])
def test_init_turns_on_just_the_options_that_benchmarks_need(work, top, inner, options):
    work.write("CMakeLists.txt", top)
    work.write("cmake/dev.cmake", "add_subdirectory(${PROJECT_SOURCE_DIR}/speed)")
    work.write("speed/CMakeLists.txt", inner)
    work.lanelab("init")
    text = (work.path / "lanelab.ini").read_text()
    assert set(re.findall(r" -D(?!CMAKE_|BUILD_SHARED|BENCHMARK_)(\S+)", text)) == options and "\nprogram = ." in text
