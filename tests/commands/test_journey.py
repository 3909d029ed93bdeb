"""A new user takes a CMake project that times zlib from `init` to `site`, with no settings of their own."""

import json

from pulls import git
from workspace import bench, by_name

TOP = """cmake_minimum_required(VERSION 3.19)
project(packer C)
option(PACKER_SPEED "Build the benchmarks" OFF)
add_subdirectory(src)
add_executable(check tests/check.c)
if(PACKER_SPEED)
  add_subdirectory(speed)
endif()
"""
SPEED = """find_package(lane REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET lanelab-bench)
function(add_speed name)
  add_executable(time_${name} ${name}.c)
  target_link_libraries(time_${name} PRIVATE packer lane::bench)
endfunction()
add_speed(codec)
add_executable(time_sums sums.c)
target_link_libraries(time_sums PRIVATE packer PkgConfig::HARNESS)
"""
PACK = """#include <zlib.h>
int cost(void) { return %s; }
int pack(void) {
    static unsigned char text[30000], packed[40000];
    for (unsigned i = 0, x = 1; !text[sizeof text - 1]; i++) text[i] = 'a' + (x = x * 69069 + 1) / 65536 %% 4;
    uLongf size = sizeof packed;
    return compress2(packed, &size, text, sizeof text, %d) == Z_OK ? size : 0;
}
"""
CALLS = "int cost(void), pack(void);\n"


def test_from_init_to_the_dashboard(work):
    work.write("CMakeLists.txt", TOP)
    work.write("src/CMakeLists.txt", "add_library(packer SHARED pack.c)\ntarget_link_libraries(packer PRIVATE z)\n")
    work.write("tests/check.c", "#include <lanelab/bench.h>\n#error not a benchmark\n")
    work.write("speed/CMakeLists.txt", SPEED)
    work.source("speed/codec.c", CALLS, bench("pack", turn="result = pack()"))
    work.source("speed/sums.c", CALLS, bench("sum", ns="cost()"))
    commits = []
    for cost, level in (100, 1), (100, 1), ("oops", 1), (100, 1), (100, 1), (150, 1), (150, 1), (150, 6), (150, 6):
        work.write("src/pack.c", PACK % (cost, level))
        work.commit()
        commits.append(git(work, "rev-parse", "HEAD"))
    first, broken, slowed, changed = commits[0], commits[2], commits[5], commits[7]

    assert "-DPACKER_SPEED=ON" in work.lanelab("init").stdout
    changes = by_name(work.measure("ab", first, "HEAD", status=1)["comparisons"])
    assert {name: (change["verdict"], change["output"]) for name, change in changes.items()} == {
        "pack": ("same", "different"), "sum": ("slower", "same")}

    (profile,) = work.measure("profile", slowed, changed, "--filter=pack", "--profile-time=0.4")["profiles"]
    listed = {function["name"]: function for function in profile["assembly"]["functions"]}
    assert listed["pack"]["likeness"] == "different" and not listed["pack"]["in_shared_library"]
    assert any(function["in_shared_library"] for function in listed.values())

    assert work.measure("bisect", first, "HEAD", "--only=time", status=1)["commit"] == slowed
    log = work.lanelab("record", f"{first}..", "--paired", "--time=0.05").stderr
    assert f"stepping over {broken[:7]}" in log and "\nsrc/pack.c:2:" in log and "identical" not in log
    (finding,) = json.loads(work.lanelab("detect", "--format=json", status=1).stdout)["findings"]
    assert finding["name"] == "sum" and slowed in json.dumps(finding)
    assert "1 open regression" in work.lanelab("site", "public").stdout


def two_programs(work, b_cost=100):
    for side, cost in ("a", 100), ("b", b_cost):
        work.compile(f"{side}/first", bench("both", ns=cost),
                     bench("sized", ns='lane_bench_int(b, "n")', axes=', LANE_INTS("n", 5)'))
        work.compile(f"{side}/second", bench("both", ns=2 * cost), bench("alone", ns=cost))


def test_a_folder_stands_for_its_programs_on_the_harness(work):
    two_programs(work, 50)
    assert work.ratios("a", "b", "--program=.") == {"first:both": 0.5, "second:both": 0.5, "alone": 0.5, "sized/n=5": 1}

    def times(*options, program="."):
        results = by_name(work.measure("run", "a", f"--program={program}", *options)["results"])
        return {name: result["median"] for name, result in results.items()}
    assert times("--filter=second:both") == times("--filter=sec*") == {"second:both": 200}
    assert times("--filter=sized", "--filter=alone", "--axis=n=7") == {"sized/n=7": 7, "alone": 100}
    assert "no benchmark has an axis" in work.complaint("run", "a", "--program=.", "--axis=m=7")
    assert times(program=". --filter alone") == {"alone": 100}
    assert times("--filter=sized", program=". --filter alone") == {"sized/n=5": 5}
