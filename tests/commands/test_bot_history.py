"""The workflow for pushes, and the steps that keep a history on a branch."""

import json

from pulls import SETTINGS, change, with_past
from runner import start, with_origin


def runs(work, **options):
    listed = json.loads(work.lanelab("history", "--format=json", **options).stdout)["runs"]
    return {run["commit"]: run["baseline"] for run in listed}


def push(work, github, source, **context):
    work.git("push", "-q", "origin", "main")
    run = start(work, "lanelab-history.yml", work.git("rev-parse", "HEAD"), source, github, GITHUB_REF_NAME="main")
    run.context.update(context)
    assert set(run.all().values()) <= {"success", "skipped"}, run.log
    return run.results


def test_a_push_is_recorded_and_its_regression_filed(work, github):
    change(work, 100, SETTINGS + github.settings)
    source = with_origin(work)
    with_past(work, SETTINGS + github.settings)
    assert push(work, github, source, **{"vars.LANELAB_PAGES": "true"})["publish"] == "success"
    assert len(github.issues) == 1 and (work.top / "artifacts/index.html").exists()
    work.lanelab("bot", "load")
    assert len(runs(work)) == 13


def test_a_first_commit_gets_a_dashboard_that_leaves_pages_alone(work, github):
    change(work, 100, SETTINGS + github.settings)
    assert push(work, github, with_origin(work)) == {"record": "success", "report": "success", "publish": "skipped"}
    assert "index.html" in work.git("ls-tree", "lanelab-dashboard", folder="../origin")


def test_a_shallow_clone_is_refused(work):
    for ns in 100, 150:
        change(work, ns, SETTINGS)
    work.git("clone", "-q", "--depth=1", work.path.as_uri(), "../shallow")
    assert "shallow clone" in work.lanelab("bot", "record", folder="../shallow", status=2).stderr


def test_a_baseline_is_kept_until_it_lacks_a_benchmark(work):
    first = change(work, 100, SETTINGS)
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
        work.git("clone", "-q", "../origin", f"../{commit}")
        work.git("checkout", "-q", commit, folder=f"../{commit}")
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
    assert work.git("log", "--format=", "--name-only", "lanelab-dashboard", folder="../origin") == "new.html"
