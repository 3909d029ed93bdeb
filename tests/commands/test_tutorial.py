"""The tutorial's commands, as they stand in it. Its slowdown is real, and large enough for any machine to show."""

import re
import shutil

from docs.pages import Page, missing_headings
from workspace import BUILD, SOURCE

MARK = "== end of block, status"
# So large a change needs less than the usual time.
HURRIED = """lanelab() {
    case "$*" in *--profile) set -- "$@" --profile-time=0.5; esac
    command lanelab "$@" --time=0.2
}
"""


def test_the_tutorial_ends_at_the_copy(work):
    blocks = Page(SOURCE / "docs/tutorial.md").blocks
    shutil.copytree(SOURCE / "examples/raytracer", work.path / "examples/raytracer")
    work.env.update(PATH=f"{BUILD}/bin:{work.env['PATH']}")
    script = HURRIED + "".join(f'{block.text}echo "{MARK} $?"\n' for block in blocks) + 'mv "$PWD" "$OLDPWD"'
    done = work.run("sh", "-c", script)
    parts = re.split(rf"{MARK} (\d+)\n", done.stdout)
    twins, _, compared, bisected, profiled = parts[:-1:2]
    assert parts[1::2] == ["0", "0", "1", "1", "1"], done.stdout + done.stderr
    # The profile's tables depend on the compiler and the sampler.
    for block, printed in zip(blocks[:-1], parts[::2]):
        assert missing_headings(block.shown, printed) == [], printed

    picture = (work.path / "raytracer/picture.ppm").read_bytes()
    assert picture.startswith(b"P6\n248 248\n255\n") and len(picture) == 15 + 3 * 248 * 248
    assert twins.startswith("2 faster; both sides computed the same")
    assert compared.startswith("2 slower; both sides computed the same")
    parent, culprit = work.run("git", "rev-parse", "HEAD~5", "HEAD~4", folder="raytracer").stdout.split()
    assert bisected.startswith(f'{culprit[:7]} "Simplify the shadow test" made frame/')
    assert f"Why: lanelab ab {parent[:12]} {culprit[:12]} --filter frame/" in bisected
    assert re.search("mem(cpy|move)|rep movs", profiled)
