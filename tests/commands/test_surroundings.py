"""Odd paths, locales and repositories give the same answers as plain ones."""

import os
import shutil
from pathlib import Path

import pytest

from scene import USES, check_files_are_whole, sample, succeed
from scene import original, scene  # noqa: F401
from workspace import BUILD

NAMES = {"quotes": "it's \"é\" $HOME `x`; \\ *, %s #1", "bytes": os.fsdecode(b"caf\xe9 \xff"), "colon": "-a:b=c"}


def move_everything(work, name):
    top = work.top / name
    for part in "bin/lanelab", "lib/liblanelab-bench.a", "lib/liblane.a":
        (top / part).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copy if part.startswith("bin") else os.symlink)(BUILD / part, top / part)
    (top / "include").symlink_to(BUILD / "include")
    (top / "tmp").mkdir()
    work.path, work.program = work.path.rename(top / name), top / "bin/lanelab"
    work.env.update(XDG_CACHE_HOME=str(top / "cache"), TMPDIR=str(top / "tmp"))


@pytest.mark.parametrize("name, path", sample([(name, path) for name in USES for path in NAMES],
                                              [("ab", "quotes"), ("fuzz", "quotes"), ("profile", "bytes"),
                                               ("run", "colon")]))
def test_any_path_will_do(scene, name, path):  # noqa: F811
    move_everything(scene, NAMES[path])
    succeed(scene, USES[name])
    check_files_are_whole(scene)


def test_cmake_finds_the_systems_libraries_from_a_home_with_an_apostrophe(work):
    work.env["XDG_CACHE_HOME"] = str(work.top / "o'brién jr")
    work.write("CMakeLists.txt", "project(user C)\nfind_package(ZLIB REQUIRED)\n")
    work.measure("run", ".", "--build=cmake -B build", "--command=true")


@pytest.fixture(scope="session")
def locales(tmp_path_factory):
    if not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("needs the package locales")
    return tmp_path_factory.mktemp("locales")


def speak(work, locales, locale):
    if not (locales / locale).exists():
        work.run("localedef", "-i", locale.split(".")[0], "-f", locale.split(".")[1], locales / locale)
    work.env.update(LOCPATH=str(locales), LC_ALL=locale, LANGUAGE=locale[:2])
    (locales / "leaks").write_text("leak:argz_add_sep\n")  # glibc's copy of LOCPATH
    work.env.update(LSAN_OPTIONS=f"suppressions={locales}/leaks:print_suppressions=0")


LOCALES = ["de_DE.ISO-8859-1", "de_DE.UTF-8", "tr_TR.UTF-8"]


@pytest.mark.parametrize("name, locale", sample([(name, locale) for name in USES for locale in LOCALES],
                                                [("bisect", LOCALES[0])]))
def test_any_locale_will_do(scene, locales, name, locale):  # noqa: F811
    speak(scene, locales, locale)
    succeed(scene, USES[name])


def test_tools_answer_in_our_language(work, locales):
    speak(work, locales, LOCALES[0])
    assert "not a git repository" in work.complaint("run", "main")
    assert "No such file" in work.complaint("run", ".", "--build=cat missing", "--command=true")


ODD_SETTINGS = """[core]
abbrev = 4\nautocrlf = true\nquotePath = true\nsplitIndex = true\nuntrackedCache = true\npager = false
hooksPath = {hooks}\nfsmonitor = {hooks}/post-index-change
[color]\nui = always\n[log]\nshowSignature = true\ndecorate = full\ndate = relative\n[format]\npretty = oneline
[i18n]\nlogOutputEncoding = UTF-16\n[status]\nbranch = true\nshort = true\n[grep]\npatternType = perl\ncolumn = true
[submodule]\nrecurse = true\n[safe]\nbareRepository = explicit\n[index]\nversion = 4\n[init]\ndefaultBranch = trunk
"""


def odd_settings(work):
    """Its hook would spoil the project."""
    hook = work.path / work.write("../hooks/post-index-change", f"#!/bin/sh\ntouch '{work.path}/out/hooked'\n")
    hook.chmod(0o755)
    work.env["GIT_CONFIG_GLOBAL"] = str(work.path / work.write("../settings", ODD_SETTINGS.format(hooks=hook.parent)))


def move_to(work, folder):
    for name in ".lanelab", "out", "lanelab.ini":
        (work.path / name).rename(work.top / folder / name)
    work.path = work.top / folder
    work.run("git", "update-index", "--assume-unchanged", "lanelab.ini")


def clone(work, *options):
    work.run("git", "config", "uploadpack.allowFilter", "true")
    work.run("git", "clone", "-q", *options, work.path.as_uri(), "../clone")
    move_to(work, "clone")


def linked_worktree(work):
    work.run("git", "worktree", "add", "-q", "../linked")
    move_to(work, "linked")


def dirty_tree(work):
    """In the middle of a merge, with another git at work."""
    work.write("case.c", (work.path / "case.c").read_text() + "\n")
    work.run("git", "add", "case.c")
    work.write(".git/MERGE_HEAD", work.run("git", "rev-parse", "HEAD~").stdout)
    work.write(".git/index.lock", "")


def no_home(work):
    work.env = {name: value for name, value in work.env.items() if name not in ("HOME", "USER", "LOGNAME", "TERM")}


SETTINGS = {"odd-git": odd_settings, "worktree": linked_worktree, "dirty": dirty_tree, "no-home": no_home,
            "shallow": lambda work: clone(work, "--depth=3"), "partial": lambda work: clone(work, "--filter=blob:none")}


@pytest.mark.parametrize("name, setting", sample(
    [(name, setting) for name in USES for setting in SETTINGS],
    [("bisect", "odd-git"), ("ab", "worktree"), ("ab", "partial"), ("bot", "partial"), ("record", "shallow")]))
def test_any_repository_will_do(scene, name, setting):  # noqa: F811
    SETTINGS[setting](scene)
    succeed(scene, USES[name])
    check_files_are_whole(scene)


@pytest.mark.parametrize("name", ["ab", "bisect", "record-range"])
def test_a_commit_beyond_a_shallow_clone_is_explained(scene, name):  # noqa: F811
    clone(scene, "--depth=1")
    assert "git fetch --unshallow" in scene.complaint(*USES[name].words(scene)[1:])


@pytest.fixture
def superproject(work):
    """HEAD's submodule `part` has a script that the benchmark needs."""
    work.write("../part/bench.sh", "echo 'BenchmarkOne 1000 100 ns/op'\n")
    work.commit("../part")
    work.write("lanelab.ini", "program = sh part/bench.sh\n")
    work.commit()
    work.env.update(GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0="protocol.file.allow", GIT_CONFIG_VALUE_0="always")
    work.run("git", "submodule", "add", "-q", "--name", "old.name", work.top / "part", "part")
    work.commit()
    return work


@pytest.mark.parametrize("change", ["mv part elsewhere", "rm -q part", "submodule deinit -q part"])
def test_a_submodule_is_found_after_it_has_gone(superproject, change):
    superproject.run("git", *change.split())
    superproject.measure("run", "HEAD")


def test_a_submodule_that_is_fetched_later_is_not_left_out_by_the_cache(superproject):
    work = superproject
    work.run("git", "clone", "-q", ".", "../clone")
    assert "git submodule update --init" in work.lanelab("run", "HEAD", folder="../clone", status=2).stderr
    work.run("git", "submodule", "update", "-q", "--init", folder="../clone")
    work.measure("run", "HEAD", folder="../clone")
