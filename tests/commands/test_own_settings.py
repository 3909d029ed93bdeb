"""This repository's lanelab.ini and workflows."""

import re
import shlex
import shutil

from pulls import git, with_branch
from runner import LANELAB, start, written
from workspace import SOURCE

OUR_OPTIONS = " -DLANE_LAB=OFF -DLANE_CUDA=OFF -GNinja"


def values(path):
    return dict(re.findall(r"(?m)^(\w+) = (.*)$", path.read_text()))


def test_they_are_what_init_writes(work):
    folders = [SOURCE / name for name in ("bench", "cmake", "harness", "lab", "lib", "tests")]
    scripts = [path for folder in folders for name in ("CMakeLists.txt", "*.cmake") for path in folder.rglob(name)]
    for path in SOURCE / "CMakeLists.txt", SOURCE / "scripts/build-quickly", *scripts:
        work.write(path.relative_to(SOURCE), path.read_bytes())
    work.commit()
    work.lanelab("init", "--forge=github", "--source=.")
    assert len(written(work)) == 3
    for name in written(work):
        assert (SOURCE / name).read_text() == (work.path / name).read_text(), "remove it, and run `init --source .`"
    ours, fresh = values(SOURCE / "lanelab.ini"), values(work.path / "lanelab.ini")
    ours.update(build=ours["build"].replace(OUR_OPTIONS, ""), program=ours["program"].split(" --filter ")[0])
    assert {key: ours[key] for key in fresh} == fresh


def test_the_suite_names_routines_of_every_family():
    headers = "".join(path.read_text() for path in (SOURCE / "include/lane").rglob("*.h"))
    routines = {glob.split("/")[0] for glob in shlex.split(values(SOURCE / "lanelab.ini")["program"])[2::2]}
    assert [name for name in routines if f"lane_{name}(" not in headers] == []
    assert routines >= {"negate_i32", "exp_f32", "format_many_f64", "parse_many_f64", "inclusive_sum_i32"}


def test_a_job_builds_the_lanelab_that_it_has_checked_out(work):
    for path, text in LANELAB.items():
        work.write(path, text + "git rev-parse HEAD >../built\n")
        (work.path / path).chmod(0o755)
    shutil.copytree(SOURCE / ".github", work.path / ".github")
    _, head = with_branch(work)
    git(work, "clone", "-q", "--bare", ".", work.top / "origin")
    run = start(work, "lanelab-check.yml", head, "", GITHUB_BASE_REF="main")
    assert run.all() == {"check": "failure"} and "1 slower" in run.log
    assert (run.folder / "check/temp/built").read_text().strip() == head


def test_no_other_project_is_taken_for_lanelab(work):
    assert "lanelab's own repository" in work.complaint("init", "--forge=github", "--source=.")
