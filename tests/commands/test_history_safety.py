"""A history loses nothing to crashes, crowds and full disks, and lanelab harms no file that is not its own."""

import contextlib
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest

from recording import listing, record, results, timeline, values
from workspace import wait_for

BIG = {f"benchmark/n={index}": index + 1 for index in range(40000)}


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def is_whole(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        counts = database.execute("SELECT (SELECT sum(size) FROM runs), count(*) FROM points").fetchone()
        return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)] and counts[0] == counts[1]


def test_a_writer_that_is_killed_leaves_the_history_as_it_was(work):
    record(work, results(1), "--commit=a", "--db=h.db")
    path = work.path / "h.db"
    size = path.stat().st_size
    for index in range(4):
        work.write(f"big/{index}.json", results(BIG, commit=f"b{index}"))
    with work.start(work.program, "record", "big", "--db=h.db") as writer:
        wait_for(lambda: path.stat().st_size > size)
        writer.kill()
    assert (work.path / "h.db-journal").exists()
    assert values(work, "h.db") == [1]
    assert record(work, results(2), "--commit=b", "--db=h.db")["added"] == 1
    assert is_whole(path)


def test_many_writers_can_start_one_history(work):
    names = [work.write(f"{index}.json", results(index % 12 + 1, commit=f"c{index % 12}")) for index in range(24)]
    writers = [work.start(work.program, "record", name) for name in names]
    outputs = [writer.communicate() for writer in writers]
    assert [writer.returncode for writer in writers] == [0] * 24, outputs
    assert sum("Recorded 1 run" in out for out, _ in outputs) == 12
    assert sorted(values(work)) == list(range(1, 13))
    assert is_whole(work.path / ".lanelab/history.db")


def test_a_writer_waits_its_turn_and_heeds_ctrl_c(work):
    record(work, results(1), "--commit=a", "--db=h.db")
    command = (work.program, "record", work.write("r.json", results(2)), "--db=h.db")
    with contextlib.closing(sqlite3.connect(work.path / "h.db", isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        patient, hasty = (work.start(*command, f"--commit={name}") for name in "bc")
        with pytest.raises(subprocess.TimeoutExpired):
            patient.wait(0.3)
        hasty.send_signal(signal.SIGINT)
        hasty.communicate()
    patient.communicate()
    assert (patient.returncode, hasty.returncode) == (0, -signal.SIGINT)
    assert timeline(work, "h.db")[0]["points"] == {"a": 1, "b": 2}


def test_a_full_disk_loses_nothing(work):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300000, 300000))

    record(work, results(1), "--commit=a", "--db=h.db")
    command = (work.program, "record", work.write("big.json", results(BIG)), "--commit=b", "--db=h.db")
    with work.start(*command, preexec_fn=fill_disk) as writer:
        _, errors = writer.communicate()
    assert writer.returncode == 2 and "h.db: File too large" in errors
    assert values(work, "h.db") == [1]
    assert is_whole(work.path / "h.db")


def test_a_read_only_history_can_be_read(work):
    # Permissions bind root only once it gives up its right to override them.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    if bound and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be refused a file")
    record(work, results(1), "--commit=a", "--db=kept/h.db")
    work.write("r.json", results(2))
    (work.path / "kept/h.db").chmod(0o444)
    (work.path / "kept").chmod(0o555)
    lanelab = (*bound, work.program)
    assert "read-only" in work.run(*lanelab, "record", "r.json", "--commit=b", "--db=kept/h.db", status=2).stderr
    assert "denied" in work.run(*lanelab, "record", "r.json", "--commit=b", "--db=kept/new.db", status=2).stderr
    assert "1 run" in work.run(*lanelab, "history", "--db=kept/h.db").stdout
    work.run(*lanelab, "history", "export", "out", "--db=kept/h.db")
    (work.path / "kept").chmod(0o755)


def test_files_that_are_not_ours_are_refused_and_left_alone(work):
    work.write("text.db", "name,value\nsum,1\n" * 99)
    work.write("byte.db", "x")
    sql(work.path / "other.db", "CREATE TABLE runs (id); INSERT INTO runs VALUES (1)")
    for name in ("newer.db", "cut.db"):
        record(work, results(1), "--commit=a", f"--db={name}")
    sql(work.path / "newer.db", "PRAGMA user_version = 2")
    os.truncate(work.path / "cut.db", 20000)
    (work.path / "folder.db").mkdir()
    work.write("r.json", results(2))
    before = work.state()
    causes = {"text.db": "not a lanelab history", "byte.db": "not a lanelab history", "other.db": "another program",
              "newer.db": "newer lanelab", "cut.db": "damaged", "folder.db": "not a file"}
    for name, cause in causes.items():
        for command in (["record", "r.json", "--commit=b"], ["history"], ["history", "import", "."]):
            complaint = work.complaint(*command, "--db", name)
            assert name in complaint and cause in complaint
    assert "no history yet" in work.complaint("history")
    assert work.state() == before


def test_a_database_s_name_is_only_a_path(work):
    for name in (":memory:", "file:h.db?mode=memory"):
        record(work, results(1), "--commit=a", "--db", name)
        assert values(work, name) == [1]


def test_a_history_of_version_1_opens(work):
    sql(work.path / "old.db", (Path(__file__).parent / "history-1.sql").read_text())
    found = [(series["machine"], series["points"]) for series in timeline(work, "old.db")]
    assert found == [("X", {f"c{index}": 100 if index < 6 else 200 for index in range(10) if index != 3}),
                     ("paired", {"c0": 100, "c9": 200})]
    assert record(work, results(100, cpu="X"), "--commit=c0", "--db=old.db")["repeated"] == 1
    assert record(work, results(200, cpu="X"), "--commit=d", "--db=old.db")["added"] == 1
    assert "kept since version 1" in work.lanelab("triage", "--all", "--format=json", "--db=old.db").stdout
    assert len(listing(work, "--db=old.db")["runs"]) == 12
