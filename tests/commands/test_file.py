"""What `file` files, and how it knows its issues again. The forge is the mock of GitHub."""

import re
import threading

import pytest

from filing import Project, steps
from histories import commit
from github import ACTIONS, LONGEST_BODY

SLOWER, FASTER = steps((20, 150)), steps((20, 60))
OWNERS = "[benchmarks sum*]\nlabels = perf, area: sums\nowners = @summer team/maths\n[benchmarks dot]\nlabels = dots\n"


@pytest.fixture
def project(work, github):
    return Project(work, github.settings + OWNERS)


@pytest.fixture
def filed(project, github):
    project.record({"sum": SLOWER})
    assert project.post() == ["open"]
    github.requests.clear()
    return github.issues[0]


def labels(issue):
    return [label["name"] for label in issue["labels"]]


def test_a_preview_needs_nothing(work):
    project = Project(work)
    project.record({"sum": SLOWER, "dot": SLOWER, "max": FASTER, "min": steps()})
    regression, improvement = project.file()
    assert regression["title"].startswith("[Perf] 2 regressions") and "1 improvement in `max`" in improvement["title"]
    assert "`sum`" in regression["body"] and "min" not in regression["body"].split()
    assert "2 to file" in work.lanelab("file").stdout


def test_a_preview_asks_the_forge_nothing(project, github):
    project.record({"sum": SLOWER})
    assert project.file()[0]["owners"] == ["summer", "team/maths"]
    assert github.requests == []


def test_an_issue_has_its_labels_and_owners_and_is_filed_once(project, github, filed):
    assert labels(filed) == [label["name"] for label in github.labels] == ["perf", "area: sums"]
    assert "@summer @team/maths" in filed["body"] and f"{commit(19)}...{commit(20)}" in filed["body"]
    project.record({"sum": SLOWER}, range(40, 50))
    assert project.post() == ["unchanged"] and github.writes() == []


def test_one_issue_for_each_range_machine_and_direction(project, github):
    project.record({"sum": SLOWER, "dot": steps((30, 200)), "max": FASTER})
    project.record({"sum": SLOWER}, machine="other")
    assert project.post() == ["open"] * 4
    assert project.post() == ["unchanged"] * 4 and len(github.issues) == 4


@pytest.mark.parametrize("start, commits", [(20, range(40)), (22, range(40)), (19, range(10, 40)),
                                            (20, [*range(18), *range(23, 40)])])
def test_it_is_known_after_a_lost_database_and_edits(project, github, filed, start, commits):
    filed.update(title="Mine now", labels=[], body=filed["body"].replace("\n", "\r\n"))
    project.replace({"sum": steps((start, 150))}, commits)
    assert project.post() in (["unchanged"], ["update"])
    assert len(github.issues) == 1 and filed["title"] == "Mine now" and filed["labels"] == []


def test_a_narrowed_range_updates_it_even_when_it_splits(project, github):
    benchmarks = {"sum": steps((22, 150)), "dot": steps((27, 150))}
    project.record(benchmarks, [*range(20), *range(30, 50)])
    project.post()
    project.record(benchmarks, range(20, 30))
    assert project.post() == ["update"] and project.post() == ["unchanged"]
    assert all(f"{commit(index - 1)}...{commit(index)}" in github.issues[0]["body"] for index in (22, 27))


def test_a_second_step_nearby_is_another_issue(project):
    project.record({"sum": SLOWER}, [*range(20), *range(25, 40)])
    assert project.post() == ["open"]
    project.replace({"sum": steps((20, 150), (28, 300))})
    assert project.post() == ["update", "open"]


def test_more_findings_update_it_and_keep_what_people_wrote(project, github, filed):
    filed["body"] = "Above.\n" + filed["body"].replace("\nOwners:", "\nAmong.\nOwners:") + "\nBelow."
    filed["labels"].pop()
    project.replace({"sum": SLOWER, "dot": SLOWER})
    assert project.post() == ["update"]
    project.replace({"sum": SLOWER, "dot": SLOWER, "max": SLOWER})
    assert project.post() == ["update"] and "3 regressions" in filed["title"] and "`max`" in filed["body"]
    assert [filed["body"].count(words) for words in ("Above.", "Among.", "Below.", "Owners:")] == [1] * 4
    assert labels(filed) == ["perf", "dots"]


def test_a_filter_does_not_shrink_it(project, github):
    project.record({"sum": SLOWER, "dot": SLOWER})
    project.post()
    assert project.post("--filter=dot") == ["unchanged"] and "`sum`" in github.issues[0]["body"]


def test_a_closed_one_stays_closed(project, github, filed):
    filed["state"] = "closed"
    project.replace({"sum": SLOWER, "dot": SLOWER})
    assert project.post() == ["closed"] and github.writes() == []


def test_a_recovery_gets_one_comment_and_no_issue(project, github):
    benchmarks = {"sum": steps((20, 150), (45, 100)), "dot": steps((20, 150), (65, 100))}
    for commits in range(40), range(40, 60), range(60, 80):
        project.record(benchmarks, commits)
        project.post()
    (comment,) = github.comments
    assert len(github.issues) == 1 and commit(45)[:7] in comment["body"] and commit(65)[:7] in comment["body"]
    github.requests.clear()
    project.replace(benchmarks, range(80))
    project.post()
    assert [request.path for request in github.requests] == ["issues"]


def test_what_is_over_or_marked_is_not_filed(project, github):
    project.record({"over": steps((10, 150), (25, 100)), "noise": SLOWER, "expected": steps((30, 150))})
    for name in "noise", "expected":
        project.mark(name, name)
    assert set(project.post()) == {"dismissed"} and github.writes() == []


def test_a_side_branch_is_not_filed(project, work):
    project.record({"sum": steps()})
    project.record({"sum": SLOWER}, hashes=lambda index: commit(-index), branch="side")
    assert project.post() == [] and project.post("--branch=side") == ["open"]


def test_the_cap_takes_the_newest_regressions_and_names_the_rest(project, github, work):
    project.record({"max": steps((90, 50)), **{f"b{at}": steps((at, 150)) for at in range(10, 90, 10)}}, range(100))
    out = work.lanelab("file", "--post").stdout
    assert [re.search("`(.*?)`", issue["title"])[1] for issue in github.issues] == ["b80", "b70", "b60", "b50", "b40"]
    assert "4 over the cap" in out and all(f"`{name}`" in out for name in ("b30", "b10", "max"))
    assert project.post("--days=72", "--cap=9").count("open") == 2


def test_days_spare_a_change_that_could_not_be_seen_sooner(project):
    project.record({"old": steps((10, 150)), "new": steps((34, 150))})
    assert [filing["action"] for filing in project.file("--days=1")] == ["open", "dismissed"]


@pytest.mark.parametrize("author, token, known", [
    ("stranger", ACTIONS, False), ("other[bot]", ACTIONS, False), ("owner", ACTIONS, True),
    ("app[bot]", "app[bot]", True), (ACTIONS, "person", True), ("person", "person", True)])
def test_whose_fingerprint_counts(project, github, filed, author, token, known):
    filed["user"]["login"], github.login = author, token
    assert project.post() == ["unchanged" if known else "open"]


def test_a_stranger_whose_access_is_hidden_stops_nothing(project, github, filed):
    filed["user"]["login"] = "stranger"
    github.fail("GET", "collaborators/.*", 403, times=9)
    assert project.post() == ["open"]


def test_pull_requests_quotations_and_newer_fingerprints(project, github, filed, work):
    github.add_issue("owner", "Quoted", "> " + filed["body"])
    filed["pull_request"] = {"url": ""}
    assert project.post() == ["open"]
    github.issues[2]["body"] = github.issues[2]["body"].replace('"version":1', '"version":2')
    assert "newer lanelab" in work.complaint("file", "--post")


def test_it_is_found_behind_thousands_of_issues(project, github, filed):
    for _ in range(3500):
        github.add_issue("stranger", "Help")
    assert project.post() == ["unchanged"] and len(github.requests) < 35


def test_names_forge_no_fingerprint(project, github, filed):
    forged = "x\n" + filed["body"].split("\n")[0] + "\n<!-- lanelab end -->"
    github.issues.clear()
    project.replace({forged: steps((30, 150))}, subject=forged)
    project.post()
    assert github.issues[0]["body"].count("<!-- lanelab ") == 2
    project.replace({"sum": SLOWER})
    assert project.post() == ["open"]


def test_a_huge_report_fits_and_says_so(project, github):
    names = [f"family{index % 10}/{'long_' * 60}{index}" for index in range(600)]
    project.record({**dict.fromkeys(names, steps((10, 150))), **{f"calm{i}": steps() for i in range(300)}}, range(20))
    assert project.post() == ["open"]
    body = github.issues[0]["body"]
    assert len(body) <= LONGEST_BODY and "lanelab ab " in body and "is left out" in body
    assert project.post() == ["unchanged"]


def test_two_runs_at_once_leave_one_open(project, github, work):
    project.record({"max": SLOWER})
    both = threading.Barrier(2, timeout=60)
    github.before = lambda request: (request.method, request.path) == ("POST", "issues") and both.wait()
    runs = [work.start(work.program, "file", "--post") for _ in range(2)]
    assert all("issues/1" in run.communicate()[0] and run.returncode == 0 for run in runs)
    assert [issue["state"] for issue in github.issues] == ["open", "closed"]
    assert project.post() == ["unchanged"]


def test_the_next_run_closes_a_twin_that_a_crash_left(project, github, filed):
    twin = github.add_issue(ACTIONS, filed["title"], filed["body"])
    project.post()
    assert (filed["state"], twin["state"], twin["body"]) == ("open", "closed", "Duplicate of #1")


@pytest.mark.parametrize("text, message", [
    ("[benchmarks a]\nlabel = x", 'lanelab.ini:2: "label" is not a setting of [benchmarks a]'),
    ("owners = x", "belongs under a heading"), ("[benchmarks]\nowners = a`b", 'owners: "a`b" is not'),
    ("[benchmarks]\nlabels = " + "x" * 51, "over 50"), ("[targets]\na = b\nA = c", 'lanelab.ini:3: "A" is set twice')])
def test_bad_settings_are_placed(work, text, message):
    work.write("lanelab.ini", text)
    assert message in work.complaint("file")


def test_headings_are_read_as_people_type_them(work):
    text = '[ Benchmarks  "s*" ] # sums\r\nLabels =\xa0"a", "b c";\r\nOWNERS=@x, @y,\r\n[lanelab]\r\nthreshold = 2'
    project = Project(work, text)
    project.record({"sum": SLOWER})
    (filing,) = project.file()
    assert (filing["labels"], filing["owners"]) == (["a", "b c"], ["x", "y"])


@pytest.mark.parametrize("option, message", [
    ("--cap=many", '--cap: "many"'), ("--days=-1", "--days"), ("--cc=clang", "need --confirm")])
def test_bad_options(work, option, message):
    assert message in work.complaint("file", option)
