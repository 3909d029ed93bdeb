"""The workflow for pushes, and the steps that keep a history on a branch."""

import json

from pulls import SETTINGS, change, git
from runner import start, with_origin


def runs(work, **options):
    listed = json.loads(work.lanelab("history", "--format=json", **options).stdout)["runs"]
    return {run["commit"]: run["baseline"] for run in listed}


def test_a_push_is_recorded_and_its_regression_filed(work, github):
    change(work, 100, SETTINGS + github.settings)
    source = with_origin(work)
    for ns in [100] * 9 + [150] * 3:
        change(work, ns)
        work.lanelab("bot", "record", "--machine=default", "--branch=main")
    work.lanelab("bot", "save")
    head = change(work, 150)
    git(work, "push", "-q", "origin", "main")
    run = start(work, "lanelab-history.yml", head, source, github, GITHUB_REF_NAME="main")
    run.job("record")
    run.job("report")
    assert run.results == {"record": "success", "report": "success"}, run.log
    assert len(github.issues) == 1 and (work.top / "artifacts/index.html").exists()
    work.lanelab("bot", "load")
    assert len(runs(work)) == 13


def test_a_baseline_is_kept_until_it_lacks_a_benchmark(work):
    first = change(work, 100, SETTINGS)
    assert "no parent" in work.lanelab("bot", "record").stderr
    commits = []
    for script in "", "", "echo BenchmarkTwo 1 5 ns/op", "echo BenchmarkTwo 1 6 ns/op":
        commits.append(change(work, files={"bench.sh": f"echo BenchmarkOne 1 9 ns/op\n{script}\n"}))
        work.lanelab("bot", "record")
    assert [runs(work)[commit] for commit in commits] == [first, first, first, commits[2]]
    change(work, files={"bench.sh": "echo broken >&2; exit 1"})
    assert "broken" in work.complaint("bot", "record")


def test_saves_at_the_same_time_lose_nothing(work):
    commits = [change(work, ns, SETTINGS) for ns in (100, 110, 120, 130)][1:]
    with_origin(work)
    for commit in commits:
        git(work, "clone", "-q", "../origin", f"../{commit}")
        git(work, "checkout", "-q", commit, folder=f"../{commit}")
        work.lanelab("bot", "record", folder=f"../{commit}")
    for process in [work.start(work.program, "bot", "save", folder=f"../{commit}") for commit in commits]:
        assert "pushed" in process.communicate()[1]
    work.lanelab("bot", "load")
    assert set(runs(work)) == set(commits)


def test_the_dashboards_branch_holds_only_the_latest(work):
    change(work, 100, SETTINGS)
    with_origin(work)
    for name in "old", "new":
        work.write(f"../{name}/{name}.html", "")
        work.lanelab("bot", "publish", f"../{name}")
    assert git(work, "log", "--format=", "--name-only", "lanelab-dashboard", folder="../origin") == "new.html"
