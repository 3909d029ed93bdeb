"""The workflows that `init` writes."""

import json

import pytest
import yaml

from pulls import SETTINGS, with_branch
from runner import start, with_origin, written

NAMES = ["lanelab-bot.yml", "lanelab-check.yml", "lanelab-history.yml"]


@pytest.mark.parametrize("remote, options, folder", [
    ("git@github.com:o/r.git", [], ".github"), ("https://me@gitea.example.invalid/o/github", [], ".gitea"),
    ("https://example.invalid/github/r", [], None), ("https://example.invalid/o/r", ["--forge=Gitea"], ".gitea"),
    ("https://github.com/o/r", ["--forge=none"], None)])
def test_init_picks_the_forge(work, remote, options, folder):
    work.commit()
    work.git("remote", "add", "origin", remote)
    work.lanelab("init", *options)
    assert written(work) == [f"{folder}/workflows/{name}" for name in NAMES if folder]


def test_init_adds_only_what_is_missing(work):
    work.write("lanelab.ini", SETTINGS)
    work.write(".github/workflows/lanelab-check.yml", "mine")
    assert "Left .github/workflows/lanelab-check.yml" in work.lanelab("init", "--forge=gitea").stdout
    assert written(work) == [f".github/workflows/{name}" for name in NAMES]
    assert (work.path / ".github/workflows/lanelab-check.yml").read_text() == "mine"
    before = work.state()
    assert "already exists" in work.complaint("init", "--forge=gitea")
    assert "full hash" in work.complaint("init", "--forge=gitea", "--source=https://example.invalid/lanelab@main")
    assert work.state() == before


@pytest.mark.parametrize("forge", ["github", "gitea"])
def test_a_strangers_code_runs_with_no_secret_or_write_access(work, forge):
    work.lanelab("init", f"--forge={forge}")
    texts = [(work.path / path).read_text() for path in written(work)]
    bot, check, history = workflows = [yaml.safe_load(text) for text in texts]
    assert "pull_request_target" not in "".join(texts) and all(each["permissions"] == {} for each in workflows)
    accept, measure, reply = bot["jobs"].values()
    for job in measure, check["jobs"]["check"]:
        assert job["permissions"] == {"contents": "read"} and "secrets" not in json.dumps(job)
    assert "actions/cache" not in "".join(texts)
    assert ["build-quickly" in json.dumps(job) for job in (accept, measure, reply)] == [True, False, True]


def test_the_check_fails_a_slower_pull_request(work):
    base, head = with_branch(work, SETTINGS + "[bot]\nsetup = touch \"$RUNNER_TEMP/set up\"\n")
    run = start(work, "lanelab-check.yml", head, with_origin(work), GITHUB_BASE_REF="main")
    assert run.all() == {"check": "failure"}
    assert "1 slower" in (run.folder / "summary").read_text() and (run.folder / "check/temp/set up").exists()
    for source in "", "https://example.invalid/lanelab@main":
        run = start(work, "lanelab-check.yml", head, source)
        assert run.all() == {"check": "failure"} and "Set the repository variable LANELAB_SOURCE" in run.log


def test_the_bot_runs_a_job_for_each_target(work, github):
    base, head = with_branch(work, SETTINGS + github.settings + "[targets]\namd = a\narm = b\n")
    text = "/lanelab -commit topic -amd -arm"
    event = {"action": "created", "issue": github.add_issue("owner", "?"),
             "comment": github.add_comment(1, "owner", text)}
    work.write("../event.json", json.dumps(event))
    source = with_origin(work)
    run = start(work, "lanelab-bot.yml", base, source, github, GITHUB_EVENT_PATH=str(work.top / "event.json"))
    run.context["github.event.comment.body"] = text
    assert run.all() == {"accept": "success", "measure": "success", "reply": "success"}, run.log
    assert github.comments[-1]["body"].count("1.50x slower") == 2
