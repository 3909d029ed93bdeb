"""`file --confirm`. The benchmarks report their own times."""

import shlex

import pytest

from filing import Project, steps
from workspace import HEADERS, bench

CULPRIT, LAST = 3, 6
QUICK = ("--confirm", "--time=0.05")
WORK = """
__attribute__((noinline)) static unsigned work(unsigned x) {
    for (int i = 0; i < 1000; i++) { x = %s; lane_hide(x); }
    return x;
}
"""


def source(slow):
    return (HEADERS + WORK % ("x / (x % 7 + 1) + 9" if slow else "x + 9")
            + "".join(bench(name, ns=150 if slow else 100, turn="lane_keep(work(3))") for name in ("real", "late"))
            + bench("false_alarm"))


class Repository(Project):
    """Its history has a gap, from the first of its commits to the last."""

    def __init__(self, work, github):
        self.log = work.top / "builds"
        log = shlex.quote(str(self.log))
        build = f"(env; cat /proc/$PPID/environ) >> {log}; $CC $CFLAGS -I$LANELAB_INCLUDE b.c -L$LANELAB_LIB"
        super().__init__(work, f"{github.settings}build = {build} -llanelab-bench -lm -pthread -o b\nprogram = b\n")
        work.write(".gitignore", ".lanelab")
        self.commits = []
        for index in range(LAST + 1):
            work.write("b.c", source(index >= CULPRIT))
            self.commits.append(work.commit())

    def history(self, *names, machine="box"):
        real = {19: self.commits[0], 20: self.commits[LAST]}
        benchmarks = dict.fromkeys(names, steps((20, 150)))
        self.record(benchmarks, machine=machine, hashes=lambda index: real.get(index, f"{index:040x}"))


@pytest.fixture
def project(work, github):
    return Repository(work, github)


def test_it_names_the_commit_and_keeps_the_evidence(project, github, work):
    project.history("real", "false_alarm")
    assert project.post(*QUICK).count("open") == 1
    (issue,) = github.issues
    assert "1 regression in `real`" in issue["title"]
    evidence = issue["body"].split("<!-- lanelab evidence -->")[1]
    assert f"### `{project.commits[CULPRIT][:7]} " in evidence and "```diff" in evidence and " bytes" in evidence
    assert {name: found["status"] for name, found in project.findings().items()} == {
        "real": "confirmed", "false_alarm": "noise"}
    assert b"LANELAB_LIB" in project.log.read_bytes() and github.token.encode() not in project.log.read_bytes()

    project.history("late")
    assert project.post(*QUICK)[0] == "update" and "`late`" in issue["body"] and issue["body"].endswith(evidence)
    again = work.lanelab("file", "--post", *QUICK)
    assert "confirming" not in again.stderr and "filed before" in again.stdout


def test_what_does_not_reproduce_is_not_filed_or_measured_again(project, github, work):
    project.history("false_alarm")
    assert "did not reproduce" in work.lanelab("file", *QUICK).stdout
    assert project.findings()["false_alarm"]["status"] == "new"
    assert project.post(*QUICK) == ["dismissed"] and github.writes() == []
    assert "confirming" not in work.lanelab("file", "--post", *QUICK).stderr


def test_what_cannot_be_measured_waits_for_a_person(project, github):
    project.record({"real": steps((20, 150))})
    (filing,) = project.file("--post", *QUICK, status=2)
    assert filing["action"] == "wait" and "is not a commit" in filing["reason"]
    assert project.findings()["real"]["status"] == "new"
    project.mark("real", "confirmed")
    assert project.post(*QUICK) == ["open"]


def test_it_settles_a_shift_of_everything(project, github):
    others = [f"zz{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    project.history("real", "late", *others, machine="github-action-benchmark")
    assert "may be the machine" in project.file()[0]["reason"]
    assert project.post(*QUICK).count("open") == 1 and project.findings()["real"]["status"] == "confirmed"


def test_a_benchmark_that_the_commits_lack_is_named(project):
    project.history("absent")
    assert "absent" in project.file(*QUICK, status=2)[0]["reason"]
