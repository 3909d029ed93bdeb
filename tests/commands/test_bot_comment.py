"""What a comment may say, tried by hand."""

import json

import pytest

from pulls import SETTINGS, change, request, with_branch

POLICY = SETTINGS + "[targets]\nAMD = ubuntu-24.04\narm = self-hosted, arm64\n[bot]\nenvvars = LANE_ISA, MY_*\n"
BENCHMARK = "#include <lanelab/bench.h>\nLANE_BENCH(mine, b) {}\n"


@pytest.fixture
def hashes(work):
    return with_branch(work, POLICY)


def accepted(work, comment):
    work.lanelab("bot", "accept", work.write("comment.md", comment))
    return request(work)


def pinned(work, comment):
    made = accepted(work, comment)
    return made["before"]["commit"], made["after"]["commit"]


def test_a_command_is_read_as_people_type_it(work, hashes):
    for comment in ["/lanelab -commit main vs topic -profiler --envvars MY_A:1 LANE_ISA=avx2 -amd -arm",
                    "Hm.\r\n\r\n  /LaneLab   -Commit  main  VS  topic\t-AMD -arm -amd \r\nThanks!",
                    "\ufeff/lanelab\u00a0\u2014commit \u201cmain\u201d vs. `topic` \u2013amd \u2212arm",
                    "> /lanelab -old\n\n```\n/lanelab -old\n```\n/lanelab --commit=main topic --amd --arm"]:
        assert pinned(work, comment) == hashes
        assert request(work)["targets"] == ["amd", "arm"]


def test_commits_are_named_in_every_usual_way(work, hashes):
    base, head = hashes
    work.git("checkout", "-q", "main")
    later = change(work, 90)
    work.git("checkout", "-q", "topic")
    work.git("remote", "add", "origin", ".")
    work.git("update-ref", "refs/pull/7/head", head)
    assert pinned(work, "/lanelab") == (base, head)
    assert request(work)["targets"] == ["amd"]
    for words, pair in {"#7": (base, head), "main vs #7": (later, head), head[:7].upper(): (base, head),
                        "main vs previous": (base, later), f"HEAD~1 vs {later}": (base, later),
                        f"https://x.invalid/o/r/commit/{later} vs https://x.invalid/o/r/pull/7": (later, head)}.items():
        assert pinned(work, f"/lanelab -commit {words}") == pair


def test_a_command_that_is_only_shown_is_none(work, hashes):
    for comment in ["> /lanelab", "```\n/lanelab\n```", "~~~sh\n/lanelab", "````\n```\n/lanelab\n````", "`/lanelab`",
                    "Use /lanelab here", "Like so:\n\n    /lanelab", "<!--\n/lanelab\n-->", "<pre>\n/lanelab\n</pre>",
                    "/lanelabs", "<!-- lanelab reply 1 -->\n\n/lanelab"]:
        assert "no line of the comment starts with /lanelab" in work.complaint("bot", "accept", comment)


def test_a_bad_command_gets_its_fault_and_the_usage(work, hashes):
    for words, fault in {"-intel": "-intel is neither", "please": '"please" is not', "-commit": "needs a value",
                         "-commit a b c": "two with vs", "-commit a vs": "two with vs", "-profiler on": "no value",
                         "-commit a -commit b": "twice", "--envvars LD_PRELOAD:x": "LD_PRELOAD is not allowed",
                         "--envvars MY_A:$(id)": "is not KEY:VALUE", "--envvars MY_A": "is not KEY:VALUE",
                         "\n/lanelab": "several commands", "\n```c\nint x;\n```": "no LANE_BENCH", "help": "can ask",
                         "-filter " + "x" * 3000: "2000 bytes"}.items():
        complaint = work.complaint("bot", "accept", f"/lanelab {words}")
        assert fault in complaint and "Targets: -amd -arm\nVariables: LANE_ISA MY_*" in complaint
    for name in "nowhere", "main:bench.sh", ":/Change", "@{1}":
        assert "is not a commit" in work.complaint("bot", "accept", f"/lanelab -commit {name}")


def test_the_benchmark_is_the_block_that_has_one(work, hashes):
    made = accepted(work, f"```\na log\n```\n/lanelab\n```c\n{BENCHMARK}```\n".replace("\n", "\r\n"))
    assert (made["benchmark"], made["language"]) == (BENCHMARK, "c")
    assert accepted(work, f"~~~ C++\n{BENCHMARK}~~~\n/lanelab")["language"] == "c++"
    assert accepted(work, "/lanelab\n```\na log\n```")["benchmark"] is None


@pytest.mark.parametrize("text, fault", [
    ("[bot]\nmemory = 4", "lanelab.ini:2: memory"), ("[bot]\nminuets = 4", '"minuets" is not'),
    ("[bot]\nshare = /", "whole path"), ("[bot]\nenvironment = CC", "KEY=VALUE"), ("[bot]\nminutes = 0", "above 0"),
    ("[targets]\nprofiler = x", "is an option"), ("[targets]\na/b = x", "a target's name")])
def test_bad_settings_are_placed(work, text, fault):
    work.write("lanelab.ini", text)
    assert fault in work.complaint("bot", "accept", "/lanelab")


def test_a_request_is_checked_when_it_is_read(work, hashes):
    made = accepted(work, "/lanelab")
    for key, value, fault in [("lanelab_request", 2, "newer lanelab"), ("targets", ["../x"], "no target's name"),
                              ("after", {"commit": "--help"}, "full hash")]:
        work.write("bad.json", json.dumps({**made, key: value}))
        assert fault in work.complaint("bot", "measure", "--request=bad.json")
