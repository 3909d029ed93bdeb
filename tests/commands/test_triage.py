"""The ledger of findings: ids, ranges, marks and recoveries as data arrive."""

import json
import os

import pytest

from histories import commit, findings, levels, record, statuses

SLOWER = {"sum": levels(100, (20, 120))}


def triage(work, *arguments):
    return json.loads(work.lanelab("triage", "--format=json", *arguments).stdout)["findings"]


def identities(work, *options):
    return [(found["id"], found["base"], found["first"], found["commit"]) for found in findings(work, *options)]


@pytest.mark.parametrize("seed", range(2, 4))
def test_a_noisy_finding_keeps_its_id_and_range(work, seed):
    benchmarks = {f"b{i}": levels(100, (40 + 9 * i, 107), noise=0.03, seed=10 * seed + i) for i in range(4)}
    seen, later = {}, {commit(number) for number in range(30, 200)}
    for end in range(80, 200, 10):
        record(work, range(end), benchmarks)
        for found in findings(work):
            if found["kind"] == "regression" and found["points_after"] >= 10 and found["first"] in later:
                seen.setdefault(found["name"], set()).add((found["id"], found["base"], found["first"]))
    assert [len(versions) for versions in seen.values()] == [1] * 4


def test_a_range_narrows_as_commits_are_filled_in(work):
    benchmarks = {"sum": levels(100, (63, 120))}
    record(work, range(0, 140, 5), benchmarks)
    ((name, *wide),) = identities(work)
    assert wide == [commit(60), commit(65), commit(65)]
    record(work, range(61, 65), benchmarks)
    assert identities(work) == [(name, commit(62), commit(63), commit(63))]


def test_a_mark_outlives_the_exclusion_of_its_first_run(work):
    record(work, range(40), SLOWER)
    ((name, *_),) = identities(work)
    work.lanelab("triage", "noise", name)
    work.lanelab("history", "exclude", commit(20))
    assert identities(work) == [(name, commit(19), commit(21), commit(21))]
    assert statuses(work) == [(21, "regression", "noise")]


def test_an_unmarked_finding_goes_with_its_runs_and_returns_as_itself(work):
    record(work, range(25), SLOWER)
    before = identities(work)
    work.lanelab("history", "exclude", *map(commit, range(20, 25)))
    assert len(before) == 1 and identities(work) == []
    work.lanelab("history", "include", *map(commit, range(20, 25)))
    assert identities(work) == before


def test_a_refuted_finding_goes_unless_it_was_marked(work):
    for number in (0, 1):
        record(work, range(26), SLOWER, f"--db={number}.db")
    work.lanelab("triage", "confirmed", commit(20), "--db=1.db")
    for number in (0, 1):
        for seed in (1, 2):
            record(work, range(20, 26), {"sum": levels(100, seed=seed)}, f"--db={number}.db")
    assert statuses(work, "--db=0.db") == []
    assert statuses(work, "--db=1.db") == [(20, "regression", "recovered")]


def test_noise_hides_no_real_regression_after_it(work):
    benchmarks = {"sum": levels(100, (20, 105), (26, 200))}
    record(work, range(26), benchmarks)
    work.lanelab("triage", "noise", commit(20))
    record(work, range(50), benchmarks)
    assert statuses(work) == [(20, "regression", "noise"), (26, "regression", "new")]


def test_a_mark_passes_from_an_echo_to_its_time(work):
    rate = {("sum", "MB/s"): levels(120, (20, 100))}
    record(work, range(40), rate)
    (alone,) = triage(work, "noise", commit(20))
    record(work, range(40), {**rate, **SLOWER})
    (found,) = findings(work)
    assert (found["id"], found["metric"], found["status"]) == (alone["id"], "time", "noise")


@pytest.mark.parametrize(
    "steps, regressions",
    [
        ([(15, 150), (30, 100)], ["recovered"]),
        ([(15, 150), (30, 120)], ["new"]),
        ([(15, 150), (30, 120), (45, 101)], ["recovered"]),
        ([(15, 120), (30, 150), (45, 100)], ["recovered", "recovered"]),
        ([(15, 120), (30, 150), (45, 120)], ["new", "recovered"]),
        ([(15, 150), (30, 100), (45, 150)], ["recovered", "new"]),
        ([(15, 1000), (30, 115)], ["new"]),
    ],
)
def test_a_recovery_closes_what_it_undoes(work, steps, regressions):
    record(work, range(60), {"sum": levels(100, *steps)})
    found = findings(work)
    assert [each["status"] for each in found if each["kind"] == "regression"] == regressions
    improvements = {each["id"] for each in found if each["kind"] == "improvement"}
    assert all((each["recovered_by"] in improvements) == (each["status"] == "recovered") for each in found)


def test_a_count_recovers_to_zero(work):
    record(work, range(45), {("sum", "allocs/op"): levels(0, (15, 2), (30, 0), noise=0)})
    assert statuses(work) == [(15, "regression", "recovered"), (30, "improvement", "new")]
    assert "from 0" in work.lanelab("detect", "--all").stdout


def test_marks_by_id_prefix_and_commit(work):
    others = {"sort": levels(5, (20, 9)), "copy": levels(7, (35, 9)), "find": levels(9, (9, 7))}
    record(work, range(50), {**SLOWER, **others})
    ids = {found["name"]: found["id"] for found in triage(work)}
    assert set(ids) == {"sum", "sort", "copy"}
    (marked,) = triage(work, "confirmed", ids["copy"][:5].upper(), "--note=mine")
    assert marked["status"] == "confirmed"
    assert work.lanelab("triage", commit(20)[:7], "expected").stdout.startswith("Marked 2 findings as expected")
    assert [(found["name"], found["note"]) for found in triage(work)] == [("copy", "mine")]
    assert [found["note"] for found in triage(work, "fixed", ids["copy"])] == ["mine"]
    assert triage(work) == [] and work.lanelab("detect").stdout.startswith("No open regressions, 1 improvement")
    assert len(triage(work, "--status=expected")) == 2 and len(triage(work, "--all")) == 4
    work.lanelab("triage", "new", commit(20), ids["copy"], "--filter=s[u]m", "--filter=copy")
    assert {(found["name"], found["note"]) for found in triage(work)} == {("sum", None), ("copy", None)}
    assert "points around" in work.lanelab("triage", ids["sum"]).stdout


def test_a_mistake_marks_nothing(work):
    record(work, range(40), {f"sum/n={i}": levels(100, (20, 120), seed=i) for i in range(17)})
    ids = [found["id"] for found in triage(work)]
    shared = next(name[0] for name in ids if sum(other[0] == name[0] for other in ids) > 1)
    for arguments, message in [
        (["noise", ids[0], "nonesuch"], "no finding's id"),
        (["noise", shared], "give more of it"),
        (["noise", commit(5)], "has no finding"),
        (["noise", ""], "empty"),
        (["noise"], "name the findings"),
        (["noise", "fixed", ids[0]], "one mark"),
        ([ids[0], "--note=x"], "goes with a mark"),
        (["--status=odd"], "is not new"),
    ]:
        assert message in work.complaint("triage", *arguments)
    assert len(triage(work)) == 17


def test_two_machines_agree_and_their_marks_merge(work):
    benchmarks = {**SLOWER, "sort": levels(5, (30, 9))}
    record(work, range(45), benchmarks, "--db=a.db")
    record(work, range(44, -1, -1), benchmarks, "--db=b.db")
    assert identities(work, "--db=a.db") == identities(work, "--db=b.db")
    work.lanelab("triage", "confirmed", commit(20), "--db=a.db")
    work.lanelab("triage", "expected", commit(30), "--note=naïve\nsort", "--db=a.db")
    work.lanelab("triage", "noise", commit(20), "--db=b.db")
    for name in "ba":
        work.lanelab("history", "export", "shared", f"--db={name}.db")
    for name in "abc":
        work.lanelab("history", "import", "shared", f"--db={name}.db")
        marks = [(found["status"], found["note"]) for found in findings(work, f"--db={name}.db")]
        assert marks == [("noise", None), ("expected", "naïve\nsort")]


def test_detecting_again_writes_nothing(work):
    record(work, range(40), SLOWER)
    first, state = findings(work), work.state()
    assert findings(work) == first and findings(work, "--rule=dotnet")[0]["id"] == first[0]["id"]
    assert work.state() == state


def test_a_read_only_history_gives_the_same_findings(work):
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for name in ("kept", "free"):
        record(work, range(40), SLOWER, f"--db={name}.db")
    (work.path / "kept.db").chmod(0o444)
    done = work.run(*humble, work.program, "detect", "--db=kept.db", "--format=json", status=1)
    assert json.loads(done.stdout)["findings"] == findings(work, "--db=free.db") and "not remembered" in done.stderr
    refused = work.run(*humble, work.program, "triage", "noise", commit(20), "--db=kept.db", status=2)
    assert "read-only" in refused.stderr
