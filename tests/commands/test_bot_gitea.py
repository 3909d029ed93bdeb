"""The bot's workflow, on a real Gitea with a real pull request."""

import json

import pytest

from pulls import SETTINGS, change, git, with_branch
from runner import Run, lanelab_source
from workspace import wait_for


class Pull:
    """To a private repository, so that each fetch needs its token."""

    def __init__(self, work, gitea):
        self.work, self.gitea, self.source = work, gitea, lanelab_source(work)
        gitea.call("PATCH", "", {"private": True})
        self.base, self.head = with_branch(work, SETTINGS + "[targets]\namd = a\narm = b\nidle = c\n")
        work.lanelab("init", "--forge=gitea")
        git(work, "push", "-q", gitea.push_url(), "main", "topic:refs/heads/topic")
        wait_for(lambda: len(gitea.call("GET", "branches") or []) == 2)
        gitea.call("POST", "pulls", {"title": "Faster", "head": "topic", "base": "main"})

    def say(self, text, user="owner", token=None):
        """Gives the run that the comment starts."""
        gitea, event = self.gitea, self.work.top / "event.json"
        comment = gitea.call("POST", "issues/1/comments", {"body": text}, user)
        event.write_text(json.dumps({"action": "created", "issue": gitea.call("GET", "issues/1"), "comment": comment}))
        context = {"github.token": gitea.server.token("robot"), "secrets.LANELAB_TOKEN": token,
                   "vars.LANELAB_SOURCE": self.source, "github.event.comment.body": text, "github.sha": self.base,
                   "github.server_url": gitea.server.url, "github.repository": gitea.name, "github.run_number": "1",
                   "origin": gitea.url, "clone": gitea.push_url()}
        variables = {"GITEA_ACTIONS": "true", "GITHUB_SERVER_URL": gitea.server.url, "GITHUB_REPOSITORY": gitea.name,
                     "GITHUB_EVENT_PATH": str(event)}
        return Run(self.work, ".gitea/workflows/lanelab-bot.yml", context, variables)

    def answer(self):
        return self.gitea.comments(1)[-1]["body"]

    def push(self, force=""):
        head = git(self.work, "rev-parse", "HEAD")
        git(self.work, "push", "-q", self.gitea.push_url(), f"{force}topic")
        wait_for(lambda: any(head in event["body"] for page in range(1, 9)
                             for event in self.gitea.call("GET", f"issues/1/timeline?page={page}") or []))


@pytest.fixture
def pull(work, gitea):
    return Pull(work, gitea)


def test_a_comment_gets_one_reply_with_a_table_a_target(gitea, pull):
    run = pull.say("Let's see.\r\n/lanelab -amd -arm", token=gitea.invite("keeper", "admin"))
    assert run.all() == {"accept": "success", "measure-amd": "success", "measure-arm": "success",
                         "measure-idle": "skipped", "reply": "success"}, run.log
    assert len(gitea.comments(1)) == 2 and pull.answer().count("1.50x slower") == 2
    page = gitea.server.call("POST", "markdown", {"Text": pull.answer(), "Mode": "gfm"})
    assert page.count("<table>") == 2 and "lanelab reply" not in page
    assert not any(token in run.log for token in gitea.server.tokens.values())


def test_a_push_after_the_comment_is_refused_whatever_its_dates(work, gitea, pull):
    token = gitea.invite("keeper", "admin")
    work.env.update(GIT_AUTHOR_DATE="2001-01-01T00:00:00Z", GIT_COMMITTER_DATE="2001-01-01T00:00:00Z")
    for force in "", "+":
        run = pull.say("/lanelab", token=token)
        if force:
            git(work, "reset", "-q", "--hard", pull.base)
        change(work, 120)
        head = change(work, 130 + len(force))
        pull.push(force)
        assert run.all()["reply"] == "skipped" and "moved after the comment" in pull.answer(), run.log
        pull.say("/lanelab", token=token).job("accept")
        assert "Measuring" in pull.answer() and head in pull.answer()


def test_a_reader_gets_no_answer_and_a_weak_token_is_explained(gitea, pull):
    gitea.invite("reader", "read")
    assert pull.say("/lanelab", "reader", gitea.invite("keeper", "admin")).all()["reply"] == "skipped"
    run = pull.say("/lanelab")
    assert run.all()["accept"] == "failure" and "an admin's token" in run.log
    assert len(gitea.comments(1)) == 2


def test_the_acknowledgement_is_replaced_when_nothing_was_measured(gitea, pull):
    run = pull.say("/lanelab", token=gitea.invite("keeper", "admin"))
    run.job("accept")
    run.results["measure-amd"] = "cancelled"
    run.job("reply")
    assert "Cancelled" in pull.answer() and len(gitea.comments(1)) == 2
