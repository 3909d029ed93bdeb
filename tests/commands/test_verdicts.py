"""What `ab` and `run` conclude, and how they say it."""

import csv
import json
import os
import pty

import pytest

from workspace import SOURCE, bench, by_name


def test_the_examples_agree(work):
    report = work.measure("ab", SOURCE / "examples/plain.c", SOURCE / "examples/vector.c", status=(0, 1))
    assert "sum_trailing_zeros" in by_name(report["comparisons"])
    assert {comparison["output"] for comparison in report["comparisons"]} == {"same"}


def test_each_benchmark_gets_its_verdict(work):
    a = work.compile("a", bench("up"), bench("down"), bench("level", ns=279.5), bench("old"))
    b = work.compile("b", bench("up", ns=102), bench("down", ns=50), bench("level", ns=278), bench("fresh"))
    report = work.measure("ab", a, b, status=1)
    found = by_name(report["comparisons"])
    assert [found[name]["verdict"] for name in ("up", "down", "level")] == ["slower", "faster", "same"]
    assert found["up"]["ratio_low"] <= found["up"]["ratio"] == pytest.approx(1.02)
    assert (report["added"], report["removed"], report["failed"]) == (["fresh"], ["old"], [])
    assert work.ratios(a, b, "--threshold=3%", "--filter=up", "--filter=d*") == {"up": 1.02, "down": 0.5}
    work.write("lanelab.ini", "threshold = 3")
    work.measure("ab", a, b)


def test_noise_between_restarts_is_inconclusive(work):
    # Each start takes the next of two times, so B is 20% slower and 20% faster in turn.
    step = 'FILE *f = fopen("starts", "a"); fputc(0, f); long starts = ftell(f); fclose(f)'
    a, b = work.compile("a", bench("one")), work.compile("b", bench("one", ns="starts % 2 ? 120 : 83", before=step))
    assert work.measure("ab", a, b)["comparisons"][0]["verdict"] == "inconclusive"
    work.measure("ab", a, b, "--strict", status=1)


def test_different_output_comes_first_and_fails_even_when_faster(work):
    a = work.source("a.c", bench("right"), bench("wrong", output=7))
    b = work.source("b.c", bench("right", ns=10), bench("wrong", ns=50, output=9))
    text = work.lanelab("ab", a, b, "--time=0.05", status=1).stdout
    assert text.startswith("1 with DIFFERENT OUTPUT, 2 faster\n")
    assert text.index("byte 0 is 7 on A and 9 on B") < text.index("right")


def test_output_is_taken_after_exactly_one_turn(work):
    a = work.compile("a", bench("count", output=0, turn="result++"))
    b = work.compile("b", bench("count", output=1))
    assert work.measure("ab", a, b)["comparisons"][0]["output"] == "same"


def test_sleep_and_threads_are_judged_on_wall_time(work):
    idle = "static void *idle(void *unused) { pause(); return unused; }\n"
    thread = "pthread_t t; pthread_create(&t, NULL, idle, NULL); pthread_detach(t)"
    a = work.compile("a", idle, bench("sleeps", ns=0), bench("threads", ns=0, before=thread), bench("computes", ns=0))
    b = work.compile("b", bench("sleeps", ns=0, turn="usleep(1000)"), bench("threads", ns=0), bench("computes", ns=0))
    found = by_name(work.measure("ab", a, b, status=1)["comparisons"])
    assert [found[name]["clock"] for name in ("sleeps", "threads", "computes")] == ["wall", "wall", "cpu"]
    assert found["sleeps"]["after"] > 9e5


def test_threads_that_do_not_overlap_are_pointed_out(work):
    spin = "static void *spin(void *x) { for (int i = 0; i < 3000000; i++) lane_keep(x); return x; }\n"
    handed_over = "pthread_t t; pthread_create(&t, NULL, spin, NULL); pthread_join(t, NULL)"
    program = work.compile("a", spin, bench("relay", ns=0, turn=handed_over), bench("alone", ns=0, turn="spin(NULL)"))
    warnings = work.measure("run", program)["warnings"]
    assert [warning.split(";")[0] for warning in warnings] == ["relay: its threads ran one after another"]


def test_identical_binaries_are_pointed_out(work):
    source = work.source("a.c", bench("one", ns="100 + EXTRA"))
    options = ["ab", source, source, "--time=0.05", "--cflags=-DEXTRA=0"]
    assert "binaries are identical" in work.lanelab(*options).stderr
    assert "identical" not in work.lanelab(*options, "--cflags-a=-UEXTRA -DEXTRA=1000").stderr


def test_shards_cover_the_suite_once(work):
    program = work.compile("a", bench("grid", axes=', LANE_INTS("n", 1)'))
    shares = [list(work.ratios(program, program, "--axis=n=1,2,3", f"--shard={index}/2")) for index in (1, 2)]
    assert shares == [["grid/n=1", "grid/n=3"], ["grid/n=2"]]


def test_run_prints_one_format_and_saves_another(work):
    program = work.compile("a", bench("one", ns=250), bench("skips", before='lane_bench_skip(b, "later")'))
    printed = work.lanelab("run", program, "--format=csv", "--output=results").stdout
    rows = [(row["name"], row["metric"], row["status"]) for row in csv.DictReader(printed.splitlines())]
    assert rows == [("one", "time", ""), ("one", "cpu_time", ""), ("skips", "", "skipped")]
    result = json.loads((work.path / "results").read_text())["results"][0]
    assert (result["unit"], result["mean"], result["median"], set(result["samples"])) == ("ns", 250, 250, {250})
    work.lanelab("run", program, "--cold", "--time=0.05", "--output=results.md")
    assert "| `one` | 250 ns |" in (work.path / "results.md").read_text()


def test_a_terminal_gets_a_bar_and_colour(work):
    a, b = work.compile("a", bench("one", turn="usleep(5000)")), work.compile("b", bench("one", ns=50))
    work.env.update(TERM="xterm", NO_COLOR="")
    ours, theirs = pty.openpty()
    with work.start(work.program, "ab", a, b, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):
            while True:
                shown += os.read(ours, 4096)
    assert "░" in shown.decode() and "\x1b[32m1 faster" in shown.decode()
    piped = work.lanelab("ab", a, b)
    assert "\x1b" not in piped.stdout + piped.stderr
