"""Bad input, broken benchmarks and interruptions. The fixture checks that nothing is left behind."""

import signal

import pytest

from workspace import bench, by_name, wait_for

ANNOUNCE_AND_HANG = 'fclose(fopen(getenv("STARTED"), "w")); for (;;) pause()'


def test_a_side_that_does_not_build_shows_the_compilers_message(work):
    message = work.complaint("ab", work.source("a.c", bench("one")), work.source("b.c", bench("one", ns="misspelt")))
    assert "b.c does not build" in message and "misspelt" in message and "error" in message


def test_broken_benchmarks_are_named_and_the_rest_still_run(work):
    faults = {
        "crashes": ('fputs("last words", stderr); raise(SIGKILL)', "last words"),
        "hangs": ("for (;;) pause()", "timed out"),
        "floods": ('for (;;) { puts("more"); fputs("more", stderr); }', "timed out"),
        "exits": ("exit(0)", "exited before"),
        "fails": ('lane_bench_fail(b, "no data")', "no data"),
    }
    a = work.compile("a", *map(bench, faults), bench("sound"))
    b = work.compile("b", *(bench(name, turn=code) for name, (code, _) in faults.items()), bench("sound"))
    report = work.measure("ab", a, b, "--timeout=3", status=2)
    assert report["failed"] == list(faults)
    assert list(by_name(report["comparisons"])) == ["sound"]
    for failure in report["failures"]:
        assert failure["reason"].startswith("B, ./b: ") and faults[failure["name"]][1] in failure["reason"]


def test_a_benchmarks_own_children_do_not_outlive_us(work):
    daemon = "if (!fork()) { setsid(); close(3); for (;;) pause(); }"
    work.measure("run", work.compile("a", bench("forks", before=daemon)))
    assert work.survivors() == []


def test_comparing_nothing_does_not_pass(work):
    a, b = work.compile("a", bench("old")), work.compile("b", bench("fresh", before='lane_bench_skip(b, "not here")'))
    assert "Nothing compared" in work.lanelab("ab", a, b, status=2).stdout
    assert "not here" in work.lanelab("ab", b, b, status=2).stdout
    assert "no benchmark matches" in work.complaint("ab", a, a, "--filter=old", "--filter=other")


def test_a_sides_own_clock_is_not_held_against_ours(work):
    report = work.measure("ab", work.compile("a", bench("one", ns=0)), work.compile("b", bench("one")), status=2)
    assert report["failures"][0]["reason"].startswith("only B calls lane_bench_time")


def test_a_program_on_no_harness_is_explained(work):
    assert "<lanelab/bench.h>" in work.complaint("run", "/bin/true")
    complaint = work.complaint("run", work.compile("a", bench("one")), "--axis=m=1")
    assert 'no benchmark has an axis named "m"' in complaint and "bench.h" not in complaint
    assert "neither" in work.complaint("run", work.write("notes.txt", ""))


@pytest.mark.parametrize("arguments, message", [
    ("abb", '"abb" is not a command'), ("ab a.c", "usage: lanelab ab"), ("run a.c --fast", "--fast"),
    ("run a.c --format=xml", '"xml" is not one of'), ("run a.c --time=0", "--time"), ("run a.c --shard=0/2", "I/N"),
    ("ab a.c a.c --threshold=1,5", '"1,5"'), ("run a.c --env=K", "KEY=VALUE"), ("run a.c --bench=b.c", "b.c"),
    ("run a.c --timeout=1e300", "at most"),
    ("run a.c --output=missing/r.json", "missing/r.json"), ("run -- -a.c", "-a.c: no such file")])
def test_a_mistake_is_named_before_anything_is_built(work, arguments, message):
    work.source("a.c", bench("one"))
    complaint = work.complaint(*arguments.split())
    assert message in complaint and "compiling" not in complaint


def test_results_survive_a_full_disk(work):
    done = work.lanelab("run", work.compile("a", bench("one")), "--output=/dev/full", status=2)
    assert "100 ns" in done.stdout and "No space left" in done.stderr


def interrupt(work, number, *arguments):
    started = work.top / "started"
    before = work.state()
    with work.start(work.program, *arguments, f"--env=STARTED={started}") as process:
        wait_for(started.exists)
        process.send_signal(number)
        assert process.wait() == -number
    assert work.state() == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_nothing(work, number):
    work.commit()
    interrupt(work, number, "run", "HEAD", "--program=bench", '--build=touch litter "$STARTED"; sleep 600 & wait')


def test_an_interrupted_benchmark_leaves_nothing(work):
    interrupt(work, signal.SIGINT, "run", work.source("a.c", bench("one", turn=ANNOUNCE_AND_HANG)))


@pytest.mark.parametrize("build", ['(touch "$STARTED"; sleep 600); true', "true"])
def test_a_killed_run_takes_its_children_along_and_the_next_sweeps_up(work, build):
    source = work.source("a.c", bench("one", turn=ANNOUNCE_AND_HANG))
    interrupt(work, signal.SIGKILL, "run", ".", "--bench", source, "--build", build)
    wait_for(lambda: not work.survivors())
    assert work.leftovers()
    work.measure("run", work.source("b.c", bench("one")))
