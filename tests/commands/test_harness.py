"""A benchmark program run by itself."""

import json

import pytest

from workspace import BUILD, HEADERS, bench, by_name

AXES = ', LANE_INTS("n", 1, 2), LANE_POWERS("size", 4), LANE_FLOATS("share", 0.5), LANE_STRINGS("kind", "x", "yy")'
FROM_AXES = ('lane_bench_int(b, "n") * 1000 + lane_bench_int(b, "size") + lane_bench_float(b, "share")'
             ' + lane_bench_string(b, "kind")[0]')


def results(work, program, *options, status=0):
    return json.loads(work.run(program, "--format=json", "--time=0.02", *options, status=status).stdout)


def test_axes_make_a_grid_that_options_narrow_and_replace(work):
    program = work.compile("grid", bench("grid", ns=FROM_AXES, axes=AXES), bench("other"))
    names = work.run(program, "--list").stdout.split()
    assert len(names) == 5 and names[-1] == "other"
    found = results(work, program, "--axis", "n=7,8", "--axis", "kind=z", "--filter", "grid/n=8*")["results"]
    assert [result["median"] for result in by_name(found).values()] == [8000 + 16 + 0.5 + ord("z")]


@pytest.mark.parametrize("option, message", [
    ("--axis=m=1", '"m"'), ("--axis=n=one", "one"), ("--axis=n", "--axis"), ("--filter=none", "no benchmark matches"),
    ("--time=soon", "soon"), ("--format=xml", "xml"), ("--output=missing/r.json", "missing/r.json")])
def test_a_bad_option_is_named(work, option, message):
    assert message in work.run(work.compile("grid", bench("grid", axes=AXES)), option, status=2).stderr


def test_json_names_the_machine_and_the_build(work):
    work.commit()
    context = results(work, work.compile("one", bench("one")))["context"]
    assert context["commit"] == work.git("rev-parse", "HEAD")
    assert context["cpu"] and context["compiler"] and "-O" in context["flags"]


def test_work_becomes_rates(work):
    program = work.compile("rates", bench("own", ns=500, before="lane_bench_items(b, 10); lane_bench_bytes(b, 40)"),
                           bench("host", ns=0, before="lane_bench_bytes(b, 4096)"))
    found = by_name(results(work, program)["results"])
    assert (found["own"]["items_per_second"], found["own"]["bytes_per_second"]) == (2e7, 8e7)
    assert found["own"]["copy_share"] is None and found["host"]["copy_share"] > 0


def test_a_pause_is_left_out_of_the_time(work):
    paused = bench("paused", ns=0, turn="lane_bench_pause(b); usleep(50000); lane_bench_resume(b)")
    program = work.compile("pause", paused, bench("asleep", ns=0, turn="usleep(50000)"))
    found = by_name(results(work, program)["results"])
    assert found["paused"]["median"] < 5e7 <= found["asleep"]["median"]


def test_skips_and_misuse_are_reported_and_the_rest_run(work):
    program = work.compile(
        "mixed", bench("skips", before='lane_bench_skip(b, "no GPU")'), bench("leaves", turn="break"),
        bench("wrong_axis", before='lane_bench_int(b, "n")'), bench("talks", before='puts("}{")'))
    report = results(work, program, status=2)
    assert report["skipped"] == [{"name": "skips", "reason": "no GPU"}]
    assert report["failed"] == ["leaves", "wrong_axis"]
    assert list(by_name(report["results"])) == ["talks"]


@pytest.mark.parametrize("compiler, standard", [("cc", "c11"), ("c++", "c++17")])
def test_the_header_is_clean_c_and_cxx(work, compiler, standard):
    body = bench("grid", ns=FROM_AXES, axes=AXES, turn="lane_hide(result); lane_keep(result); lane_keep(1.5)")
    work.write("grid.c", HEADERS + body)
    work.run(compiler, f"-std={standard}", "-O2", "-Wall", "-Wextra", "-Werror", f"-I{BUILD}/include", "-c", "grid.c")
