"""Signals at any moment, and programs that will not behave. The fixture checks that nothing is left behind."""

import fcntl
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM

import pytest

from scene import THOROUGHNESS, USES, check_files_are_whole, moments, repository_state, sample, succeed
from scene import original, scene  # noqa: F401
from test_slurm import StandIn
from workspace import wait_for

SIGNALS = [SIGINT, SIGTERM, SIGHUP, SIGKILL]


def sweep(work):
    """Any run that builds removes what killed ones left."""
    wait_for(lambda: not work.survivors())
    work.complaint("run", work.write("../empty.c", "#error"))


@pytest.mark.parametrize("name, number", sample([(name, number) for name in USES for number in SIGNALS],
                                                [(name, SIGNALS[at % 4]) for at, name in enumerate(USES)]))
def test_a_signal_at_any_moment_loses_nothing(scene, name, number):  # noqa: F811
    use, before = USES[name], repository_state(scene)
    longest = 0.3 if use.builds else 0.02
    if THOROUGHNESS:
        began = time.monotonic()
        succeed(scene, use._replace(line=use.line + " --machine=other" * name.startswith("record")))
        longest = time.monotonic() - began
    for moment in moments(f"{name} {number}", longest):
        scene.run("rm", "-rf", ".github", scene.top / "cache/lanelab/builds")
        with scene.start(*use.words(scene), start_new_session=True) as process:
            time.sleep(moment)
            os.killpg(process.pid, number)
            errors = process.communicate()[1]
        assert process.returncode in (-number, use.status), errors
        if number == SIGKILL and use.builds:
            sweep(scene)
        wait_for(lambda: not scene.survivors())
        assert scene.leftovers() == [] and repository_state(scene) == before
        if number == SIGKILL:
            for recording in scene.path.glob("out/*/perf.data"):
                recording.unlink()  # perf writes it as it goes
        check_files_are_whole(scene)
    runs = json.loads(scene.lanelab("history", "--all", "--format=json").stdout)["runs"]
    assert all(run["branch"] == "main" for run in runs)
    if THOROUGHNESS and name not in ("record", "record-range", "init", "file", "fuzz"):  # these have less to do now
        succeed(scene, use)


@pytest.mark.parametrize("name", sample(USES, ["show", "site", "init"]))
def test_output_that_cannot_be_written_is_trouble(scene, name):  # noqa: F811
    reader, writer = os.pipe()
    os.close(reader)
    with scene.start(*USES[name].words(scene), stdout=writer) as process:
        os.close(writer)
        process.communicate()
    assert process.returncode == -signal.SIGPIPE
    for redirection, cause in (">/dev/full", "No space left"), (">&- <&-", "Bad file descriptor"):
        scene.run("rm", "-rf", ".github")
        errors = scene.run("sh", "-c", f'"$@" {redirection}', "sh", *USES[name].words(scene), status=2).stderr
        assert f"standard output: {cause}" in errors
    check_files_are_whole(scene)


def states(work):
    """Of the processes that say their ids in the file `started`."""
    return {Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[-1][0] for pid in started(work) if alive(pid)}


def started(work):
    return (work.top / "started").read_text().split() if (work.top / "started").exists() else []


def alive(pid):
    return Path(f"/proc/{pid}/cwd").exists()


def family(work):
    """A script whose descendants hide in each way: a group of their own, as ninja's have; no variables; a session."""
    work.env["STARTED"] = str(work.top / "started")
    work.write("linger", 'echo $$ >>"$1"; exec sleep 600')
    return ('timeout 600 sh linger "$STARTED" & env -i timeout 600 sh linger "$STARTED" & '
            '(setsid sh linger "$STARTED" &); wait')


@pytest.mark.parametrize("number", [SIGINT, SIGKILL])
@pytest.mark.parametrize("role", ["--build", "--command"])
def test_no_descendant_outlives_us(work, role, number):
    with work.start(work.program, "run", ".", "--command=true", role, family(work), start_new_session=True) as process:
        wait_for(lambda: len(started(work)) == 3)
        os.killpg(process.pid, number)
    wait_for(lambda: not states(work))
    sweep(work)


def test_what_a_launch_leaves_running_does_not_disturb_the_next(work):
    script = ('for pid in $(cat ../started); do ! kill -0 $pid || exit; done; mkfifo up; '
              'timeout 600 sh -c "echo \\$\\$ >up; exec sleep 600" & cat up >>../started; rm up')
    work.measure("run", "--commands", script)
    assert len(started(work)) > 1


def test_the_jobs_of_a_killed_run_are_cancelled(work):
    slurm = StandIn(work)
    slurm.will(fates={1: ["PENDING"]})
    with work.start(work.program, "run", "--commands", "true", "--slurm", "--shards=1") as process:
        wait_for(lambda: slurm.calls("squeue"))
        process.kill()
    wait_for(lambda: not work.survivors())
    assert slurm.calls("scancel")[0][-1] == "--clusters=far" and not list(work.top.glob("cache/lanelab/slurm/*"))


def test_signals_that_the_parent_blocked_are_heard(work):
    """The build ends after it has closed its output, so only SIGCHLD tells."""
    work.run("timeout", "--signal=KILL", "60", "env", "--block-signal", work.program, "run", ".", "--time=0.01",
             "--build=exec >&- 2>&-; sleep 0.1", "--command=true")


def test_an_interrupted_child_may_clean_up(work):
    script = 'trap "rm lock" TERM; touch lock; while [ -e lock ]; do sleep 0.01; done'
    with work.start(work.program, "run", "--commands", script) as process:
        wait_for((work.path / "lock").exists)
        process.send_signal(SIGINT)
    assert not (work.path / "lock").exists()


def test_ctrl_z_holds_the_children_and_counts_against_no_benchmark(work):
    """The second launch, which is the first to be timed, waits for us."""
    script = 'echo $$ >>../started; while [ $(wc -l <../started) = 2 ] && [ ! -e go ]; do :; done'
    command = work.program, "run", "--commands", script, "--time=0.05", "--timeout=2", "--format=json"
    with work.start(*command, process_group=0) as process:
        wait_for(lambda: len(started(work)) == 2)
        process.send_signal(signal.SIGTSTP)
        assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
        wait_for(lambda: states(work) <= {"T", "D"})  # the shell may be waiting for a stopped child to start
        time.sleep(2.1)
        work.write("go", "")
        process.send_signal(signal.SIGCONT)
        result = json.loads(process.communicate()[0])["results"][0]
    assert process.returncode == 0 and len(result["samples"]) == len(started(work)) - 2


@pytest.mark.parametrize("line", ["show old.json --output=pipe", "site out"])
def test_a_wait_with_no_end_heeds_a_signal(scene, line):  # noqa: F811
    os.mkfifo(scene.path / "pipe")
    (scene.path / "out/lanelab-files").mkdir()
    lock = os.open(scene.path / "out/lanelab-files", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    with scene.start(scene.program, *line.split()) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        process.terminate()
    os.close(lock)
    assert process.returncode == -SIGTERM


def test_a_command_that_floods_its_output_is_stopped(work):
    line = "run", ".", "--program=cat /dev/zero", "--timeout=600"
    assert "more than the limit of 1 GiB" in work.complaint(*line)
