"""`lanelab fuzz`, on compilers with planted faults. The features are ones in which the real gcc has shown none."""

import json
from pathlib import Path

from cases import ON_SSE, PLANTED

pytestmark = ON_SSE

SMALL = ["--features=sse2,sse4.1", "--seed=1", "--jobs=1", "--out=found"]
FIRST_IS_A_BLEND, FIRST_IS_AN_AVERAGE = ["--seed=73", "--tests=8"], ["--seed=52", "--tests=8"]


def against(fault):
    return ["--cc", "gcc -O1", "--cc", f"{PLANTED} {fault} -O2"]


def fuzz(work, *arguments, status=1):
    return json.loads(work.lanelab("fuzz", *SMALL, "--format=json", *arguments, status=status).stdout)


def build_and_run(work, finding, side, status=0):
    work.run(*finding[side], finding["file"], "-o", "case")
    return work.run(*finding["runner"], "./case", status=status).stdout.strip()


def test_an_inverted_compare_is_found_and_reduced(work):
    report = fuzz(work, "--cc", f"{PLANTED} select", "--tests=200", "--jobs=2")
    assert report["tests"] == 200 and [build.split()[-1] for build in report["builds"]] == ["-O0", "-O2", "-O3", "-O1"]
    for finding in report["findings"]:
        assert (finding["kind"], finding["undecided"], finding["new"]) == ("wrong-code", False, True)
        assert "-O2" in finding["bad"] and [name.split()[-1] for name in finding["failing"]] == ["-O2", "-O3"]
        assert "blendv" in finding["cause"] and "cmp" in finding["cause"] and len(finding["operations"]) == 2
        assert finding["bytes_after"] < 1000 and Path(finding["file"]).is_absolute()
        assert build_and_run(work, finding, "good") == finding["good_output"] != finding["bad_output"]
        assert build_and_run(work, finding, "bad") == finding["bad_output"]


def test_a_run_carries_on_without_repeating_a_finding(work):
    first = fuzz(work, *against("lie"), "--tests=100")
    [finding] = first["findings"]
    assert finding["cause"] == "blendv" and "lie" in finding["bad"], "the installed compilers outvote the liar"
    (work.path / "found").rename(work.path / "moved")
    second = fuzz(work, *against("lie"), "--tests=100", "--out=moved")
    assert [(again["id"], again["new"]) for again in second["findings"]] == [(finding["id"], False)]
    assert second["earlier_tests"] == 100 and Path(second["findings"][0]["file"]).exists()
    assert json.loads((work.path / "moved/state.json").read_text())["positions"]["1"] > 200, "it passed over blends"


def test_a_tie_is_called_undecided(work):
    [finding] = fuzz(work, *against("lie"), *FIRST_IS_A_BLEND, "--runner=env")["findings"]
    assert finding["undecided"] and "Either side" in finding["evidence"]


def test_a_build_compared_with_itself_gives_nothing(work):
    del work.env["C_INCLUDE_PATH"]  # it takes every feature of this machine
    arguments = ["fuzz", "--cc=gcc -O2", "--cc=gcc -O2", "--tests=500", "--seed=1", "--format=json"]
    report = json.loads(work.lanelab(*arguments).stdout)
    assert report["findings"] == [] and report["unconfirmed"] == 0 and report["tests"] + report["set_aside"] == 500
    assert report["set_aside"] < 5 and "sse2" in report["features"]
