"""What the manual names exists, and what the program offers is in the manual."""

import fnmatch
import functools
import json
import re
import subprocess
import urllib.parse
from pathlib import Path

import pytest

from pages import BLOCKS, PAGES, SPANS, Page, sources
from workspace import BUILD, SOURCE, bench

OPTION = r"(?<![\w=-])--[a-z][a-z0-9-]*"
# One from the root, or the bare name of a header or a template.
PATH = r"(lib|lab|lane|harness|include|tests|bench|scripts|cmake|examples|\.ci)/[\w./*-]*" \
    r"|[\w/*]+(\.(h|cuh|def)|_tmpl\.c)"
OTHER_PROGRAMS = ("cmake ", "ctest ", "git ", "pkg-config ", "sudo ")
# Of those, of compilers, of Slurm and of comments to the bot.
OTHER_OPTIONS = ["--toolchain", "--static", "--target", "--exclusive", "--envvars", "--eh-frame-hdr"]


@functools.cache
def help_of(*command):
    return subprocess.check_output([BUILD / "bin/lanelab", *command, "--help"], encoding="utf-8")


def listed_in(*command):
    return re.findall(r"^  ([a-z]+) ", help_of(*command).replace("  lanelab ", ""), re.M)


@functools.cache
def options():
    """Of each command, and each step of the bot."""
    commands = [(name,) for name in listed_in()] + [("bot", step) for step in listed_in("bot")]
    return {" ".join(command): set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", help_of(*command), re.M)) | {"--help"}
            for command in commands}


def broken_links(page):
    for link in map(urllib.parse.urlsplit, page.links):
        target = (page.path.parent / urllib.parse.unquote(link.path)).resolve() if link.path else page.path
        anchors = next((other.anchors for other in [page, *PAGES] if other.path == target), [])
        if not link.scheme and not (target.exists() and link.fragment in ["", *anchors]):
            yield link.geturl()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_is_noticed():
    page = Page(SOURCE / "README.md", "# `A` b\n[x](#a-b) [x](#c) [x](absent.md) [x](docs/scan.md#absent)")
    assert list(broken_links(page)) == ["#c", "absent.md", "docs/scan.md#absent"]


def test_the_readme_leads_to_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} - set(PAGES[0].links) == set()


def test_each_option_in_the_manual_exists():
    """It belongs to the command that it follows. By itself it may also be a test's, a benchmark's or a script's."""
    ours = set().union(*options().values(), ["--version"], OTHER_OPTIONS)
    tools = "".join(text for path, text in sources().items()
                    if path.startswith(("harness/", "bench/", "scripts/", "tests/")) and "/commands/" not in path)
    unknown = []
    for span in (span for span in SPANS if not span.text.startswith(OTHER_PROGRAMS)):
        command = re.match(r"(?:lanelab )?((?:bot )?\w+) ", span.text)
        own = options().get(command[1]) if command else None
        for option in re.findall(OPTION, re.sub("'.*'", "", span.text)):
            if not (option in own if own else option in ours or re.search(f'{option}\\b|"{option[2:]}"', tools)):
                unknown.append((span.place, option))
    assert unknown == []


def test_each_command_and_option_is_in_the_manual():
    named = "\n".join(sample.text for sample in SPANS + BLOCKS)
    documented = set(re.findall(OPTION, named))
    assert len(options()) > 20 and "--filter" in options()["ab"]
    assert [command for command in options() if not re.search(rf"(^|lanelab ){command}\b", named, re.M)] == []
    assert {command: own - documented for command, own in options().items() if own - documented} == {}


def test_each_option_of_a_benchmark_program_is_in_the_manual(work):
    offered = set(re.findall(OPTION, work.run(work.compile("program", bench("one")), "--help").stdout))
    assert "--list" in offered and offered - set(re.findall(OPTION, (SOURCE / "docs/harness.md").read_text())) == set()


def test_the_historys_reports_have_a_version_too(work):
    """As docs/formats.md says of all."""
    work.write("run.csv", "sum,1,ns\n")
    for command in ["record", "run.csv", "--commit=first"], ["history"], ["detect"], ["triage"]:
        assert json.loads(work.lanelab(*command, "--format=json").stdout)["lanelab"] == 1


def test_each_setting_is_in_the_manual(work):
    work.lanelab("init")
    keys = set(re.findall(r"^(?:# )?(\w+) = ", (work.path / "lanelab.ini").read_text(), re.M))
    assert "build" in keys and keys - {span.text for span in SPANS} == set()


def test_each_file_in_the_manual_exists():
    paths = [*sources(), *(str(folder) + "/" for path in sources() for folder in Path(path).parents)]
    named = [(span.place, span.text) for span in SPANS if re.fullmatch(PATH, span.text)]
    assert [(place, name) for place, name in named if not any(
        fnmatch.filter(paths, pattern) for pattern in (name, f"{name}/", f"*/{name}"))] == []


def test_each_identifier_in_the_manual_exists():
    """Or something that starts with it does, for the type that a name may leave out."""
    known = "\n".join(set(re.findall(r"(?:lane|LANE)\w+", "".join(sources().values()).replace("-DLANE", " LANE"))))
    named = [(span.place, re.sub("_T$", "_", name)) for span in SPANS
             for name in re.findall(r"(?:\b|(?<=-D))(?:lane|LANE|LANELAB)_\w+", span.text)]
    assert [(place, name) for place, name in named if name not in known] == []
