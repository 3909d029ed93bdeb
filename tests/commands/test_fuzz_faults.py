"""`lanelab fuzz`, on compilers that crash, hang and refuse, and with a runner."""

import json
import signal

import pytest

from cases import ON_QEMU
from test_fuzz import FIRST_IS_AN_AVERAGE, SMALL, against, build_and_run, fuzz, pytestmark  # noqa: F401


@pytest.mark.parametrize("kind, cause", [("crash", "in average"), ("hang", "avg")])
def test_a_compilers_fault_is_narrowed_to_its_test_and_the_rest_are_judged(work, kind, cause):
    report = fuzz(work, *against(kind), *FIRST_IS_AN_AVERAGE, "--timeout=0.4")
    [finding] = report["findings"]
    assert (report["tests"], finding["kind"], finding["cause"], len(finding["operations"])) == (8, kind, cause, 1)
    assert build_and_run(work, finding, "good") == finding["good_output"]
    if kind == "crash":
        assert "internal compiler error" in work.run(*finding["bad"], finding["file"], "-o", "case", status=4).stderr


def test_wrong_code_in_a_batch_that_is_a_crash_alone_is_judged_as_a_crash(work):
    [finding] = fuzz(work, *against("mood"), *FIRST_IS_AN_AVERAGE, "--tests=33")["findings"]
    assert (finding["kind"], finding["evidence"]) == ("crash", "1 of 2 builds compile it.")


def test_a_program_that_crashes_is_wrong_code(work):
    [finding] = fuzz(work, *against("trap"), *FIRST_IS_AN_AVERAGE)["findings"]
    assert (finding["kind"], finding["cause"], finding["undecided"]) == ("wrong-code", "avg", False)
    assert "the program crashes" in finding["bad_output"]
    build_and_run(work, finding, "bad", status=-signal.SIGILL)


def test_a_refused_test_is_set_aside_with_a_warning(work):
    run = work.lanelab("fuzz", *SMALL, *against("refuse"), "--tests=200", "--format=json")
    report = json.loads(run.stdout)
    assert report["set_aside"] > 1 and report["tests"] + report["set_aside"] == 200 and "no averages" in run.stderr


@ON_QEMU
def test_neon_runs_under_an_emulator(work):
    cross = ["fuzz", "--cc=aarch64-linux-gnu-gcc -O1", "--cc=aarch64-linux-gnu-gcc -O2", "--tests=100", "--seed=1"]
    report = json.loads(work.lanelab(*cross, "--runner=qemu-aarch64", "--format=json", status=(0, 1)).stdout)
    assert report["tests"] == 100 and "neon" in report["features"] and "sse" not in report["features"]
    for finding in report["findings"]:
        assert finding["kind"] != "wrong-code" or build_and_run(work, finding, "bad") != finding["good_output"]
