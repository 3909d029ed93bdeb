"""Settings, `init` and `doctor`."""

import json

import pytest

from workspace import bench

CMAKE = "cmake_minimum_required(VERSION 3.22)\nproject(user C)\n"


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


def test_init_finds_a_cmake_projects_own_benchmark(work):
    work.write("CMakeLists.txt", CMAKE + "find_package(lane REQUIRED)\ninclude_directories(include)\n"
               "add_executable(speed speed.c src/cost.c)\ntarget_link_libraries(speed PRIVATE lane::bench)\n")
    write_benchmark(work, "speed.c")
    two_commits(work)
    work.lanelab("init")
    assert work.ratios("HEAD~1", "HEAD") == {"one": 0.5}
    assert not (work.path / "bench").exists()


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
