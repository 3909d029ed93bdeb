"""`record --range`, on commits whose benchmark prints a fixed time."""

import json
import shutil
import signal

import pytest

from recording import listing, timeline, values
from workspace import bench, wait_for

SETTINGS = "[lanelab]\nbuild = sh build.sh\nprogram = sh bench.sh\n"


def make_commits(work, times):
    """A time of None does not build."""
    work.write("lanelab.ini", SETTINGS)
    for index, time in enumerate(times):
        gate = f"touch '{work.top}/built{index}'; if [ -e '{work.top}/hold{index}' ]; then sleep 60; fi"
        work.write("build.sh", gate if time else "echo 'error: oops' >&2; exit 1")
        work.write("bench.sh", f"echo 'BenchmarkSum 1000 {time} ns/op'; echo 'BenchmarkMax 1000 7 ns/op'")
        work.commit()


def record_range(work, *options):
    done = work.lanelab("record", "--time=0.02", "--format=json", "--range", *options)
    receipt = json.loads(done.stdout)
    return (receipt["added"], receipt["repeated"]), done.stderr


def test_it_steps_over_broken_commits_and_skips_recorded_ones(work):
    make_commits(work, [1, 10, None, 30, 40])
    work.lanelab("run", "HEAD", "--time=0.02", "--output=../head.json")
    work.lanelab("record", "../head.json")
    counts, log = record_range(work, "HEAD~4..")
    assert counts == (2, 1) and "stepping over" in log and "oops" in log
    assert list(timeline(work)[1]["points"].values()) == [10, 30, 40]
    assert record_range(work, "HEAD~4..main", "--timeout=9")[0] == (0, 3)
    assert work.git("status", "--porcelain") == ""


def test_a_lone_revision_is_that_commit(work):
    make_commits(work, [1, 10, 20])
    for revision in "HEAD~2", "main", "HEAD":
        work.lanelab("record", revision, "--time=0.02")
    assert list(timeline(work)[1]["points"].values()) == [1, 20]
    assert work.measure("record", "HEAD", "--paired")["added"] == 1
    assert "HEAD~2~: no such git revision" in work.complaint("record", "HEAD~2", "--paired")


def test_another_share_of_the_benchmarks_is_not_skipped(work):
    make_commits(work, [1, 10])
    counts = [record_range(work, "HEAD~1..", f"--shard={shard}/2")[0] for shard in (1, 2, 1)]
    assert counts == [(1, 0), (1, 0), (0, 1)]
    assert [len(series["points"]) for series in timeline(work)] == [1, 1]


def test_it_resumes_after_an_interruption(work):
    make_commits(work, [1, 10, 20, 30])
    (work.top / "hold2").touch()
    with work.start(work.program, "record", "--range=HEAD~3..", "--time=0.02") as process:
        wait_for((work.top / "built2").exists)
        process.send_signal(signal.SIGINT)
        assert "stepping over" not in process.communicate()[1]
    (work.top / "hold2").unlink()
    assert record_range(work, "HEAD~3..")[0] == (2, 1)


def test_paired_commits_are_measured_against_the_start(work):
    make_commits(work, [100, None, 100, 150])
    assert record_range(work, "HEAD~3..", "--paired", "--filter=*Sum")[0] == (2, 0)
    assert values(work) == [100, 100, 150]
    assert {run["baseline"] for run in listing(work)["runs"]} == {work.git("rev-parse", "HEAD~3")}
    assert "--baseline picks another" in work.complaint("record", "--range=HEAD~2..", "--paired")


@pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not installed")
def test_instructions_are_counted(work):
    work.commit()
    work.source("sum.c", bench("sum", turn="lane_keep(result)"))
    work.commit()
    if work.env.get("CFLAGS"):
        pytest.skip("valgrind cannot run a sanitized program")
    work.lanelab("run", "sum.c", "--instructions", "--time=0.02", "--output=../run.json")
    work.lanelab("record", "../run.json")
    assert record_range(work, "HEAD~1..", "--instructions", "--bench=sum.c", "--config=range")[0] == (1, 0)
    counts = [series["points"] for series in timeline(work) if series["metric"] == "instructions"]
    assert len(counts) == 2 and counts[0] == counts[1]


@pytest.mark.parametrize("given, words", [
    ("HEAD", "OLD..NEW"), ("HEAD...HEAD~1", "OLD..NEW"), ("HEAD..HEAD~1", "older end"), ("v9..", "no such git"),
    ("HEAD~1..", "no commit of"),
])
def test_a_range_that_gives_nothing_is_trouble(work, given, words):
    make_commits(work, [1, None])
    assert words in work.complaint("record", "--range", given)


def test_no_variable_s_value_is_kept(work):
    make_commits(work, [1, 10, 20])
    work.lanelab("run", "HEAD~2", "--time=0.02", "--env=KEY=Bearer hunter2==", "--output=../run.json")
    work.lanelab("record", "../run.json")
    assert "differ in their environment" in record_range(work, "HEAD~2..HEAD~1", "--env=KEY=hunter2")[1]
    assert record_range(work, "HEAD~2..", "--env=KEY=hunter2")[0] == (1, 1)
    work.lanelab("history", "export", ".lanelab/out")
    work.lanelab("site", ".lanelab/site")
    assert not [path for path in work.path.glob(".lanelab/**/*") if path.is_file() and b"hunter2" in path.read_bytes()]
