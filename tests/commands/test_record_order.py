"""The order of a history's commits."""

import random
import shutil

import pytest

from recording import commit, listing, record, results, values


def without_repository(work):
    shutil.copy(work.path / ".lanelab/history.db", work.top / "copy.db")
    return values(work, "copy.db", folder="..")


def backwards_in_time(work, count):
    return [commit(work, f"2024-01-{28 - index:02}T00:00:00Z", f"Change {index}") for index in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_ancestry_overrules_dates_and_arrival(work, seed):
    hashes = backwards_in_time(work, 12)
    picked = random.Random(seed).sample(range(12), 6)
    for index in picked:
        record(work, results(index + 1), "--commit", hashes[index])
    assert values(work) == without_repository(work) == sorted(index + 1 for index in picked)
    assert listing(work)["runs"][0]["subject"] == f"Change {max(picked)}"


def test_a_merge_comes_after_both_its_parents(work):
    hashes = [commit(work, "2024-01-09T00:00:00Z")]
    work.git("checkout", "-qb", "side")
    commit(work, "2024-01-08T00:00:00Z")
    hashes.append(commit(work, "2024-01-07T00:00:00Z"))
    work.git("checkout", "-q", "main")
    commit(work, "2024-01-06T00:00:00Z")
    work.git("merge", "-qm", "Merge", "side")
    hashes.append(commit(work, "2024-01-01T00:00:00Z"))
    for index in (2, 0, 1):
        record(work, results(index + 1), "--commit", hashes[index])
    assert without_repository(work) == [1, 2, 3]


def test_commits_that_a_rebase_left_behind_go_before_their_replacements(work):
    base = commit(work)
    for value, day in enumerate([2, 3, 4, 5], 1):
        if day == 4:
            work.git("reset", "-q", "--hard", base)
        record(work, results(value), "--commit", commit(work, f"2024-01-0{day}T00:00:00Z"))
    assert values(work) == [1, 2, 3, 4]


def test_a_repository_that_turns_up_later_sets_the_order(work):
    hashes = backwards_in_time(work, 4)
    for index in (3, 0, 2):
        record(work, results(index + 1), "--commit", hashes[index][:8], "--db=away.db", folder="..")
    assert values(work, "away.db", folder="..") == [4, 1, 3]
    assert values(work, "../away.db") == values(work, "away.db", folder="..") == [1, 3, 4]


def test_shallow_clones_keep_the_order_and_a_whole_one_mends_their_gaps(work):
    hashes = backwards_in_time(work, 5)
    for index in (0, 1, 2, 4):
        work.git("init", "-q", f"../clone{index}")
        where = {"folder": f"../clone{index}"}
        work.git("fetch", "-q", "--depth=1", work.path.as_uri(), hashes[index], **where)
        work.git("checkout", "-q", "FETCH_HEAD", **where)
        record(work, results(index + 1), "--db=../ci.db", **where)
        if index == 2:
            assert values(work, "../ci.db", **where) == [1, 2, 3]
    assert values(work, "../ci.db") == [1, 2, 3, 5]


def test_without_git_dates_and_then_arrival_decide(work):
    dates = ["2024-03-01 10:00:00 +0100", "2024-03-01t09:30z", "20240301", "1970-01-01", "2024-03-01T09:00:00.5Z"]
    for index, date in enumerate(dates):
        record(work, results(index + 1), f"--commit=c{9 - index}", "--date", date)
    for value in (6, 7):
        record(work, results(value), f"--commit=b{9 - value}")
    record(work, results(4), "--commit=c6", "--date=2099-01-01")
    assert values(work) == [4, 3, 1, 5, 2, 6, 7]
