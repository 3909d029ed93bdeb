"""Where the client goes, and how it takes limits and failures. Every server here is a mock on loopback."""

import signal
import threading

import pytest

from filing import Project, steps
from github import GitHub
from workspace import wait_for


@pytest.fixture
def project(work, github):
    project = Project(work, github.settings)
    project.record({"sum": steps((10, 150))}, range(20))
    return project


@pytest.fixture
def elsewhere():
    mock = GitHub()
    yield mock
    mock.close()
    assert mock.requests == []


def posts(github, path="issues"):
    return [request for request in github.writes() if (request.method, request.path) == ("POST", path)]


@pytest.mark.parametrize("settings, message", [
    ("", "no forge is known"), ("repository = owner/project", "not a repository's web address"),
    ("repository = https://git.example.invalid/a/b", "`forge = gitea`"),
    ("repository = https://git.example.invalid/a/b\nforge = gitlab", '"gitlab" is not github or gitea'),
    ("repository = http://git.example.invalid/a/b\nforge = gitea", "plain http"),
    ("repository = http://127.0.0.1.example.invalid/a/b\nforge = gitea", "plain http"),
    ("repository = https://git.example.invalid/a/b\nforge = gitea\napi = file:///", "is not an address"),
    ("repository = https://git.example.invalid/a/b\nforge = gitea", "set LANELAB_TOKEN or GITEA_TOKEN")])
def test_it_guesses_no_forge(work, settings, message):
    """There is no history, so that even a broken check sends nothing."""
    work.write("lanelab.ini", settings)
    work.env["GITHUB_TOKEN"] = "not-for-gitea"
    assert message in work.complaint("file", "--post")


@pytest.mark.parametrize("remote", ["git@github.com:owner/project.git", "https://me:secret@github.com/owner/project/"])
def test_the_remote_names_the_repository(project, github, work, remote):
    work.write("lanelab.ini", f"api = {github.api}/")
    work.commit()
    work.run("git", "remote", "add", "origin", remote)
    assert project.file("--post")[0]["url"] == f"{github.url}/issues/1"


def test_a_ci_job_needs_no_settings(project, github, work):
    work.write("lanelab.ini", "")
    work.env.update(GITHUB_SERVER_URL=github.api, GITHUB_API_URL=github.api, GITHUB_REPOSITORY="owner/project")
    assert project.post() == ["open"]


def test_the_token_is_not_shown_or_sent_through_a_proxy(project, github, work, elsewhere):
    work.env.update(http_proxy=elsewhere.api, all_proxy=elsewhere.api, no_proxy="", NO_PROXY="")
    github.fail("GET", "issues", 401, body={"message": f"Bad credentials {github.token}"})
    complaint = work.complaint("file", "--post")
    assert "401, Bad credentials ***" in complaint and github.token not in complaint
    work.env["LANELAB_TOKEN"] = "a\r\nHeader: b"
    assert "LANELAB_TOKEN holds" in work.complaint("file", "--post")


def test_pages_are_followed(project, github):
    project.post()
    github.page_size = 2
    for _ in range(6):
        github.add_issue("stranger", "Help")
    assert project.post() == ["unchanged"]


@pytest.mark.parametrize("status, header, value", [(200, "Link", '<{}/x>; rel="next"'), (301, "Location", "{}/x")])
def test_it_stays_at_its_origin(project, github, work, elsewhere, status, header, value):
    github.fail("GET", "issues", status, {header: value.format(elsewhere.api)}, body=[])
    assert "the token goes only to" in work.complaint("file", "--post")


def test_a_renamed_repository_is_followed(project, github, work):
    work.write("lanelab.ini", github.settings.replace("project", "old"))
    github.fail("GET", "/repos/owner/old/issues", 301, {"Location": "/repos/owner/project/issues?state=all"}, times=9)
    github.fail("POST", "/repos/owner/old/issues", 307, {"Location": f"{github.api}/repos/owner/project/issues"})
    assert project.post() == ["open"] and len(github.issues) == 1


@pytest.mark.parametrize("fault, message", [
    ({"status": 200, "headers": {"Link": '<?page=2>; rel="next"'}, "body": []}, "never end"),
    ({"status": 302, "headers": {"Location": "issues"}}, "status 302"),
    ({"status": 200, "body": b" " * (33 << 20)}, "over 32 MB"), ({"status": 200, "body": b"<html>"}, "not JSON"),
    ({"status": 200}, "not a list"), ({"status": 503}, "status 503"), ({"status": 404}, "may not see it"),
    ({"status": 429, "headers": {"Retry-After": 3600}}, "try again in 60 minutes")])
def test_bad_replies_end_it_before_anything_is_posted(project, github, work, fault, message):
    github.fail("GET", "issues", **fault, times=100)
    assert message in work.complaint("file", "--post") and github.writes() == [] and len(github.requests) < 10


@pytest.mark.parametrize("status, body", [(502, {}), (0, {}), (201, b'{"numb')])
@pytest.mark.parametrize("acts", [True, False])
def test_an_unclear_failure_never_posts_twice(project, github, status, body, acts):
    github.fail("POST", "issues", status, body=body, acts=acts)
    assert project.post() == ["open"] and len(github.issues) == 1 and len(posts(github)) == 2 - acts


def test_nor_does_it_comment_twice(project, github):
    project.post()
    project.record({"sum": steps()}, range(20, 40))
    github.add_comment(1, "stranger", "<!-- lanelab ending -->")
    github.fail("POST", "issues/1/comments", 0, acts=True)
    github.fail("PATCH", "issues/1", 422)
    project.post(status=2)
    project.post()
    assert len(github.comments) == 2 and github.comments[0]["body"] == "<!-- lanelab ending -->"


def test_a_refusal_is_told_and_not_repeated(project, github):
    github.fail("POST", "issues", 403, body={"message": "Resource not accessible by integration"})
    (filing,) = project.file("--post", status=2)
    assert filing["action"] == "failed" and "not accessible" in filing["reason"] and len(posts(github)) == 1


def test_a_label_that_cannot_be_made_loses_no_issue(project, github, work):
    work.write("lanelab.ini", github.settings + "[benchmarks]\nlabels = forbidden, raced")
    github.fail("POST", "labels", 403)
    github.fail("POST", "labels", 422, acts=True)
    assert 'without the label "forbidden"' in work.lanelab("file", "--post").stderr
    assert github.issues[0]["labels"] == [{"name": "raced"}]


@pytest.mark.parametrize("headers, message, seconds", [
    ({"Retry-After": 1}, "", 1), ({}, "secondary rate limit", 0.3)])
def test_limits_are_waited_out(project, github, work, headers, message, seconds):
    work.env["LANELAB_PAUSE"] = "0.005"
    github.fail("POST", "issues", 403, headers, {"message": message})
    assert project.post() == ["open"]
    first, second = posts(github)
    assert second.time - first.time >= seconds


@pytest.mark.parametrize("headers", [{"Retry-After": "Thu, 01 Jan 1970 01:00:00 GMT"},
                                     {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 3600}])
def test_a_limits_end_is_read_by_the_servers_clock(project, github, work, headers):
    github.fail("GET", "issues", 403, {"Date": "Thu, 01 Jan 1970 00:15:00 GMT", **headers})
    assert "try again in 45 minutes" in work.complaint("file", "--post")


def test_writes_are_a_second_apart(project, github, work):
    del work.env["LANELAB_PAUSE"]
    work.write("lanelab.ini", github.settings + "[benchmarks]\nlabels = perf")
    project.post()
    label, issue = github.writes()
    assert issue.time - label.time >= 1


@pytest.mark.parametrize("hangs", [True, False])
def test_ctrl_c_ends_a_request_or_a_wait(project, github, work, hangs):
    asked, over = threading.Event(), threading.Event()
    github.before = lambda request: (asked.set(), hangs and over.wait(120))
    github.fail("GET", "issues", 429, {"Retry-After": 200})
    with work.start(work.program, "file", "--post") as process:
        wait_for(asked.is_set)
        assert hangs or "rate limit" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    over.set()
