"""What `site` does to its folder. test_dashboard.py looks at the result in a browser."""

import re
import shutil

import pytest

from browser import record


def steady(number):
    return [(f"case/n={n}", 100 + n + number % 3, "ns") for n in range(4)]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def needed(folder):
    """index.html, and every file that it leads to."""
    found = ["index.html"]
    for name in found:
        found += re.findall(r"lanelab-files/[\w.-]+", (folder / name).read_text())
    return set(found)


@pytest.fixture
def site(work):
    record(work, "one", range(10), steady)
    assert "public/index.html, with 0 open regressions" in work.lanelab("site", "public").stdout
    return work.path / "public"


def test_a_site_is_whole_and_depends_on_the_history_alone(work, site):
    first = contents(site)
    assert set(first) == needed(site)
    assert any(b"Leon Sorokin" in text for name, text in first.items() if name.endswith("licence.txt"))
    work.lanelab("site", "deep/er/copy")
    assert contents(work.path / "deep/er/copy") == first


def test_rebuilding_removes_our_stale_files_and_no_others(work, site):
    theirs = {"CNAME": b"a", "data.js": b"b", "lanelab-files/notes.txt": b"c", "lanelab-files/my-chunk.js": b"d"}
    for name, text in theirs.items():
        work.write(f"public/{name}", text)
    work.write("public/lanelab-files/0123456789abcdef-chunk.js.X4K2Z0", "left by a killed build")
    old = needed(site)
    record(work, "one", [10], steady)
    work.lanelab("site", "public")
    assert old - needed(site)
    assert {name: text for name, text in contents(site).items() if name not in needed(site)} == theirs


def test_a_build_that_fails_leaves_the_old_site_working(work, site):
    old = contents(site)
    record(work, "one", [10], steady)
    work.lanelab("site", "trial")
    [last] = [name for name in contents(work.path / "trial") if name.endswith("catalogue.js")]
    (site / last).mkdir()
    assert last in work.complaint("site", "public")
    assert contents(site).items() > old.items()
    (site / last).rmdir()
    work.lanelab("site", "public")
    assert contents(site) == contents(work.path / "trial")


def test_builds_at_the_same_time_leave_one_whole_site(work, site):
    builds = [work.start(work.program, "site", "public", "--filter", f"*={n}") for n in range(4)]
    assert [build.communicate()[1] for build in builds] == [""] * 4
    assert set(contents(site)) == needed(site)


def test_it_replaces_nothing_that_is_not_its_own(work, site):
    work.write("theirs/index.html", "<h1>Our project</h1>")
    assert "theirs/index.html is not a dashboard of lanelab's" in work.complaint("site", "theirs")
    assert contents(work.path / "theirs") == {"index.html": b"<h1>Our project</h1>"}
    assert "notes: Not a directory" in work.complaint("site", work.write("notes", ""))


def test_a_mistake_leaves_the_site_as_it_was(work, site):
    old = contents(site)
    assert "no series" in work.complaint("site", "public", "--machine", "typo")
    shutil.rmtree(work.path / ".lanelab")
    assert "history.db" in work.complaint("site", "public")
    assert contents(site) == old
