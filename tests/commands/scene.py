"""A project in which every command has something to do, and a table of those commands.

The tests take a sample of what can befall them. LANE_KNOCKS=N takes every case, and N moments for each signal.
"""

import json
import os
import random
import shlex
import shutil
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest

import histories
from cases import CASE, HEADER, PLANTED
from recording import results
from workspace import BOT_COMPILER, Workspace, bench

THOROUGHNESS = int(os.environ.get("LANE_KNOCKS", 0))


class Use(NamedTuple):
    line: str
    status: int
    says: str
    builds: bool = False
    writes: str = ""  # the file or folder, from the project

    def words(self, work):
        return [work.program, *shlex.split(self.line)]


QUICK = "--time=0.02 --output=out/r.json"
COMPILERS = f"--cc 'gcc -O0' --cc {shlex.quote(PLANTED + ' lie -O2')}"
USES = {
    "run": Use(f"run . {QUICK}", 0, "150 ns", True, "out"),
    "ab": Use(f"ab HEAD~2 HEAD {QUICK}", 1, "+50.0%", True, "out"),
    "show": Use("show old.json --output=out/r.json", 0, "100 ns", False, "out"),
    "compare": Use("compare old.json new.json --output=out/r.json", 0, "+50.0%", False, "out"),
    "profile": Use("profile HEAD --profile-time=0.1 --artifacts=out", 0, "one", True, "out"),
    "bisect": Use(f"bisect HEAD~2 HEAD {QUICK}", 1, "Slöwer", True, "out"),
    "record": Use("record new.json --machine=box", 0, "1 run", False, ".lanelab"),
    "record-range": Use("record --range=HEAD~2.. --time=0.02", 0, "2 runs", True, ".lanelab"),
    "history": Use("history export out", 0, "Exported", False, "out"),
    "detect": Use("detect --output=out/r.json", 1, "sum", False, "out"),
    "triage": Use("triage --all --output=out/r.json", 0, "sum", False, "out"),
    "site": Use("site out", 0, "1 open regression", False, "out"),
    "file": Use("file --post", 0, "sum"),
    "bot": Use("bot try '/lanelab -commit HEAD'", 1, "one", True),
    "init": Use("init --forge=github", 0, "Wrote", False, ".github"),
    "fuzz": Use(f"fuzz {COMPILERS} --features=sse2,sse4.1 --seed=1 --tests=16 --out=out", 0, "16 tests", True, "out"),
    "reduce": Use(f"reduce case.c {COMPILERS} --seconds=1 --out=out/small.c", 1, "blendv", True, "out"),
    "doctor": Use("doctor --output=out/r.json", 0, "Ready", True, "out"),
}


def sample(cases, usual):
    """All of `cases` when thorough, and else the `usual` ones."""
    return list(cases) if THOROUGHNESS else usual


def moments(name, longest):
    dice = random.Random(name)
    return [longest * dice.random() ** 2 for _ in range(THOROUGHNESS or 1)]


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("original"))
    work.source("bench.c", '#include "speed.h"\n', bench("one", ns="NS", turn="lane_keep(result)"))
    for name, text in {"old.json": results(100), "new.json": results(150), "case.c": HEADER + CASE,
                       "lanelab.ini": "bench = bench.c\ncflags = -O1 -g\n", ".gitignore": "out\n"}.items():
        work.write(name, text)
    histories.record(work, range(30), {"sum": histories.levels(100, (20, 150))}, repository="")
    for ns in 100, 100, 150:
        work.write("speed.h", f"#define NS {ns}\n")
        work.commit()
    work.run("git", "commit", "-q", "--amend", "-m", "Slöwer")
    (work.path / "out").mkdir()
    return work.path


@pytest.fixture
def scene(work, original, github, sse_headers):
    shutil.copytree(original, work.path, dirs_exist_ok=True)
    work.write("lanelab.ini", (original / "lanelab.ini").read_text() + github.settings + BOT_COMPILER)
    work.run("git", "update-index", "--assume-unchanged", "lanelab.ini")
    return work


def succeed(work, use, *prefix):
    done = work.run(*prefix, *use.words(work), status=use.status)
    assert use.says in done.stdout, done.stdout + done.stderr
    return done


def repository_state(work):
    return {path: state for path, state in work.state().items() if ".git" in path.parts}


def check_files_are_whole(work):
    for path in [*work.path.glob("out/**/*"), *work.path.glob(".lanelab/*"), *work.path.glob(".github/**/*")]:
        assert not path.name.startswith(".lanelab-")
        assert not path.is_file() or path.stat().st_size or path.name == "history.db-journal", path
        if path.suffix == ".json":
            json.loads(path.read_text())
    with closing(sqlite3.connect(work.path / ".lanelab/history.db")) as history:
        assert history.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
