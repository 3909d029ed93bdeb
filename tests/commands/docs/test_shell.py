"""The manual's commands: its shell blocks, the whole commands in its sentences, and its comments to the bot."""

import re
import shutil

import pytest

import project
from github import GitHub
from pages import SHELL, SPANS, blocks_in, each, missing_headings
from workspace import Workspace

BASH = shutil.which("bash")
OPTIONAL = "aarch64-linux-gnu-gcc", "qemu-aarch64"  # ./check does not install these


def is_whole_command(span):
    """More than a command and one option, and without a word in capitals or dots for the reader to fill in."""
    program = r"lanelab \w+(?! --[\w-]+$)|cmake|ctest|ninja|pkg-config|sudo|(\./|bench/|build/|scripts/)\S+"
    return re.match(rf"(\w+=\S+ )*({program}) ", span.text) and \
        not re.search(r" (\[?(?!HEAD\b)[A-Z][A-Z_]*\b(?!=)|\.\.\.)|^lanelab (bot|history|triage) \w+$", span.text)


def elsewhere(sample):
    return sample.place.startswith("tutorial.md")  # test_tutorial.py follows it from start to end


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    work, github = Workspace(tmp_path_factory.mktemp("prepared")), GitHub()
    project.prepare(work, github)
    yield work, github
    github.close()


@pytest.fixture
def shell(work, prepared, sse_headers):
    project.enter(work, *prepared)
    return lambda text, **options: work.run(BASH, "-euo", "pipefail", "-c", stop_at_any_failure(text), **options)


def stop_at_any_failure(text):
    """`set -e` passes over a failure to the left of &&."""
    return re.sub(r"('[^'\n]*'|\"[^\"\n]*\")|&&", lambda match: match[1] or ";", text)


@each([sample for sample in blocks_in(SHELL) + list(filter(is_whole_command, SPANS)) if not elsewhere(sample)])
def test_a_sample_runs(sample, shell):
    for program in OPTIONAL:
        if program in sample.text and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    printed = shell(sample.text).stdout
    assert missing_headings(sample.shown, printed) == [], printed


@each(blocks_in(["markdown"]))
def test_the_bot_answers_a_comment(sample, work, shell):
    assert "| Before |" in shell(f"lanelab bot try {work.write('comment.md', sample.text)}").stdout


@pytest.mark.parametrize("text", [
    "lanelab show absent.json && lanelab show old.json", "lanelab show old.json --absent", "wget file", "sudo rm file",
    "cmake -B build -DLANE_ABSENT=ON", "ninja -C build absent", "ctest -R absent", "scripts/setup absent",
    "bench/compare/limits.py lanelab --absent", "build/bin/test_array --absent"])
def test_a_wrong_sample_fails(text, shell):
    shell(text, status=(1, 2, 127))


def test_all_shown_output_has_headings_to_check():
    assert [block.place for block in blocks_in(SHELL) if block.shown and not missing_headings(block.shown, "")] == []


def test_wrong_output_is_noticed():
    assert missing_headings("name   before\nsum    1 ns\n", "name   after\nsum    1 ns\n") == [["name", "before"]]
