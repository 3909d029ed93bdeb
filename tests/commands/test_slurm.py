"""--slurm, with stand-ins for Slurm's programs. test_slurm_cluster.py has the real ones."""

import json
import os
import signal
from pathlib import Path

import pytest

from workspace import bench, by_name, wait_for

THREE = "#!/bin/sh\nfor name in A B C; do echo \"Benchmark$name 9 {} ns/op\"; done\n"
BUILD = ["--build=cp source bench && chmod +x bench", "--program=bench"]


class StandIn:
    def __init__(self, work):
        self.home = work.top / "slurm"
        self.home.mkdir()
        for name in ("sbatch", "squeue", "scancel"):
            (self.home / name).symlink_to(Path(__file__).with_name("slurm_stand_in.py"))
        work.env.update(PATH=f"{self.home}:{work.env['PATH']}", STAND_IN=str(self.home), TMPDIR=str(self.home))
        work.env.update(SQUEUE_PARTITION="another")
        self.will()

    def will(self, **script):
        (self.home / "script.json").write_text(json.dumps(script))

    def calls(self, program):
        log = self.home / f"{program}.log"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


@pytest.fixture
def slurm(work):
    work.write("suite", THREE.format(100))
    (work.path / "suite").chmod(0o755)
    yield StandIn(work)
    assert list(work.top.glob("cache/lanelab/slurm/*")) == []


def test_a_lost_shard_is_tried_again_and_then_named(work, slurm):
    slurm.will(fates={1: ["NODE_FAIL"], 2: ["PREEMPTED", "TIMEOUT"]})
    report = work.measure("ab", "./suite", "./suite", "--slurm", "--shards=3", status=2)
    assert [call[-4] for call in slurm.calls("sbatch")] == ["--array=1-3", "--array=1-2"]
    assert (len(report["comparisons"]), report["failed"]) == (2, ["shard 2/3"])
    assert "PREEMPTED on n2" in report["failures"][0]["reason"] and "out of time" in report["failures"][0]["reason"]
    assert slurm.calls("scancel") == []


def test_slow_files_a_forgotten_job_and_a_silent_controller_lose_nothing(work, slurm):
    slurm.will(fates={1: ["late"], 2: ["forgotten"]})
    assert len(work.measure("run", "./suite", "--slurm", "--shards=2")["results"]) == 3
    assert len(slurm.calls("squeue")) == 2
    slurm.will(outages=3)
    assert "Socket timed out" in work.lanelab("run", "./suite", "--slurm", "--shards=1", "--time=0.05").stderr
    assert len(slurm.calls("sbatch")) == 2


def test_jobs_measure_the_sides_as_they_were_submitted(work, slurm):
    work.write("source", THREE.format(100))
    commit = work.commit()
    work.write("source", THREE.format(150))
    slurm.will(meanwhile="sed -i s/150/900/ source && git commit -qam Later && git branch -m main other")
    report = work.measure("ab", "main", ".", *BUILD, "--slurm", "--shards=2", status=1)
    assert [round(change["ratio"], 4) for change in report["comparisons"]] == [1.5] * 3
    assert (report["a"]["label"], report["b"]["commit"]) == (f"main ({commit[:7]})", f"{commit}-dirty")
    assert list(work.top.glob("cache/lanelab/builds/*")) == []


@pytest.mark.parametrize("side, edited", [("a.c", "inner/cost.h"), ("./suite", "suite"), ("./suite", "lanelab.ini")])
def test_a_file_that_changes_in_its_place_stops_the_jobs(work, slurm, side, edited):
    work.write("inner/cost.h", "#define COST 5\n")
    work.write("inner/all.h", '#include "cost.h"\n#include "all.h"\n')
    work.source("a.c", '#include "inner/all.h"\n', bench("a", "COST"))
    slurm.will(meanwhile=f"echo >>{edited}")
    assert f"{edited} has changed since the jobs were submitted" in work.complaint("run", side, "--slurm", "--shards=1")


def test_a_failed_build_is_reported_once_and_ends_the_other_jobs(work, slurm):
    slurm.will(fates={3: ["PENDING"]})
    said = work.complaint("run", ".", "--build=echo No such luck; false", "--program=x", "--slurm", "--shards=3")
    assert said.count("No such luck") == 1 and "on n1: . does not build" in said
    assert "1 waiting (QOSMaxJobsPerUserLimit)" in said
    assert (len(slurm.calls("sbatch")), len(slurm.calls("scancel"))) == (1, 1)


def test_a_fault_on_one_node_spares_the_other_shards(work, slurm):
    work.write("source", THREE.format(100))
    build = "--build=[ $SLURMD_NODENAME != n2 ] && cp source bench && chmod +x bench"
    report = work.measure("run", ".", build, "--program=bench", "--rebuild", "--slurm", "--shards=3", status=2)
    assert (len(report["results"]), report["failed"]) == (2, ["shard 2/3"])
    assert "on n2: . does not build" in report["failures"][0]["reason"]


def test_ctrl_c_cancels_the_jobs(work, slurm):
    slurm.will(fates={1: ["PENDING"]})
    with work.start(work.program, "run", "./suite", "--slurm", "--shards=1") as process:
        wait_for(lambda: slurm.calls("squeue"))
        process.send_signal(signal.SIGINT)
        process.communicate()
    name = slurm.calls("sbatch")[0][-5].removeprefix("--job-name=")
    assert process.returncode == -signal.SIGINT
    assert slurm.calls("scancel") == [[f"--name={name}", f"--user={os.getuid()}", "--clusters=far"]]


def test_words_reach_the_jobs_as_typed(work, slurm):
    odd = "it's $(touch ran) `touch ran` \"%j\"\r\n\\"
    report = work.measure("run", "--slurm", "--shards=5", f"--env=ODD={odd}", "--output=all.csv", "--constraint=a|b",
                          "--sbatch", "-A 'my lab' --time=30", "--slurm-folder=100% 'shared'", "--", "./suite")
    assert report["context"]["environment"] == f"ODD={odd}" and not list(work.top.rglob("ran"))
    assert [shard["node"] for shard in report["shards"]] == ["n1", "n2", "n3", "n4", "n5"]
    assert list(by_name(report["results"])) == ["BenchmarkA", "BenchmarkB", "BenchmarkC"]
    assert report["warnings"] == ["there are more shards than benchmarks; --shards 3 is enough"]
    assert len((work.path / "all.csv").read_text().splitlines()) == 4
    assert slurm.calls("sbatch")[0][1:6] == ["--constraint=a|b", "-A", "my lab", "--time=30", "--nodes=1"]
    assert list((work.path / "100% 'shared'").iterdir()) == []


def test_jobs_build_in_no_folder_that_others_can_write(work, slurm):
    (slurm.home / f"lanelab-{os.getuid()}-{os.uname().nodename}").symlink_to(work.path)
    assert "is not a folder of yours alone" in work.complaint("run", "./suite", "--slurm", "--shards=1")


@pytest.mark.parametrize("options, complaint", [
    ("--partition=x", "--partition needs --slurm"),
    ("--shards=2", "write --shard I/N"),
    ("--slurm --shards=0", "a whole number"),
    ("--slurm --shard=1/2", "write --shards N"),
    ("--slurm --profile", "srun --exclusive lanelab ab"),
    ("--slurm --instructions", "--instructions does not go with --slurm"),
    ("--slurm --sbatch=account=x", "write options of sbatch"),
    ("--slurm --output=no/such.json", "No such file"),
    ("--slurm --cc=gcc", "--cc needs"),
    ("--slurm --slurm-folder=suite", "suite: Not a directory"),
    ("--slurm --partition=none", "invalid partition"),
    ("--slurm-order=x", "is for the jobs"),
])
def test_a_mistake_is_found_before_any_job_runs(work, slurm, options, complaint):
    assert complaint in work.complaint("ab", "./suite", "./suite", *options.split())
    assert slurm.calls("tries") == []


def test_a_machine_without_slurm_is_told_what_it_lacks(work, slurm):
    work.env["PATH"] = str(work.path)
    assert "install the package slurm-client" in work.complaint("run", "./suite", "--slurm")
