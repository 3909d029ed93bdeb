"""The bot's workflow, started by a real Gitea for a real pull request."""

import pytest

from gitea_runner import Runner
from pulls import SETTINGS, change, git
from runner import lanelab_source
from workspace import wait_for


class Pull:
    def __init__(self, work, gitea, private=True, author="owner"):
        """A private repository makes each fetch need its token."""
        self.work, self.gitea = work, gitea
        gitea.call("PATCH", "", {"private": private, "has_actions": True})
        gitea.call("POST", "actions/variables/LANELAB_SOURCE", {"value": lanelab_source(work)})
        gitea.call("PUT", "actions/secrets/LANELAB_TOKEN", {"data": gitea.invite("keeper", "admin")})
        change(work, 100, SETTINGS + "[targets]\namd = a\narm = b\nidle = b\n")
        work.lanelab("init", "--forge=gitea")
        for name in "check", "history":
            (work.path / f".gitea/workflows/lanelab-{name}.yml").unlink()
        self.base = change(work)
        git(work, "push", "-q", gitea.push_url(), "main")
        wait_for(lambda: gitea.call("GET", "branches"))
        git(work, "checkout", "-qb", "topic")
        self.head = change(work, 150)
        if author != "owner":
            gitea.call("POST", "forks", {}, author)
        git(work, "push", "-q", gitea.push_url(author).replace("/owner/", f"/{author}/"), "topic")
        branches = f"repos/{gitea.name.replace('owner', author)}/branches"
        wait_for(lambda: len(gitea.server.call("GET", branches, user=author)) == 2)
        head = "topic" if author == "owner" else f"{author}:topic"
        gitea.call("POST", "pulls", {"title": "Faster", "head": head, "base": "main"}, author)
        self.runner = Runner(work, gitea, ["a", "b"])

    def say(self, text, user="owner", number=1):
        self.gitea.call("POST", f"issues/{number}/comments", {"body": text}, user)

    def accept(self):
        """Runs the first job alone."""
        while (task := self.runner.take())["context"]["job"] != "accept":
            self.runner.finish(task, "skipped")
        return self.runner.run(task)[1]

    def answer(self, number=1):
        return self.gitea.comments(number)[-1]["body"]

    def push(self, force=""):
        head = git(self.work, "rev-parse", "HEAD")
        git(self.work, "push", "-q", self.gitea.push_url(), f"{force}topic")
        wait_for(lambda: any(head in event["body"] for page in range(1, 9)
                             for event in self.gitea.call("GET", f"issues/1/timeline?page={page}") or []))


def test_a_comment_gets_one_reply_with_a_table_a_target(work, gitea):
    pull = Pull(work, gitea)
    pull.say("Let's see.\r\n/lanelab -amd -arm")
    results = pull.runner.until("reply")
    assert {name for name in results if results[name] == "success"} == \
        {"accept", "measure-amd", "measure-arm", "reply"}, pull.runner.log
    assert len(gitea.comments(1)) == 2 and pull.answer().count("1.50x slower") == 2
    page = gitea.server.call("POST", "markdown", {"Text": pull.answer(), "Mode": "gfm"})
    assert page.count("<table>") == 2 and "lanelab reply" not in page
    assert not any(token in pull.runner.log for token in gitea.server.tokens.values())


def test_fork(work, gitea):
    pull = Pull(work, gitea, private=False, author="stranger")
    pull.say("/lanelab")
    task = pull.runner.take()
    print(list(task["secrets"]), task["context"]["sha"] == pull.base, task["context"]["ref"])
    print(pull.runner.run(task), pull.runner.log, pull.answer())
    assert 0
