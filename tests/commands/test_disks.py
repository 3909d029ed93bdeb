"""Disks that are full, folders that are read-only, and runs that share them."""

import os
import shutil
import subprocess

import pytest

from scene import THOROUGHNESS, USES, check_files_are_whole, sample, succeed
from scene import original, scene  # noqa: F401
from workspace import wait_for

ALONE = ["unshare", "--mount", *["--map-root-user"] * (os.getuid() != 0)]

# Runs a command with the folder $1 on a disk that has $2 KiB free. The mounts end with the namespace.
ON_SMALL_DISK = """folder=$1 free=$2 disk=$1.disk; shift 2
mkdir -p "$folder" "$disk" && mount -t tmpfs -o size=8m small "$disk" && cp -a "$folder" "$disk/files" || exit 99
head -c "${free}K" /dev/zero >"$disk/room"; cat /dev/zero >"$disk/filler" 2>/dev/null; rm "$disk/room"
mount --bind "$disk/files" "$folder"; "$@"; status=$?
umount "$folder"; rm -rf "$folder"; cp -a "$disk/files" "$folder"; umount "$disk"; rmdir "$disk"; exit $status"""


def alone(script):
    if subprocess.run([*ALONE, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    return [*ALONE, "sh", "-c", script, "sh"]


def unprivileged():
    """Permissions bind root only once it gives up its right to override them."""
    return ["setpriv", "--bounding-set=-dac_override"] * (os.getuid() == 0)


def succeed_or_say(work, use, prefix, *causes):
    done = work.run(*prefix, *use.words(work), status=(use.status, 2))
    said = done.stdout + done.stderr
    assert any(cause in said for cause in causes) if done.returncode == 2 else use.says in done.stdout, said
    check_files_are_whole(work)
    return done.returncode != 2


def place(work, use, where):
    return work.path / use.writes if where == "output" else work.top / where


PLACES = [(name, where) for name, use in USES.items()
          for where in ["output"] * bool(use.writes) + ["cache"] * use.builds + ["tmp"] * use.builds]


@pytest.mark.parametrize("name, where, free", sample(
    [(*case, free) for case in PLACES for free in (0, 8, 40, 100, 200, 400)],
    [("show", "output", 0), ("record", "output", 8), ("site", "output", 40), ("init", "output", 4),
     ("ab", "cache", 40), ("fuzz", "cache", 100), ("run", "tmp", 0)]))
def test_a_full_disk_is_named_and_spoils_no_later_run(scene, name, where, free):  # noqa: F811
    use = USES[name]
    prefix = [*alone(ON_SMALL_DISK), place(scene, use, where), str(free)]
    if not succeed_or_say(scene, use, prefix, "No space left", "disk is full") and (THOROUGHNESS or name != "fuzz"):
        succeed(scene, use._replace(says="") if name == "record-range" else use)


@pytest.mark.parametrize("name, size", sample([(name, size) for name in USES for size in (0, 2000, 50000)],
                                              [("show", 0), ("history", 100), ("record", 2000), ("ab", 2000)]))
def test_a_limit_on_the_size_of_files_is_named(scene, name, size):  # noqa: F811
    succeed_or_say(scene, USES[name], ["prlimit", f"--fsize={size}", "--core=0"], "File too large", "File size limit")


@pytest.mark.parametrize("name, where", sample(PLACES, [("ab", "output"), ("bisect", "cache"), ("site", "output")]))
def test_a_read_only_folder_is_named_before_any_work(scene, name, where):  # noqa: F811
    folder = place(scene, USES[name], where)
    folder.mkdir(exist_ok=True)
    scene.write("out/r.json", "{}")
    folder.chmod(0o555)
    if not succeed_or_say(scene, USES[name], unprivileged(), "Permission denied", "read-only"):
        assert not list(scene.top.glob("cache/lanelab/builds/*"))
    folder.chmod(0o755)


@pytest.mark.parametrize("name", ["bisect", "record-range"])
def test_a_commit_is_not_blamed_for_a_disk_that_fills(scene, name):  # noqa: F811
    build = f'[ $(git rev-parse HEAD) != {scene.run("git", "rev-parse", "HEAD~").stdout.strip()} ] || echo >/dev/full'
    complaint = scene.complaint(*USES[name].words(scene)[1:], f"--build=bash -c '{build}'")
    assert "No space left on device; make room" in complaint


def test_a_cache_where_nothing_may_run_is_named(scene):  # noqa: F811
    script = 'mkdir -p "$XDG_CACHE_HOME" && mount -t tmpfs -o noexec,size=8m none "$XDG_CACHE_HOME" && exec "$@"'
    assert "mounted noexec" in scene.run(*alone(script), *USES["run"].words(scene), status=2).stderr


def test_a_removed_folder_is_not_taken_for_the_root(work):
    script = 'mkdir gone && cd gone && rmdir ../gone && "$0" history'
    assert "the current folder: No such" in work.run("sh", "-c", script, work.program, status=2).stderr


def test_a_file_behind_a_link_is_replaced_whole_or_not_at_all(scene):  # noqa: F811
    kept, link = scene.path / ("n" * 250), scene.path / "link"
    kept.write_text("old")
    kept.chmod(0o640)
    link.symlink_to(kept.name)
    show = scene.program, "show", "old.json", "--output=link"
    assert "link: File too large" in scene.run("prlimit", "--fsize=10", *show, status=2).stderr
    assert kept.read_text() == "old"
    scene.run(*show)
    assert link.is_symlink() and "sum" in kept.read_text() and kept.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", sample([name for name in USES if name not in ("init", "fuzz")], ["ab", "history"]))
def test_two_runs_at_once_both_succeed(scene, name):  # noqa: F811
    use = USES[name]
    processes = [scene.start(*use.words(scene)) for _ in range(2)]
    said = [process.communicate() for process in processes]
    assert [process.returncode for process in processes] == [use.status] * 2, said
    check_files_are_whole(scene)


def test_a_build_that_another_run_holds_is_still_rebuilt(work):
    work.env["TOP"] = str(work.top)
    line = "run", ".", '--build=echo >>"$TOP/builds"', '--command=[ -e "$TOP/up" ] || { touch "$TOP/up"; sleep 600; }'
    with work.start(work.program, *line) as holder:
        wait_for((work.top / "up").exists)
        work.measure(*line, "--rebuild")
        holder.terminate()
    assert (work.top / "builds").read_text() == "\n\n"


def test_a_cache_inside_the_project_is_not_copied(work):
    (work.path / "inner").mkdir()
    (work.top / "cache").symlink_to(work.path / "inner")
    work.measure("run", ".", "--command=test ! -e inner/lanelab")
    shutil.rmtree(work.path / "inner")
