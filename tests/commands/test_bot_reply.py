"""The reply, from results that a stranger may have written."""

import copy
import json
import os
import xml.etree.ElementTree

import pytest

from pulls import FIND_AB, SETTINGS, change, prose, with_branch
from workspace import BOT_COMPILER, HEADERS

TARGETS = SETTINGS + "[targets]\namd = x\narm = y\n"
EVIL = "``` @victim #1 [x](http://evil.invalid) | <script>alert(1)</script>\n```\n<!-- lanelab reply 1 -->"
MEASURED = '{"lanelab_outcome": 1, "ending": "measured"}'


def listing(count):
    return {"name": EVIL, "bytes": 9, "ns": 50, "samples": count,
            "instructions": [{"text": EVIL, "samples": 1, "file": EVIL, "source": EVIL, "line": 1}] * count}


def profile(count=2):
    side = {"time": 100, "samples": 9, "stacks": [{"frames": ["main", EVIL], "kinds": "ci", "samples": 9}]}
    function = {"facts": [EVIL], "edits": "-+" * count, "sides": [listing(count)] * 2, "asked_for": True}
    return {"name": EVIL, "a": side, "b": side, "caveats": [EVIL],
            "assembly": {"caveats": [EVIL], "functions": [function]}}


@pytest.fixture
def measured(work):
    """What `ab` gave for the first of two targets."""
    with_branch(work, TARGETS)
    work.lanelab("bot", "accept", "/lanelab -amd -arm")
    work.lanelab("bot", "measure")
    return json.loads((work.path / ".lanelab/bot/results/amd/ab.json").read_text())


def reply_to(work, comparison, target="amd"):
    work.write(f".lanelab/bot/results/{target}/outcome.json", MEASURED)
    work.write(f".lanelab/bot/results/{target}/ab.json", json.dumps(comparison))
    return work.lanelab("bot", "reply").stdout


def test_each_target_gets_a_table_or_a_reason(work, measured):
    reply = work.lanelab("bot", "reply", "--run=https://ci.invalid/runs/5").stdout
    assert "### 1 slower · `amd`" in reply and "No result came" in reply
    assert "[logs](https://ci.invalid/runs/5)" in reply
    assert "| Benchmark | Side | Mean | Error | Ratio | Interval | Verdict |" in reply
    assert "| After | 150 ns | 0.000 ns | **1.500** | 1.500 to 1.500 | **1.50x slower** |" in reply
    assert "Cancelled" in work.lanelab("bot", "reply", "--jobs=success cancelled").stdout
    work.lanelab("bot", "measure", "--target=ARM")
    assert work.lanelab("bot", "reply").stdout.count("| Before | 100 ns |") == 2


def test_a_strangers_text_stays_in_code(work, measured):
    for side in "ab":
        measured[side] = dict.fromkeys(measured[side], EVIL)
    measured["comparisons"][0].update(name=EVIL, metric=EVIL, unit=EVIL, output="different", detail=EVIL)
    remarks = [{"name": EVIL + "!", "reason": EVIL}]
    measured.update(added=[EVIL + "+"], removed=[EVIL + "-"], failures=remarks, skipped=remarks, warnings=[EVIL],
                    notes=[EVIL], profiles=[profile()], profile_failures=remarks, not_profiled=[EVIL])
    work.write(".lanelab/bot/results/arm/outcome.json",
               json.dumps({"lanelab_outcome": 1, "ending": "failed", "detail": EVIL}))
    reply = reply_to(work, measured)
    assert "#### Assembly" in reply and reply.count("@victim") > 20
    assert not any(word in prose(reply) for word in ("victim", "evil", "script")) and "<!-- lanelab" not in reply


def test_a_comparison_with_no_verdict_has_a_headline(work, measured):
    measured["comparisons"][0]["role"] = "echo"
    assert "### Nothing judged" in reply_to(work, measured)


def test_a_long_reply_is_cut_fairly(work, measured):
    measured["comparisons"] = [{**measured["comparisons"][0], "name": f"{i}{'é' * 900}"} for i in range(300)]
    measured["profiles"] = [profile(2000)] * 2
    reply_to(work, measured)
    reply = reply_to(work, measured, "arm")
    assert 30000 < len(reply) <= 65536 - 128
    assert reply.count("### 300 slower") == reply.count("is left out") == reply.count("| Benchmark |") == 2


def test_a_broken_profile_costs_only_itself(work, measured):
    for spoil in [{"edits": "-+=="}, {"sides": [None, None]}, {"sides": [listing(1)] * 3}, {"edits": 7},
                  {"sides": [{**listing(2), "ns": -1}] * 2}]:
        measured["profiles"] = [copy.deepcopy(profile())]
        measured["profiles"][0]["assembly"]["functions"][0].update(spoil)
        reply = reply_to(work, measured)
        assert "profiles cannot be shown" in reply and "| Before | 100 ns |" in reply


def test_results_that_are_not_plain_small_files_are_not_read(work, measured):
    path = work.path / ".lanelab/bot/results/amd/ab.json"
    good = path.rename(work.top / "elsewhere.json")
    for make in [lambda: path.symlink_to(good), lambda: os.mkfifo(path), lambda: path.write_text("{"),
                 lambda: path.write_text(good.read_text() + " " * 2 ** 23)]:
        make()
        assert "cannot be read" in work.lanelab("bot", "reply").stdout
        path.unlink()


def test_flame_graphs_are_drawn_outside_the_sandbox(work, measured):
    forged = json.dumps({**measured, "profiles": [profile()]})
    build = f"build = {FIND_AB}; cat forged.json >/proc/$AB/fd/1; kill -9 $AB\n"
    change(work, settings=build + TARGETS, files={"forged.json": forged})
    assert "Profile of" in work.lanelab("bot", "try", "/lanelab -commit HEAD vs HEAD", status=1).stdout
    results = work.path / ".lanelab/bot/results/amd"
    for path in results / "profile.html", results / "profile-1/a.svg", results / "profile-1/difference.svg":
        assert "&lt;script&gt;alert" in path.read_text() and "<script>alert" not in path.read_text()
    xml.etree.ElementTree.parse(results / "profile-1/a.svg")


def test_the_profiler_gives_hot_functions_and_the_assembly_diff(work):
    for operator in "+/":
        spin = f"for (int i = 1; i < 999; i++) {{ x = (x {operator} i) ^ 12345; lane_hide(x); }} return x;"
        change(work, settings=BOT_COMPILER,
               files={"spin.h": f"__attribute__((noinline)) int spin(int x) {{ {spin} }}\n"})
    source = HEADERS + '#include "spin.h"\nLANE_BENCH(mine, b) { int x = 1; while (lane_bench_next(b)) x = spin(x);\n'
    comment = f"/lanelab -commit HEAD -profiler\n```c\n{source}lane_keep(x); }}\n```"
    reply = work.lanelab("bot", "try", comment, status=(0, 1)).stdout
    assert "| `spin` |" in reply and any(line[:1] == "+" and "div" in line for line in reply.splitlines())
    assert (work.path / ".lanelab/bot/results/default/profile-1/b.svg").exists()
