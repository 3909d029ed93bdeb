"""Bisection through real repositories. tests/lab/bisect_search.c covers the search under noise."""

import json
import shlex
import signal

import pytest

from workspace import Workspace, bench, wait_for

READ = """
static int figure(const char *name, int usual) {
    FILE *file = fopen(name, "r");
    if (file && (fscanf(file, "%d", &usual) != 1 || fclose(file))) abort();
    return usual;
}
"""
# The same times from a script, which is measured in a third of the time.
SCRIPT = """one=100 two=100 x=0 y=0
for name in one two x y; do [ -e $name ] && read $name < $name; done
echo "one,$((one + x * y)),ns"
echo "two,$two,ns"
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """It takes its times and output from the files where it runs, so a commit's build is just a copy."""
    work = Workspace(tmp_path_factory.mktemp("program"))
    one = 'int ns = figure("one", 100) + figure("x", 0) * figure("y", 0)'
    work.compile("bench", READ, bench("one", ns="ns", before=one, output='figure("output", 1)'),
                 bench("two", ns="ns", before='int ns = figure("two", 100)', output='figure("pid", 0) * getpid()'))
    return work.path / "bench"


class History:
    def __init__(self, work, program, build="", seconds=0.05):
        self.work, self.git, self.build, self.time = work, work.git, build, f"--time={seconds}"
        work.write("lanelab.ini", f"[lanelab]\nbuild = {build}\nprogram = {program}\n")
        work.commit()
        self.git("tag", "good")

    def add(self, subject="Tidy", count=1, **files):
        for name, value in files.items():
            self.git("add", self.work.write(name, str(value)))
        for _ in range(count):
            self.git("commit", "-q", "--allow-empty", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def merge(self, branch):
        self.git("merge", "-q", "--no-ff", "--no-edit", branch)
        return self.git("rev-parse", "HEAD")

    def bisect(self, *arguments, ends=("good", "HEAD"), status=1):
        return self.work.measure("bisect", *ends, self.time, *arguments, status=status)

    def text(self, *arguments, ends=("good", "HEAD"), status=1):
        return self.work.lanelab("bisect", *ends, self.time, *arguments, status=status)


@pytest.fixture
def history(work, program):
    return History(work, "bench", f"test ! -s broken && ln -s {shlex.quote(str(program))} bench")


@pytest.fixture
def scripted(work):
    """For the tests that are about the shape of a history, whatever is measured."""
    work.write("one.sh", SCRIPT)
    return History(work, "sh one.sh", seconds=0.001)


def steps(found):
    return [(step["name"], step["commit"], round(step["ratio"], 3)) for step in found["steps"]]


def test_it_names_the_commit_and_touches_nothing(history):
    history.add(count=2)
    culprit = history.add("Add a <check>", one=125)
    history.add(count=2)
    history.git("add", history.work.write("one", "7"))
    before = history.work.state()
    done = history.text("--output", history.work.top / "found.json", "--env", "A=b c")
    assert history.work.state() == before
    assert "uncommitted" in done.stderr and "two at" not in done.stderr
    lines = done.stdout.splitlines()
    assert lines[0] == f'{culprit[:7]} "Add a <check>" made one 25.0% slower'
    parent = history.git("rev-parse", f"{culprit}~")
    assert lines[-1] == f"Why: lanelab ab {parent[:12]} {culprit[:12]} --env 'A=b c' --filter one --profile"
    found = json.loads((history.work.top / "found.json").read_text())
    assert (found["commit"], found["candidates"], steps(found)) == (culprit, [], [("one", culprit, 1.25)])
    assert list(history.work.top.glob("cache/lanelab/bisections/*")) == []


def test_each_benchmark_gets_its_own_steps(scripted):
    small, both, large = scripted.add(one=110), scripted.add(one=132, two=50), scripted.add(one=198)
    assert steps(scripted.bisect()) == [
        ("one", large, 1.5), ("one", both, 1.2), ("one", small, 1.1), ("two", both, 0.5)]
    assert scripted.bisect("--filter=two", status=0)["commit"] == both


def test_no_change_and_a_creep_blame_no_commit(scripted):
    scripted.add(count=2)
    assert scripted.bisect(status=0)["commit"] is None
    for ns in (103, 106, 109, 112):
        scripted.add(one=ns)
    assert scripted.text("--threshold=5").stdout.startswith("No single commit made one 12.0% slower")


def test_commits_that_do_not_build_or_run_are_skipped(history):
    history.add()
    open_ones = [history.add(broken=1), history.add(broken="", one="crash"), history.add(one=150)]
    history.add()
    found = history.bisect("--filter=one")
    assert (found["commit"], found["candidates"]) == (None, open_ones)
    assert found["steps"][0]["newest"] == open_ones[-1]
    assert {skipped["name"] for skipped in found["unusable"]} == set(open_ones[:2])
    assert "does not build" in history.work.complaint("bisect", "good", open_ones[0])
    assert history.bisect(ends=("good", open_ones[1]), status=2)["failed"] == ["one"]


def test_different_output_comes_first(history):
    slow, wrong = history.add(one=120), history.add(output=2)
    history.add(output=3)
    found = history.bisect("--filter=one")
    assert [(step["kind"], step["commit"]) for step in found["steps"]] == [("output", wrong), ("time", slow)]
    assert found["commit"] == wrong and found["steps"][0]["detail"]
    assert history.bisect("--only=time")["commit"] == slow


def test_a_search_for_output_does_not_wait_for_times_to_settle(history):
    work, launches = history.work, history.work.top / "launches"
    history.add(output=1)
    wrong = history.add(output=2)
    command = f"echo >> {shlex.quote(str(launches))}; sleep 0.0$(($$ % 3)); cat output"
    found = work.lanelab("bisect", "HEAD~1", "HEAD", "--only=output", f"--command={command}", "--check-stdout",
                         "--format=json", status=1)
    assert json.loads(found.stdout)["commit"] == wrong and len(launches.read_text()) < 150


def test_output_that_never_repeats_blames_no_commit(history):
    history.add(pid=1)
    history.add(count=2)
    found = history.bisect("--filter=two", ends=("HEAD~2", "HEAD"), status=2)
    assert found["commit"] is None and "run to run" in found["failures"][0]["reason"]


def test_it_looks_inside_a_merged_branch(scripted):
    scripted.git("switch", "-qc", "topic")
    scripted.add("Begin")
    culprit = scripted.add(one=130)
    scripted.git("switch", "-q", "main")
    scripted.add("Meanwhile")
    scripted.git("switch", "-q", "topic")
    scripted.merge("main")
    scripted.git("switch", "-q", "main")
    merge = scripted.merge("topic")
    scripted.add()
    found = scripted.bisect("--filter=one")
    assert (found["commit"], found["steps"][0]["merge"]) == (culprit, merge)


def test_a_merge_of_two_harmless_changes_is_to_blame_itself(scripted):
    scripted.git("switch", "-qc", "topic")
    scripted.add(x=5)
    scripted.git("switch", "-q", "main")
    scripted.add(y=5)
    merge = scripted.merge("topic")
    assert scripted.bisect("--filter=one")["commit"] == merge


def test_reversed_and_diverged_ends(scripted):
    gain = scripted.add(one=50)
    scripted.add()
    done = scripted.text("--filter=one", ends=("main", "good"), status=0)
    assert "swapped" in done.stderr and done.stdout.startswith(f'{gain[:7]} "Tidy" made one 2.00x faster')
    scripted.git("switch", "-qc", "topic", "good")
    scripted.add("Elsewhere")
    found = scripted.bisect("--filter=one", ends=("main", "topic"))
    assert steps(found) == [("one", gain, 0.5)] and found["steps"][0]["only_in_good"]


def test_ends_that_cannot_be_bisected_are_explained(scripted):
    work, first = scripted.work, scripted.git("rev-parse", "good")
    scripted.add(count=2)
    culprit = scripted.add(one=150)
    stranger = scripted.git("commit-tree", "-m", "Stranger", "HEAD^{tree}")
    for arguments, words in [((stranger, "main"), "no history in common"), (("main", "HEAD"), "same commit"),
                             (("nowhere", "main"), "no such git revision"), (("good", "main", "--only=x"), "time or"),
                             (("good", "main", "--cc-b=cc"), "built alike"),
                             (("good", "main", "--filter=x"), "matches")]:
        assert words in work.complaint("bisect", *arguments)
    scripted.git("clone", "-q", "--depth=3", "--no-tags", work.path.as_uri(), "shallow")
    assert "--unshallow" in work.lanelab("bisect", first, "HEAD", folder="shallow", status=2).stderr
    assert work.measure("bisect", "HEAD~2", "HEAD", "--filter=one", folder="shallow", status=1)["commit"] == culprit


def test_help_lists_no_option_that_is_refused(work):
    ours, of_ab = (work.lanelab(command, "--help").stdout for command in ("bisect", "ab"))
    for option in ("--commands", "--cc-a", "--cflags-b", "--env-a"):
        assert option in of_ab and option not in ours
    assert "--check-stdout" in ours


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes(history, stop):
    work, gate = history.work, history.work.top / "gate"
    history.add(count=2)
    culprit = history.add(one=150, wait=1)
    history.add(wait="")
    wait = f"if [ -s wait ] && mkdir {gate}; then sleep 100; fi"
    options = ["--filter=one", "--format=json", f"--build={wait}; {history.build}"]
    with work.start(work.program, "bisect", "good", "HEAD", "--time=0.05", *options) as process:
        wait_for(gate.exists)
        process.send_signal(stop)
        assert process.wait() == -stop
    wait_for(lambda: not work.survivors())
    [journal] = work.top.glob("cache/lanelab/bisections/*")
    journal.write_bytes(journal.read_bytes() + b"\n(b'torn")
    done = history.text(*options)
    assert "resuming after 3 measurements" in done.stderr and done.stderr.count("timing") == 3
    assert json.loads(done.stdout)["commit"] == culprit


def test_a_new_benchmark_judges_old_commits(history):
    history.git("tag", "-f", "good", history.add(**{"cost.h": "enum { COST = 100 };"}))
    culprit = history.add(**{"cost.h": "enum { COST = 200 };"})
    history.add()
    history.work.source("today.c", '#include "cost.h"\n', bench("new", ns="COST"))
    assert steps(history.bisect("--bench=today.c")) == [("new", culprit, 2)]


def test_foreign_programs(scripted):
    report = {"results": [{"name": "rate", "metric": "score", "unit": "points", "better": "higher"}], "lanelab": 1}
    commits = []
    for value in (100, 100, 80, 80):
        report["results"][0]["median"] = value
        commits.append(scripted.add(report=json.dumps(report)))
    found = scripted.bisect("--program=cat report", ends=(commits[0], "HEAD"))
    assert steps(found) == [("rate", commits[2], 0.8)] and found["steps"][0]["verdict"] == "slower"
    scripted.add(report=json.dumps(report).replace("rate", "renamed"))
    assert "share no benchmark" in scripted.text("--program=cat report", ends=(commits[0], "HEAD"), status=2).stdout
    found = scripted.bisect("--command=cat report", "--check-stdout", "--only=output", ends=(commits[0], "HEAD"))
    assert found["commit"] == commits[2]


def test_the_next_command_picks_just_that_benchmark(scripted):
    scripted.git("tag", "-f", "good", scripted.add(report="a*b,100,ns\n"))
    scripted.add(report="a*b,150,ns\n")
    assert scripted.text("--program=cat report").stdout.endswith(" --filter 'a\\*b' --profile\n")
