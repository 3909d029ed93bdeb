"""`lanelab fuzz`: its options, trouble, Ctrl-C and Slurm."""

import json
import signal

import pytest

from test_fuzz import SMALL, against, fuzz, pytestmark  # noqa: F401
from test_slurm import StandIn
from workspace import wait_for


def script(work, text):
    work.write("my cc", f"#!/bin/sh\n{text}\n")
    (work.path / "my cc").chmod(0o755)
    return "--cc=./my cc"


@pytest.mark.parametrize("option, complaint", [
    ("--cc=true", "wrote no program"),
    ("--cc=gcc -fno-such-flag", "no-such-flag"),
    ("--cc=no-such-cc", "not installed"),
    ("--cc=gcc '-O2", "every quote closed"),
    ("--runner=false", "under --runner"),
    ("--features=neon", "--features has neon"),
    ("--features=sse9", "sse9"),
    ("--seconds=0", "more than 0"),
    ("--jobs=0", "whole number"),
    ("--shards=2", "needs --slurm"),
    ("--print", "needs --seed"),
])
def test_bad_options(work, option, complaint):
    assert complaint in work.complaint("fuzz", option)


def test_a_compiler_that_refuses_every_test_does_not_pass(work):
    refuser = script(work, 'for a; do case $a in *.c) grep -q "v1 = " "$a" && exit 1;; esac; done; exec gcc "$@"')
    assert "cannot be judged" in work.complaint("fuzz", *SMALL, "--cc=gcc -O1", refuser, "--tests=3")


def test_shortcuts_that_a_wrapper_refuses_fall_away(work):
    strict = script(work, 'for a; do case $a in -c|-include|-w|-fuse-ld=*) exit 1;; esac; done; exec gcc "$@"')
    assert fuzz(work, "--cc=gcc -O1", strict, "--tests=20", status=0)["tests"] == 20


def test_flags_limit_the_features(work):
    arguments = ["--cc=gcc -O0 -march=core2", "--cc=gcc -O1 -mno-ssse3", "--tests=1", "--format=json"]
    features = json.loads(work.lanelab("fuzz", *arguments, "--seed=1").stdout)["features"].split(",")
    assert "sse3" in features and not {"ssse3", "popcnt"} & set(features)


def test_a_seed_and_its_features_give_one_program(work):
    programs = [work.lanelab("fuzz", "--print", "--features=sse2", f"--seed={seed}").stdout for seed in (5, 5, 6)]
    assert programs[0] == programs[1] != programs[2] and "_mm_" in programs[0]


@pytest.mark.parametrize("state, complaint", [
    ('{"lanelab_fuzz": 1, "fin', "broken JSON"),
    ('{"lanelab_fuzz": 2}', "newer lanelab"),
    ("[]", "not the state"),
    ('{"lanelab_fuzz": 1, "findings": [{}]}', "finding 1 is damaged"),
])
def test_a_damaged_state_is_named_and_kept(work, state, complaint):
    work.write("found/state.json", state)
    assert complaint in work.complaint("fuzz", *SMALL)
    assert (work.path / "found/state.json").read_text() == state


def test_ctrl_c_gives_the_report_so_far(work):
    state = work.path / "found/state.json"
    options = [*SMALL, *against("lie"), "--seed=79", "--seconds=600", "--format=json"]
    with work.start(work.program, "fuzz", *options) as process:
        wait_for(lambda: state.exists() and "blendv" in state.read_text())
        assert "another `lanelab fuzz`" in work.complaint("fuzz", *SMALL)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate()[0])
    assert process.returncode == -signal.SIGINT and report["tests"] > 0
    assert [finding["cause"] for finding in report["findings"]] == ["blendv"]


def test_shards_have_their_own_seeds_and_are_merged_by_cause(work):
    slurm = StandIn(work)
    slurm.will(fates={3: ["NODE_FAIL", "TIMEOUT"]})
    report = fuzz(work, *against("lie"), "--slurm", "--shards=3", "--tests=192", status=2)
    [finding] = report["findings"]
    assert report["tests"] == 128 and finding["hits"] > 1 and finding["file"].startswith(str(work.path / "found"))
    assert finding["good_output"] in open(finding["file"]).read()
    assert list(work.top.glob("cache/lanelab/slurm/*")) == []
