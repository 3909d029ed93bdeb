"""Excluding runs, and carrying a history from one database to another."""

import contextlib
import json
import shutil
import sqlite3

import pytest

from recording import commit, listing, ratio, record, results, timeline, values

AWKWARD = {'"\\/\t=é🙂\'); DROP runs': 0.1 + 0.2, "huge": 1.2345678901234568e20, "tiny": 5e-324, "less": -1, "0": 0}


def contents(path):
    """Every table, less the numbers that are only its own."""
    with contextlib.closing(sqlite3.connect(path)) as database:
        tables = ["commits", "parents", "exclusions", "project", "findings"]
        found = [sorted(database.execute(f"SELECT * FROM {table}")) for table in tables]
        joined = database.execute("SELECT * FROM runs JOIN points ON runs.id = run JOIN series ON series.id = series")
        wanted = [column[0] not in ("id", "run", "series") for column in joined.description]
        return [*found, sorted(repr([cell for cell, keep in zip(row, wanted) if keep]) for row in joined)]


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.json")}


def fill(work):
    hashes = [commit(work, subject=f"Change “{index}”") for index in range(14)]
    work.git("remote", "add", "origin", "https://example.invalid/a/b")
    for index, name in enumerate(hashes):
        work.write(f"runs/{index:02}.json", results(100 if index < 8 else 150, commit=name))
    work.lanelab("record", "runs")
    record(work, results(AWKWARD, "things", "score", compiler="cc"), "--config=odd")
    record(work, ratio(hashes[0], hashes[1], 1 / 3))
    work.lanelab("history", "exclude", hashes[2])
    work.lanelab("triage", "expected", hashes[8], "--note=meant")


def test_a_run_or_a_commit_can_be_excluded_and_included(work):
    commit(work)
    record(work, results(1))
    head = commit(work)
    bad = record(work, results(99))["runs"][0]["name"]
    record(work, results(3))
    work.lanelab("history", "exclude", bad)
    assert values(work) == [1, 3]
    assert record(work, results(99))["added"] == 0 and values(work) == [1, 3]
    assert "no run has" in work.complaint("history", "exclude", "HEAD", "nothing")
    assert "no run has" in work.complaint("history", "exclude", "HEAD", "--machine=other")
    assert "Excluded 1 run" in work.lanelab("history", "exclude", "HEAD").stdout
    assert values(work) == [1]
    assert [run["excluded"] for run in listing(work)["runs"]] == [True, True, False]
    work.lanelab("history", "include", head[:7])
    assert values(work) == [1, 51]


@pytest.mark.parametrize("path", ["../out", "../out.json"])
def test_a_round_trip_is_exact(work, path):
    fill(work)
    work.lanelab("history", "export", path)
    for added in (16, 0):
        done = work.lanelab("history", "import", path[3:], "--db=new.db", folder="..")
        assert f"Imported {added} runs" in done.stdout
    assert contents(work.top / "new.db") == contents(work.path / ".lanelab/history.db")
    assert timeline(work, "new.db", folder="..") == timeline(work)
    assert "meant" in work.lanelab("triage", "--all", "--format=json", "--db=new.db", folder="..").stdout


def test_a_folder_grows_only_by_what_is_new(work):
    fill(work)
    work.lanelab("history", "export", "out")
    before = files(work.path / "out")
    work.lanelab("history", "import", "out", "--db=job.db")
    work.lanelab("history", "export", "out", "--db=job.db")
    assert files(work.path / "out") == before
    commit(work)
    record(work, results(150), "--db=job.db")
    work.lanelab("history", "export", "out", "--db=job.db")
    after = files(work.path / "out")
    assert before.items() < after.items()
    assert len(after) == len(before) + 2 and sum(len(after[name]) for name in after.keys() - before.keys()) < 1500


def test_two_jobs_exports_merge(work):
    whole = "3f2a1c9" + "e" * 33
    first = record(work, results(1), "--commit=a", "--date=2020-01-01")["runs"][0]["name"]
    work.lanelab("history", "exclude", first)
    for job, label, value in (("x", whole[:7], 2), ("y", whole, 4)):
        work.lanelab("history", "export", job)
        work.lanelab("history", "import", job, f"--db={job}.db")
        record(work, results(value), "--commit", label, f"--db={job}.db")
        record(work, results(9), "--commit=z", f"--db={job}.db")
        if job == "x":
            work.lanelab("history", "include", first, "--db=x.db")
        work.lanelab("history", "export", job, f"--db={job}.db")
    x, y = files(work.path / "x"), files(work.path / "y")
    assert all(x[name] == y[name] for name in x.keys() & y.keys())
    work.lanelab("history", "import", "y", "--db=x.db")
    work.lanelab("history", "import", "x", "--db=y.db")
    shutil.copytree(work.path / "x", work.path / "y", dirs_exist_ok=True)
    work.lanelab("history", "import", "y", "--db=both.db")
    for database in ("x.db", "y.db", "both.db"):
        assert list(timeline(work, database)[0]["points"].items()) == [("a", 1), (whole, 3), ("z", 9)]


def test_an_export_may_be_reformatted(work):
    record(work, results(1), "--commit=a")
    work.lanelab("history", "export", "out.json")
    text = json.dumps(json.loads((work.path / "out.json").read_text()), indent=2, sort_keys=True)
    work.lanelab("history", "import", work.write("out.json", "\ufeff" + text.replace("\n", "\r\n")), "--db=new.db")
    assert contents(work.path / "new.db") == contents(work.path / ".lanelab/history.db")


@pytest.mark.parametrize("old, new, words", [
    ('"lanelab_history":1', '"lanelab_history":2', "out.json:1: version 2"),
    ('"}}]\n', "", "stops short"),
    *(('"value":"2"', f'"value":{bad}', '"value" of run') for bad in ('"two"', '"2,3"', '""', '"nan"', "2", "null")),
    ('["sum","time"', '["sum",7', "series 1 of the suite"),
    ('"suite":"', '"suite":"x', "does not follow its suite"),
    ('"name":"r', '"name":"../r', "not the name of a run"),
    ('"machine":', '"engine":', '"machine"'),
    ('"hash":"b"', '"hash":null', "out.json:3: "),
    ('{"commits"', '{"wishes"', "out.json:2: "),
    ("}]\n", '},{"parents":{"hash":"a","parent":"a"}}]', "its own ancestors"),
    ('{"lanelab_history":1},', "", "not an export"),
])
def test_a_bad_export_adds_nothing(work, old, new, words):
    record(work, results(1), "--commit=a")
    record(work, results(2), "--commit=b")
    work.lanelab("history", "export", "out.json")
    text = (work.path / "out.json").read_text()
    assert old in text
    assert words in work.complaint("history", "import", work.write("out.json", text.replace(old, new)), "--db=new.db")
    assert listing(work, "--db=new.db")["runs"] == []


def test_mistakes_are_named(work):
    assert "No such file" in work.complaint("history", "import", "missing")
    assert "usage" in work.complaint("history", "export")
    assert "whole history" in work.complaint("history", "export", "out", "--branch=main")
    assert "is not exclude" in work.complaint("history", "delete")
    assert not (work.path / ".lanelab").exists()
    assert "no exported history" in work.lanelab("history", "import", ".").stderr


def test_names_are_exported_once_for_all_their_runs(work):
    names = [f"a benchmark with a long name/n={index}" for index in range(200)]
    suites = [names, names[1:], [*names, "new"]]
    for index in range(30):
        work.write(f"runs/{index:02}.json", results(dict.fromkeys(suites[index % 3], index + 0.5), commit=f"c{index}"))
    work.lanelab("record", "runs")
    work.lanelab("history", "export", "out")
    assert b"".join(files(work.path / "out").values()).count(b'n=199","time"') == 3
    work.lanelab("history", "import", "out", "--db=new.db")
    assert contents(work.path / "new.db") == contents(work.path / ".lanelab/history.db")
    next((work.path / "out").rglob("suite.json")).unlink()
    assert "suite.json: No such file" in work.complaint("history", "import", "out", "--db=cut.db")
