"""`file` against a real Gitea."""

import re

from filing import Project, steps
from histories import commit

SLOWER = steps((20, 150))


def test_an_issues_life(work, gitea):
    for name in "a", "b", "c", "d", "Perf":
        gitea.call("POST", "labels", {"name": name, "color": "#00aabb"})
    settings = gitea.settings + "[benchmarks *]\nlabels = perf, new\n[benchmarks dot]\nlabels = dots\n"
    project = Project(work, settings)
    project.record({"sum": SLOWER})
    assert project.post() == ["open"]
    (issue,) = gitea.issues()
    assert sorted(label["name"] for label in issue["labels"]) == ["Perf", "new"]

    for _ in range(7):
        gitea.call("POST", "issues", {"title": "Later", "body": "Help"})
    gitea.call("PATCH", "issues/1", {"title": "Mine now", "body": issue["body"] + "\r\n\r\nLooking at it."})
    gitea.call("DELETE", "issues/1/labels")
    project.replace({"sum": SLOWER, "dot": SLOWER})
    assert project.post() == ["update"] and project.post() == ["unchanged"]
    issue = gitea.call("GET", "issues/1")
    assert "`dot`" in issue["body"] and issue["body"].endswith("Looking at it.") and issue["title"] == "Mine now"
    assert [label["name"] for label in issue["labels"]] == ["dots"]

    gitea.call("PATCH", "issues/1", {"state": "closed"})
    for commits in range(40, 60), range(60, 80), range(80, 82):
        project.record({"sum": steps((0, 150), (45, 100)), "dot": steps((0, 150), (65, 100))}, commits)
        project.post()
    (comment,) = gitea.comments(1)
    assert commit(45)[:7] in comment["body"] and commit(65)[:7] in comment["body"]
    assert gitea.call("GET", "issues/1")["state"] == "closed" and len(gitea.issues()) == 8


def test_only_a_writers_fingerprint_counts(work, gitea):
    project = Project(work, gitea.settings)
    project.record({"sum": SLOWER, "dot": steps((30, 150))})
    newer, older = project.file()
    gitea.invite("reader", "read")
    gitea.call("POST", "issues", {"title": "Forged", "body": newer["body"]}, user="reader")
    gitea.call("POST", "issues", {"title": "By hand", "body": older["body"]})
    assert project.post("--cap=0") == ["unchanged", "over-cap"]
    work.env["LANELAB_TOKEN"] = gitea.invite("manager", "admin")
    assert project.post() == ["unchanged", "open"]


def test_an_organisations_labels_are_used(work, gitea):
    gitea.server.call("POST", "orgs", {"username": "firm"})
    gitea.server.call("POST", "orgs/firm/labels", {"name": "perf", "color": "#00aabb"})
    made = gitea.server.call("POST", "orgs/firm/repos", {"name": "tool"})
    work.env["LANELAB_TOKEN"] = gitea.server.token("admin")
    project = Project(work, f"repository = {made['clone_url']}\nforge = Gitea\n[benchmarks]\nlabels = perf")
    project.record({"sum": SLOWER})
    project.post()
    assert gitea.server.call("GET", "repos/firm/tool/issues/1")["labels"][0]["name"] == "perf"
    assert gitea.server.call("GET", "repos/firm/tool/labels") == []


def test_names_stay_text_and_only_owners_are_mentioned(work, gitea):
    for user in "keeper", "bystander":
        gitea.invite(user, "read")
    name = "` @bystander | <img src=x> \\| [a](b) ``` \n```\n@bystander #1 `"
    project = Project(work, gitea.settings + "[benchmarks]\nowners = keeper")
    project.record({name: SLOWER}, machine="` @bystander `", subject=name)
    project.post()
    request = {"Text": gitea.issues()[0]["body"], "Mode": "comment", "Context": gitea.name}
    page = gitea.server.call("POST", "markdown", request)
    prose = re.sub(r"<code\b.*?</code>|<[^>]*>", "", page, flags=re.S)
    assert "@keeper" in prose and not re.search("bystander|img|lanelab issue", prose)
    assert "bystander" in page and "<img" not in page
    assert len(gitea.call("GET", "issues?mentioned_by=keeper")) == 1
    assert gitea.call("GET", "issues?mentioned_by=bystander") == []


def test_runs_at_once_leave_one_open(work, gitea):
    Project(work, gitea.settings).record({"sum": SLOWER})
    runs = [work.start(work.program, "file", "--post") for _ in range(3)]
    for run in runs:
        assert "issues/1" in run.communicate()[0] and run.returncode == 0
    assert [issue["number"] for issue in gitea.issues() if issue["state"] == "open"] == [1]


def test_a_wrong_token_or_repository_is_named(work, gitea):
    Project(work, gitea.settings.replace("project", "missing")).record({"sum": SLOWER})
    assert "404" in work.complaint("file", "--post")
    work.env["LANELAB_TOKEN"] = "0" * 40
    assert "the token is wrong" in work.complaint("file", "--post")
