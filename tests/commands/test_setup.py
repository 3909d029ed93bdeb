"""Settings, `init` and `doctor`."""

import json
import re

import pytest

from workspace import bench

CMAKE = """cmake_minimum_required(VERSION 3.22)
project(user C)
cmake_policy(GET CMP0116 policy)
if(NOT policy STREQUAL NEW)
  message(FATAL_ERROR "the project's policies were changed")
endif()
"""


@pytest.mark.parametrize("text", [
    "threshold = 7", "\ufeff[Lanelab]\r\n\r\nThreshold=7 %\r\n", "; note\r# note\r  threshold\t= 7%  \r",
    'program =\nthreshold = "7%" # for now'])
def test_settings_are_read_as_people_save_them(work, text):
    work.write("lanelab.ini", text)
    program = work.compile("a", bench("one"))
    assert work.measure("ab", program, program)["threshold"] == 0.07


@pytest.mark.parametrize("text, message", [
    ("\nbiuld = make", 'lanelab.ini:2: "biuld" is not a setting'), ("build make", "lanelab.ini:1: "),
    ("build = a\nbuild = b", 'lanelab.ini:2: "build" is set twice'), ("threshold = low", '"low"'),
    ("build = make".encode("utf-16"), "UTF-8")])
def test_bad_settings_are_placed(work, text, message):
    work.write("lanelab.ini", text)
    assert message in work.complaint("run", ".")


def test_a_comment_does_not_cut_a_command_short(work):
    work.source("a.c", bench("one", ns="sizeof TEXT"))
    work.write("lanelab.ini", "bench = a.c\nbench_flags = '-DTEXT=\"a #b\"' # it's five bytes\n")
    assert work.measure("run", ".")["results"][0]["median"] == 5


def two_commits(work):
    work.write("include/user/cost.h", "int cost(void);\n")
    work.write("src/main.c", "int main(void) { return 0; }\n")
    work.write("tests/check.c", "#error not part of the product\n")
    for ns in (100, 50):
        work.write("src/cost.c", f"int cost(void) {{ return {ns}; }}\n")
        work.commit()


def write_benchmark(work, name):
    work.source(name, "#include <user/cost.h>\n", bench("one", ns="cost()"))


@pytest.mark.parametrize("cmake", [None, "add_library(cost src/cost.c)\n"])
def test_init_gives_a_project_a_working_first_benchmark(work, cmake):
    if cmake:
        work.write("CMakeLists.txt", CMAKE + cmake)
    two_commits(work)
    work.lanelab("init")
    assert ("\nbuild = cmake" in (work.path / "lanelab.ini").read_text()) == bool(cmake)
    assert work.measure("run", ".")["results"][0]["name"] == "sum/n=1000"
    write_benchmark(work, "bench/lanelab.c")
    assert work.ratios("HEAD~1", "HEAD", folder="src") == {"one": 0.5}


@pytest.mark.parametrize("kind, generator", [("", "Unix Makefiles"), ("SHARED", "Ninja")])
def test_a_benchmark_gets_what_cmake_gives_a_user_of_the_library(work, kind, generator):
    """A generated header, a macro, a library that only a subfolder has found, and the standard. Tests are not built."""
    work.env.update(CMAKE_GENERATOR=generator)
    work.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\nproject(user CXX)\nset(CMAKE_CXX_STANDARD 20)\n"
               "add_subdirectory(src)\nadd_executable(check tests/check.cc)\n")
    work.write("tests/check.cc", "#error not part of the product\n")
    work.write("src/CMakeLists.txt", f"""find_package(ZLIB REQUIRED)
        add_library(cost {kind} cost.cc)
        file(WRITE "${{CMAKE_BINARY_DIR}}/made here/cost.h" "int cost();\\nconsteval int two() {{ return 2; }}")
        target_include_directories(cost INTERFACE "${{CMAKE_BINARY_DIR}}/made here")
        target_compile_definitions(cost PUBLIC [[TEXT="a 'b"]])
        target_link_libraries(cost PRIVATE ZLIB::ZLIB)""")
    work.write("src/cost.cc", '#include <zlib.h>\nint cost() { return adler32(1, (const Bytef *)"c", 1) & 255; }\n')
    work.commit()
    work.lanelab("init")
    assert (work.path / "bench/lanelab.cpp").exists()
    work.source("bench/lanelab.cpp", "#include <cost.h>\n", bench("one", ns="cost() * two() + sizeof TEXT"))
    assert work.measure("run", "HEAD", "--cc", work.env.get("CC", "cc"))["results"][0]["median"] == 205


def test_init_lets_highway_compile_for_recent_cpus(work):
    work.write("simd.h", "#include <hwy/highway.h>\n")
    work.lanelab("init")
    assert re.search(r"(?m)^cflags = -O3 -march=native .* -DHWY_WANT_AVX3_DL$", (work.path / "lanelab.ini").read_text())


@pytest.mark.parametrize("code, build, setting", [
    ("#include <absent.h>", "true", "bench_flags"),
    ("void absent(void); void (*use)(void) = absent;", "true", "bench_flags"),
    ("#ifdef __OPTIMIZE__\n#error\n#endif", "cc $CFLAGS -c a.c", "cflags")])
def test_a_failed_build_names_the_setting_that_may_mend_it(work, code, build, setting):
    work.write("a.c", code + "\n")
    assert f"setting `{setting}`" in work.complaint("run", ".", "--bench=a.c", f"--build={build}").splitlines()[-1]


def test_init_finds_a_cmake_projects_own_benchmark(work):
    work.write("CMakeLists.txt", CMAKE + "find_package(lane REQUIRED)\ninclude_directories(include)\n"
               "add_executable(speed speed.c src/cost.c)\ntarget_link_libraries(speed PRIVATE lane::bench)\n")
    write_benchmark(work, "speed.c")
    two_commits(work)
    work.lanelab("init")
    assert work.ratios("HEAD~1", "HEAD") == {"one": 0.5}
    assert not (work.path / "bench").exists()


@pytest.mark.parametrize("top, code", [("c code", "c code"), ("build/cmake", ".")])
def test_init_finds_cmake_in_a_subfolder_and_leaves_vendored_benchmarks_out(work, top, code):
    up = "/".join(".." for _ in top.split("/"))
    work.write(f"{top}/CMakeLists.txt", CMAKE + "find_package(lane REQUIRED)\n"
               f"add_subdirectory({up}/3rdparty/cost cost)\n"
               f'add_executable(speed "{up}/{code}/speed.c")\ntarget_link_libraries(speed PRIVATE cost lane::bench)\n')
    work.source(f"{code}/speed.c", "int cost(void);\n", bench("one", ns="cost()"))
    work.write("3rdparty/cost/CMakeLists.txt", "project(cost C)\nadd_library(cost cost.c)\n"
               "add_executable(theirs theirs.c)\ntarget_link_libraries(theirs PRIVATE lane::bench)\n")
    work.write("3rdparty/cost/cost.c", "int cost(void) { return 7; }\n")
    work.source("3rdparty/cost/theirs.c", bench("theirs"))
    work.write("build/notes.txt" if code == "." else "build", "")
    work.lanelab("init")
    assert work.ratios(".", ".") == {"one": 1}


def test_init_finds_where_headers_are_named_from_and_takes_no_library_for_the_project(work):
    work.write("lib/user/cost.h", "int cost(void);\n")
    work.write("lib/user/cost.c", '#include "user/cost.h"\nint cost(void) { return 7; }\n')
    work.write("libs/other/CMakeLists.txt", "project(other C)\nadd_library(other other.c)\n")
    work.write("libs/other/other.c", "int other;\n")
    write_benchmark(work, "speed.c")
    work.lanelab("init")
    assert work.measure("run", ".")["results"][0]["median"] == 7


@pytest.mark.parametrize("name", ["lanelab.ini", "bench/lanelab.c"])
def test_init_replaces_nothing(work, name):
    work.write(name, "mine")
    before = work.state()
    assert "already exists" in work.complaint("init")
    assert work.state() == before


def test_doctor_measures_or_says_why_not(work):
    checks = {check["name"]: check for check in json.loads(work.lanelab("doctor", "--format=json").stdout)["checks"]}
    assert "B/s" in checks["copy/KiB=8"]["detail"] and "%" in checks["noise in arithmetic"]["detail"]
    work.env["CC"] = "no-such-compiler"
    work.write("lanelab.ini", "command = true\n")
    report = work.lanelab("doctor", status=2).stdout
    assert "lanelab.ini" in report
    assert report.startswith("Not ready") and "no-such-compiler" in report
