"""Steps 1 and 3 against the mock of GitHub."""

import json

import pytest

from pulls import SETTINGS, change, prose, request, with_branch

BEFORE, ASKED, AFTER = "2030-01-01T11:59:59Z", "2030-01-01T12:00:00Z", "2030-01-01T12:00:01Z"


class Pull:
    """Number 1, from a fork. Its commits are at `origin`, and the checkout has only main."""

    def __init__(self, work, github):
        self.work, self.github = work, github
        self.base, self.head = with_branch(work, SETTINGS + github.settings + "[targets]\namd = a, b\narm = c\n")
        work.git("clone", "-q", "--bare", "--single-branch", "-b", "main", ".", work.top / "origin")
        work.git("remote", "add", "origin", work.top / "origin")
        work.git("push", "-q", "origin", "topic:refs/pull/1/head")
        work.git("checkout", "-q", "main")
        work.git("branch", "-qD", "topic")
        self.issue = github.add_issue("stranger", "Faster", pull_request={"url": ""})
        self.record = {"base": {"ref": "main", "sha": self.base},
                       "head": {"ref": "topic", "sha": self.head, "repo": {"full_name": "stranger/project"}}}
        self.pushes = [{"after": self.head, "timestamp": BEFORE}]
        github.routes["GET", "pulls/1"] = lambda request: (200, self.record)
        github.routes["GET", "/repos/stranger/project/activity"] = \
            lambda request: (200, self.pushes) if request.query["ref"] == "refs/heads/topic" else (404, {})

    def say(self, text, login="owner", action="created", **more):
        """Gives the bot's answer, or None."""
        comment = {**self.github.add_comment(1, login, text), "created_at": ASKED, **more}
        self.work.write("event.json", json.dumps({"action": action, "issue": self.issue, "comment": comment}))
        outputs = self.work.top / "outputs"
        outputs.write_text("")
        self.work.lanelab("bot", "accept", "--event=event.json", "--step-outputs", outputs)
        self.outputs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        last = self.github.comments[-1]
        return last["body"] if last["id"] != comment["id"] else None


@pytest.fixture
def pull(work, github):
    return Pull(work, github)


def test_the_acknowledgement_becomes_the_reply(work, github, pull):
    assert "@owner Measuring `/lanelab -arm -amd`" in pull.say("/lanelab -arm -amd")
    matrix = json.loads(pull.outputs["matrix"])
    assert matrix == [{"name": "arm", "labels": ["c"]}, {"name": "amd", "labels": ["a", "b"]}]
    assert (request(work)["before"]["commit"], request(work)["after"]["commit"]) == (pull.base, pull.head)
    work.lanelab("bot", "accept", "--event=event.json")
    work.lanelab("bot", "measure")
    github.routes["GET", "actions/runs/5/artifacts"] = \
        lambda request: (200, {"artifacts": [{"name": "lanelab-arm", "id": 77}]})
    work.lanelab("bot", "reply", "--post", f"--run={github.url}/actions/runs/5")
    asked, reply = (comment["body"] for comment in github.comments)
    assert "1.50x slower" in reply and "No result came" in reply and "Measuring" not in reply
    assert f"[Artifacts]({github.url}/actions/runs/5/artifacts/77)" in reply
    assert pull.say(reply + "\n/lanelab") is None


def test_only_a_writers_new_comment_counts(github, pull):
    assert pull.say("/lanelab", "stranger", author_association="OWNER") is None
    assert pull.say("/lanelab", action="edited") is None
    assert pull.say("/lanelab", "github-actions[bot]") is None
    assert pull.say("> /lanelab") is None
    assert not pull.outputs and not github.writes()
    github.permissions["friend"] = "write"
    assert "@friend Measuring" in pull.say("/lanelab", "friend")


def test_a_bad_command_gets_usage_and_mentions_nobody_else(pull):
    answer = pull.say("/lanelab -@victim")
    assert "Targets: -amd -arm" in answer and "victim" in answer and not pull.outputs
    assert prose(answer).count("@") == 1


def test_a_head_that_moved_is_refused_unless_named_in_full(pull):
    for push in {"timestamp": AFTER}, {"timestamp": ASKED}, {"after": pull.base}:
        pull.pushes[0] = {"after": pull.head, "timestamp": BEFORE, **push}
        assert f"-commit {pull.base} vs {pull.head}" in pull.say("/lanelab") and not pull.outputs
    for name in "#1", "HEAD", pull.head[:12]:
        assert "moved after the comment" in pull.say(f"/lanelab -commit main vs {name}")
    assert "Measuring" in pull.say(f"/lanelab -commit main vs {pull.head}")


def test_a_fork_that_hides_its_pushes_is_judged_by_its_last(github, pull):
    github.fail("GET", ".*/activity", 404, times=2)
    for pushed, words in (AFTER, "pushed to after the comment"), (BEFORE, "Measuring"):
        pull.record["head"]["repo"]["pushed_at"] = pushed
        assert words in pull.say("/lanelab")


def test_the_base_is_the_merge_base_and_the_settings_are_the_tips(work, pull):
    tip = change(work, 90)
    work.git("push", "-q", "origin", "main")
    pull.say("/lanelab")
    assert (request(work)["before"]["commit"], pull.outputs["base"]) == (pull.base, tip)
    work.git("merge", "-q", "-s", "ours", pull.head)
    work.git("push", "-q", "origin", "main")
    pull.record["merged"] = True
    assert "Measuring" in pull.say("/lanelab") and request(work)["before"]["commit"] == pull.base


def test_an_issue_needs_commits(pull):
    pull.issue["pull_request"] = None
    assert "not a pull request" in pull.say("/lanelab")
    assert "Measuring" in pull.say("/lanelab -commit #1")
