"""--slurm on the real cluster that slurm_cluster.sh starts."""

import json
import os
import signal

import pytest

from workspace import bench, by_name, wait_for

pytestmark = pytest.mark.skipif("LANE_CLUSTER" not in os.environ, reason="needs the cluster of slurm_cluster.sh")
GRID = ', LANE_INTS("n", 1, 2, 3)'


def queue(work, *options):
    return work.run("squeue", "--noheader", "--array", *options).stdout.split()


@pytest.fixture(autouse=True)
def cluster(work):
    work.path = work.path.rename(work.top / "100%j 'mine'")
    work.env.update(TMPDIR=str(work.top))
    yield
    wait_for(lambda: not queue(work))
    assert list(work.top.glob("cache/lanelab/slurm/*")) == []


def test_both_sides_of_each_pair_are_built_and_timed_on_one_whole_node(work):
    # Each node has its own pace, so a pair that was split would show.
    pace = '(getenv("SLURMD_NODENAME")[1] - \'0\') * atoi(getenv("SLURM_CPUS_ON_NODE"))'
    for ns in (100, 150):
        work.source("a.c", bench("a", f"{ns} * {pace}", axes=GRID))
        work.commit()
    work.write("lanelab.ini", "[lanelab]\nbuild = $CC $CFLAGS a.c -I$LANELAB_INCLUDE -L$LANELAB_LIB "
                              "-llanelab-bench -lm -pthread -o a\nprogram = a\n")
    report = work.measure("ab", "HEAD~", ".", "--slurm", "--shards=3", "--slurm-folder=%A %a", status=1)
    changes = by_name(report["comparisons"])
    assert {shard["node"] for shard in report["shards"]} == {"n1", "n2"}
    for shard in report["shards"]:
        change = changes[shard["benchmarks"][0]]
        assert (round(change["before"]), round(change["ratio"], 4)) == (400 * int(shard["node"][1]), 1.5)


@pytest.mark.parametrize("option, node", [("--partition=first", "n1"), ("--constraint=new", "n2")])
def test_the_nodes_can_be_chosen(work, option, node):
    report = work.measure("run", work.compile("a", bench("a", axes=GRID)), "--slurm", "--shards=2", option)
    assert [shard["node"] for shard in report["shards"]] == [node, node]
    assert list(by_name(report["results"])) == ["a/n=1", "a/n=2", "a/n=3"]


def test_a_shard_whose_job_dies_moves_to_another_node_and_is_then_named(work):
    dies = 'if (*getenv("SLURM_ARRAY_TASK_ID") == \'2\') kill(getppid(), SIGKILL)'
    program = work.compile("a", bench("a", before=dies, axes=GRID))
    report = work.measure("run", program, "--slurm", "--shards=2", status=2)
    assert (list(by_name(report["results"])), report["failed"]) == (["a/n=1", "a/n=3"], ["shard 2/2"])
    assert all(f"it died on {node}: Killed" in report["failures"][0]["reason"] for node in ("n1", "n2"))


def test_jobs_that_someone_cancels_are_submitted_again(work):
    program = work.compile("a", bench("a", axes=GRID))
    options = ["--slurm", "--shards=2", "--sbatch=--hold", "--time=0.05", "--format=json"]
    with work.start(work.program, "run", program, *options) as process:
        assert "2 waiting to be released" in process.stderr.readline()
        work.run("scancel", queue(work, "--format=%F")[0])
        wait_for(lambda: queue(work))
        work.run("scontrol", "release", queue(work, "--format=%F")[0])
        out, said = process.communicate()
    assert (process.returncode, len(by_name(json.loads(out)["results"]))) == (0, 3), said


def test_a_shard_outlives_its_node(work):
    program = work.compile("a", bench("a", before='if (getenv("SLURMD_NODENAME")[1] == \'1\') sleep(500)'))
    with work.start(work.program, "run", program, "--slurm", "--shards=1", "--time=0.05", "--format=json") as process:
        wait_for(lambda: queue(work, "--states=running", "--format=%N") == ["n1"])
        work.run("scontrol", "update", "NodeName=n1", "State=DOWN", "Reason=test")
        out, said = process.communicate()
    work.run("scontrol", "update", "NodeName=n1", "State=RESUME", status=(0, 1))  # it may be back by itself
    wait_for(lambda: work.run("sinfo", "--noheader", "--partition=first", "--format=%t").stdout == "idle\n")
    wait_for(lambda: not work.survivors())  # Slurm ends the lost job some time after its node is back
    assert "NODE_FAIL on n1" in said and json.loads(out)["shards"][0]["node"] == "n2"


def test_a_folder_that_the_nodes_cannot_see_is_named(work):
    unshared = os.environ["LANE_CLUSTER"] + "/unshared"
    options = ["--commands", "true", "--slurm", "--shards=1", "--partition=first"]
    assert f"n1 cannot see {unshared}; name a folder" in work.complaint("run", *options, f"--slurm-folder={unshared}")
    os.mkdir(f"{unshared}/project")
    said = work.lanelab("run", *options, folder=f"{unshared}/project", status=2).stderr
    assert f"n1 cannot see {unshared}/project; work in" in said


def test_the_fuzzer_runs_on_both_nodes_and_its_findings_are_merged(work):
    work.write("cc", 'touch "on-$SLURMD_NODENAME"\n'
                     'for a; do case $a in *.c) sed -i "s/_popcount/_parity/" "$a";; esac; done; exec gcc "$@"')
    options = ["--cc=gcc -O1", "--cc=sh cc -O2", "--features=scalar", "--seed=1", "--tests=1200", "--jobs=1"]
    report = json.loads(work.lanelab("fuzz", *options, "--slurm", "--shards=2", "--format=json", status=1).stdout)
    [finding] = report["findings"]
    assert report["tests"] == 1200 and finding["hits"] > 1 and "_popcount" in open(finding["file"]).read()
    assert sorted(path.name for path in work.path.glob("on-*")) == ["on-n1", "on-n2"]


def test_a_failed_build_is_reported_once(work):
    said = work.complaint("run", work.source("a.c", "#error No such luck\n"), "--slurm", "--shards=20")
    assert said.count("does not build") == 1 and "No such luck" in said and "again" not in said


def test_slurms_refusal_is_passed_on(work):
    assert "Invalid feature" in work.complaint("run", "--commands", "true", "--slurm", "--constraint=quantum")
    assert "MaxArraySize" in work.complaint("run", "--commands", "true", "--slurm", "--shards=1001")


def test_ctrl_c_cancels_running_and_waiting_jobs(work):
    work.env.update(SCANCEL_PARTITION="closed")
    program = work.compile("a", bench("a", before="sleep(500)", axes=GRID))
    with work.start(work.program, "run", program, "--slurm", "--shards=3", "--timeout=500") as process:
        assert any("2 running, 1 waiting for a free node" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == -signal.SIGINT
    assert queue(work, "--states=pending,running") == []
