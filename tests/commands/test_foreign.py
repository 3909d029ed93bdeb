"""Commands timed whole, and commands that print results."""

import json
import signal

import pytest

from workspace import bench, by_name, wait_for


def printing(work, name, *rows, after=""):
    """A script that prints Google Benchmark's JSON, with these members in each row."""
    rows = [{"run_type": "iteration", "iterations": 1, "time_unit": "ns", **row} for row in rows]
    return work.script(name, f"echo starting\ncat <<'END'\n{json.dumps({'benchmarks': rows})}\nEND\n{after}\n")


def timed(name, ns, **more):
    return {"name": name, "real_time": ns, "cpu_time": ns, **more}


def test_two_commands_need_no_option(work):
    (change,) = work.measure("ab", "sleep 0.001", "sleep 0.2", "--time=0.01", status=(0, 1))["comparisons"]
    assert change["after"] >= 0.2e9 and change["ratio"] > 1
    assert (change["name"], change["clock"], change["output"]) == ("command", "wall", "unchecked")


def test_a_command_runs_here_with_its_variables(work):
    results = work.measure("run", 'echo "$WORD" >> log', "--env=WORD=a b")["results"]
    assert [result["metric"] for result in results] == ["time", "cpu_time"]
    assert (work.path / "log").read_text() == "a b\n" * (1 + len(results[0]["samples"]))


def test_launches_alternate_in_random_order(work):
    work.measure("ab", "printf a >> log", "printf b >> log", "--time=1", "--threshold=0", status=(0, 1))
    log = (work.path / "log").read_text()
    pairs = [log[at:at + 2] for at in range(0, len(log), 2)]
    assert set(pairs) == {"ab", "ba"} or (len(pairs) < 20 and set(pairs) == {"ab"})


def test_a_command_runs_at_each_sides_root(work):
    for side in "ab":
        work.write(f"{side}/source", f"echo {side} >> $LOG")
    work.write("lanelab.ini", "build = cp source made\ncommand = sh made\n")
    report = work.measure("ab", "a", "b", f"--env=LOG={work.top}/log", status=(0, 1))
    assert report["comparisons"][0]["name"] == "sh made"
    assert set((work.top / "log").read_text().split()) == {"a", "b"}


@pytest.mark.parametrize("a, b, output", [
    ("echo 1", "echo  1", "same"), ("echo 1", "echo 2", "different"), ("echo 1", "true", "different"),
    ("true", "true", "unchecked"), ("date +%N", "date +%N", "unchecked")])
def test_stdout_is_checked_on_request(work, a, b, output):
    report = work.measure("ab", "--commands", a, b, "--check-stdout", status=1 if output == "different" else (0, 1))
    assert report["comparisons"][0]["output"] == output


@pytest.mark.parametrize("command, reason", [
    ("echo oops >&2; exit 3", "status 3\noops"), ("sleep 600", "timed out"), ("no-such-tool x", "not found"),
    ("yes $(printf %0999d 0) >&2", "timed out")])
def test_a_failing_command_is_no_fast_one(work, command, reason):
    report = work.measure("ab", "--commands", "true", command, "--timeout=1", status=2)
    assert report["comparisons"] == []
    assert report["failures"][0]["reason"].startswith("B, ") and reason in report["failures"][0]["reason"]


def test_printed_results_are_compared(work):
    printing(work, "a/bench", timed("one/8", 100), timed("two", 100), timed("old", 1))
    printing(work, "b/bench", timed("one/8", 150), timed("two", 100), timed("new", 1))
    work.script("../outside", "./bench")
    for program in ("bench", "./bench --fast", "sh bench", "cd . && X=1 ./bench | cat", str(work.top / "outside")):
        report = work.measure("ab", "a", "b", "--program", program, status=1)
        changes = by_name(report["comparisons"])
        assert {name: change["verdict"] for name, change in changes.items()} == {"one/8": "slower", "two": "same"}
        assert changes["one/8"]["ratio"] == pytest.approx(1.5) and changes["two"]["output"] == "unchecked"
        assert (report["added"], report["removed"]) == (["new"], ["old"])
    assert work.ratios("a/bench", "b/bench", "--filter=tw?") == {"two": 1}
    assert work.ratios("a/bench", "b/bench", "--shard=2/2") == {"two": 1}


def test_one_launch_serves_every_benchmark(work):
    program = printing(work, "bench", *(timed(f"case/{n}", n + 1) for n in range(200)), after="echo >> log")
    results = by_name(work.measure("run", program)["results"])
    assert results["case/7"]["median"] == 8
    assert len((work.path / "log").read_text()) == 1 + len(results["case/7"]["samples"])


def test_memory_and_throughput_point_their_own_ways(work):
    line = "echo 'BenchmarkOne-2 1000 100 ns/op {} MB/s {} B/op {} allocs/op'"
    a, b = work.script("a", line.format(50, 0, 0)), work.script("b", line.format(100, 64, 0))
    changes = work.measure("ab", a, b, status=1)["comparisons"]
    verdicts = {change["metric"]: change["verdict"] for change in changes}
    assert verdicts.pop("bytes_per_second", "faster") == "faster"
    assert verdicts == {"time": "same", "allocated": "slower", "allocations": "same"}


def test_a_printed_failure_spares_the_rest(work):
    a = printing(work, "a", timed("one", 5), timed("two", 5))
    b = printing(work, "b", timed("one", 5), timed("two", 0, error_occurred=True, error_message="no data"),
                 after="exit 1")
    report = work.measure("ab", a, b, status=2)
    assert list(by_name(report["comparisons"])) == ["one"]
    assert report["failures"] == [{"name": "two", "reason": "B, ./b: no data"}]


def test_only_a_skip_by_b_alone_is_trouble(work):
    skip = 'lane_bench_skip(b, "not here")'
    runs = work.compile("a", bench("one"), bench("two"))
    skips = work.compile("b", bench("one"), bench("two", before=skip))
    skipped = timed("two", 0, skipped=True, skip_message="not here")
    prints = printing(work, "c", timed("one", 5), timed("two", 5)), printing(work, "d", timed("one", 5), skipped)
    for a, b in [(runs, skips), prints]:
        (failure,) = work.measure("ab", a, b, status=2)["failures"]
        assert failure["name"] == "two" and failure["reason"].endswith("skips what A runs: not here")
        assert work.measure("ab", b, b)["skipped"][0]["name"] == "two"
        assert work.measure("ab", b, a)["skipped"][0]["name"] == "two"


def test_an_unknown_program_gets_no_flags_of_ours(work):
    program = work.script("tool", 'echo $# >> log; echo hello')
    complaint = work.complaint("run", program)
    assert "--command" in complaint and "hello" in complaint
    assert (work.path / "log").read_text() == "0\n"


def test_a_wrapper_is_seen_through(work):
    wrapper = work.script("wrapper", f'exec {work.compile("a", bench("one"))} "$@"')
    assert work.measure("ab", wrapper, "./a")["comparisons"][0]["output"] == "same"


def test_our_own_names_give_axes(work):
    program = work.compile("a", bench("one", axes=', LANE_INTS("n", 8)'))
    result = work.measure("run", program)["results"][0]
    assert (result["family"], result["axes"], result["deviation"]) == ("one", {"n": "8"}, 0)
    assert result["count"] == len(result["samples"])


@pytest.mark.parametrize("arguments, message", [
    ("--commands true true --cold", "--cold needs"), ("--commands true true --axis=n=1", "--axis needs"),
    ("--commands true true --cc=gcc", "--cc needs"), ("--commands true true --cflags-b=-O1", "--cflags cannot"),
    ("--commands true true --build=make", "--build needs"), ("--commands true true --filter=x", "no benchmark matches"),
    ("./ours ./ours --command=true", "--command needs"), ("./ours ./ours --program=x", "--program needs"),
    ("./ours ./ours --check-stdout", "--check-stdout needs"), (". . --command=true --program=x", "give one"),
    ("ls ls", "pass --commands"), (". . --program=/bin/true", "inside the side"),
    ("./ours /bin/true", "cannot be compared"), (". . --program=true", "no program at true")])
def test_what_cannot_apply_is_refused_by_name(work, arguments, message):
    work.compile("ours", bench("one"))
    assert message in work.complaint("ab", *arguments.split())


@pytest.mark.parametrize("option", ["--command", "--program"])
def test_an_interrupted_launch_leaves_nothing(work, option):
    started = work.top / "started"
    with work.start(work.program, "run", ".", option, f"touch '{started}'; sleep 600 & wait") as process:
        wait_for(started.exists)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
