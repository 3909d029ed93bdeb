"""The workflows, started by a real Gitea for a real pull request or push."""

from gitea_runner import Runner
from pulls import SETTINGS, change, with_past
from runner import lanelab_source
from workspace import wait_for


class Pull:
    def __init__(self, work, gitea, private=True, author="owner"):
        """A private repository makes each fetch need its token."""
        self.work, self.gitea = work, gitea
        gitea.call("PATCH", "", {"private": private, "has_actions": True})
        gitea.call("POST", "actions/variables/LANELAB_SOURCE", {"value": lanelab_source(work)})
        gitea.invite("keeper", "admin")
        token = gitea.server.new_token("keeper", "write:issue", "read:repository", "read:user")
        gitea.call("PUT", "actions/secrets/LANELAB_TOKEN", {"data": token})
        change(work, 100, SETTINGS + "[targets]\namd = a\narm = b\nidle = b\n")
        work.lanelab("init", "--forge=gitea")
        for name in "check", "history":
            (work.path / f".gitea/workflows/lanelab-{name}.yml").unlink()
        self.base = change(work)
        work.git("push", "-q", gitea.push_url(), "main")
        wait_for(lambda: gitea.call("GET", "branches"))
        work.git("checkout", "-qb", "topic")
        self.head = change(work, 150)
        if author != "owner":
            gitea.call("POST", "forks", {}, author)
        work.git("push", "-q", gitea.push_url(author).replace("/owner/", f"/{author}/"), "topic")
        branches = f"repos/{gitea.name.replace('owner', author)}/branches"
        wait_for(lambda: len(gitea.server.call("GET", branches, user=author)) == 2)
        head = "topic" if author == "owner" else f"{author}:topic"
        gitea.call("POST", "pulls", {"title": "Faster", "head": head, "base": "main"}, author)
        self.runner = Runner(work, gitea, ["a", "b"])

    def say(self, text, user="owner", number=1):
        self.gitea.call("POST", f"issues/{number}/comments", {"body": text}, user)

    def accept(self, words, number=1):
        """Runs only first jobs, until one has answered with `words`."""
        count = len(self.gitea.comments(number))
        while not any(words in comment["body"] for comment in self.gitea.comments(number)[count:]):
            task = self.runner.take()
            if task["context"]["job"] == "accept":
                assert self.runner.run(task)[1] != "failure", self.runner.log
            else:
                self.runner.finish(task, "skipped")
        return True

    def answer(self, number=1):
        return self.gitea.comments(number)[-1]["body"]

    def push(self, force=""):
        head = self.work.git("rev-parse", "HEAD")
        self.work.git("push", "-q", self.gitea.push_url(), f"{force}topic")
        wait_for(lambda: any(head in event["body"] for page in range(1, 9)
                             for event in self.gitea.call("GET", f"issues/1/timeline?page={page}") or []))


def test_a_comment_gets_one_reply_with_a_table_a_target(work, gitea):
    pull = Pull(work, gitea)
    pull.say("Let's see.\r\n/lanelab -amd -arm")
    results = pull.runner.until("reply")
    assert results == dict.fromkeys(["accept", "measure-amd", "measure-arm", "reply"], "success"), pull.runner.log
    assert len(gitea.comments(1)) == 2 and pull.answer().count("1.50x slower") == 2
    page = gitea.server.call("POST", "markdown", {"Text": pull.answer(), "Mode": "gfm"})
    assert page.count("<table>") == 2 and "lanelab reply" not in page
    assert not any(token in pull.runner.log for token in gitea.server.issued)


def test_a_push_after_the_comment_is_refused_whatever_its_dates(work, gitea):
    pull = Pull(work, gitea)
    work.env.update(GIT_AUTHOR_DATE="2001-01-01T00:00:00Z", GIT_COMMITTER_DATE="2001-01-01T00:00:00Z")
    for force in "", "+":
        pull.say("/lanelab")
        if force:
            work.git("reset", "-q", "--hard", pull.base)
        change(work, 120 + len(force))
        head = change(work, 130)
        pull.push(force)
        assert pull.accept("moved after the comment") and f"vs {head}" in pull.answer()
    pull.say("/lanelab")
    assert pull.accept("Measuring") and head in pull.answer()


def test_a_forks_pull_request_is_asked_about_under_an_issue(work, gitea):
    pull = Pull(work, gitea, private=False, author="stranger")
    pull.say("/lanelab")
    assert pull.runner.run(pull.runner.take()) == ("accept", "failure") and "ask under an issue" in pull.runner.log
    gitea.call("POST", "issues", {"title": "Benchmarks"})
    pull.say("/lanelab -commit #1", "stranger", 2)
    pull.say("/lanelab -commit #1", "owner", 2)
    assert pull.accept("Measuring", 2) and pull.head in pull.answer(2) and len(gitea.comments(2)) == 3
    while (task := pull.runner.take())["context"]["job"] != "reply" or "request" not in str(task["needs"]):
        pull.runner.finish(task, "cancelled")
    pull.runner.run(task)
    assert "Cancelled" in pull.answer(2) and len(gitea.comments(2)) == 3


def test_a_push_is_filed_once_with_the_jobs_own_token(work, gitea):
    gitea.call("PATCH", "", {"has_actions": True})
    gitea.call("POST", "actions/variables/LANELAB_SOURCE", {"value": lanelab_source(work)})
    change(work)
    work.git("remote", "add", "origin", gitea.push_url())
    work.git("push", "-q", "origin", "main")
    with_past(work, SETTINGS + "[targets]\ndefault = a\n[benchmarks]\nlabels = perf\n")
    work.lanelab("init", "--forge=gitea")
    runner = Runner(work, gitea, ["a"])
    for _ in range(2):
        change(work)
        work.git("push", "-q", "origin", "main")
        assert runner.until("report") == {"record": "success", "report": "success"}, runner.log
        filed = gitea.issues()[0]
        gitea.call("POST", "issues", {"title": "Copied", "body": filed["body"]}, "stranger")
    assert [issue["user"]["login"] for issue in gitea.issues()] == ["gitea-actions", "stranger", "stranger"]
    assert [label["name"] for label in filed["labels"]] == ["perf"]
    assert work.git("ls-remote", "origin", "lanelab-dashboard")
