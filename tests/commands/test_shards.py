"""--shard splits a suite, and `show` puts the pieces together again."""

import json
import platform

import pytest

from workspace import bench, by_name


def split(work, command, *sides, count=3):
    for index in range(1, count + 1):
        work.measure(command, *sides, f"--shard={index}/{count}", f"--output={index}.json", status=(0, 1, 2))
    return [f"{index}.json" for index in range(1, count + 1)]


def shown(work, *arguments, status=0):
    return json.loads(work.lanelab("show", "--format=json", *arguments, status=status).stdout)


def saved(work, name, *changes, shard=None, **more):
    """A file as `ab` writes it, with only the keys that matter."""
    report = {"lanelab": 1, "a": {"label": "old"}, "b": {"label": "new"}, **more}
    usual = {"name": name, "ratio": 1, "ratio_low": 0.999, "ratio_high": 1.001, "verdict": "same"}
    report["comparisons"] = [{**usual, **change} for change in changes or [{}]]
    if shard:
        report["shards"] = [{"index": shard[0], "count": shard[1], "suite": "s", **dict(*shard[2:])}]
    return work.write(name, json.dumps(report, indent=1))


def test_the_shards_of_ab_give_the_whole_report_and_its_status(work):
    grid = ', LANE_INTS("n", 1, 2)'
    old = work.compile("old", bench("same", axes=grid), bench("slow"), bench("wrong"), bench("gone"))
    new = work.compile("new", bench("same", axes=grid), bench("slow", 150), bench("wrong", output=2), bench("fresh"))
    whole = work.measure("ab", old, new, status=1)
    files = split(work, "ab", old, new)
    merged = shown(work, *reversed(files), "--output=all.json", status=1)
    keys = ["ratio", "verdict", "output", "detail", "family", "axes", "better", "basis", "clock"]
    for name, change in by_name(whole["comparisons"]).items():
        assert [by_name(merged["comparisons"])[name][key] for key in keys] == [change[key] for key in keys]
    assert list(by_name(merged["comparisons"])) == ["same/n=1", "same/n=2", "slow", "wrong"]
    assert (merged["added"], merged["removed"]) == (["fresh"], ["gone"])
    assert [(shard["index"], shard["node"], shard["benchmarks"]) for shard in merged["shards"]] == [
        (1, platform.node(), ["same/n=1", "wrong"]), (2, platform.node(), ["same/n=2"]), (3, platform.node(), ["slow"])]
    assert shown(work, "all.json", status=1) == merged
    assert "shards" not in whole


@pytest.mark.parametrize("command, key", [("ab", "comparisons"), ("run", "results")])
def test_a_missing_shard_is_named_until_it_comes_and_an_empty_one_counts(work, command, key):
    program = work.compile("a", bench("one"), bench("two"))
    files = split(work, command, *[program] * (2 if command == "ab" else 1))
    assert set(by_name(shown(work, *files)[key])) == {"one", "two"}
    part = shown(work, "1.json", "3.json", "--output=part.json", status=2)
    assert (list(by_name(part[key])), part["failed"]) == (["one"], ["shard 2/3"])
    assert shown(work, "part.json", "2.json")["failed"] == []
    twice = work.lanelab("show", *files, "2.json", status=2 if command == "ab" else 0)
    assert "shard 2/3 is given twice: in 2.json and in 2.json" in twice.stderr

    work.measure(command, *[program] * (2 if command == "ab" else 1), "--shard=2/3", "--filter=t*", "--output=2.json",
                 status=2)
    assert "2.json: shard 2/3 was dealt from another list" in work.complaint("show", *files)


def test_no_gate_on_stored_results_passes_with_a_shard_missing(work):
    files = split(work, "run", work.compile("a", bench("one"), bench("two")), count=2)
    work.lanelab("show", *files, "--output=all.json")
    assert "shard 2/2" in work.lanelab("compare", "all.json", "1.json", status=2).stdout
    work.lanelab("compare", "1.json", "1.json")


def test_a_benchmarks_metrics_stay_in_one_shard(work):
    work.script("a/bench", "echo 'BenchmarkA 9 5 ns/op 8 B/op'; echo 'BenchmarkB 9 7 ns/op 8 B/op'\n")
    changes = work.measure("ab", "a/bench", "a/bench", "--shard=1/2")["comparisons"]
    assert len(changes) == 2 and changes[0]["name"] == changes[1]["name"]


def test_files_that_are_not_one_comparison_are_refused(work):
    first = saved(work, "1", shard=(1, 2))
    for other, complaint in [
        (saved(work, "a", shard=(2, 3)), "a: shard 2/3 does not go with shard 1/2 of 1"),
        (saved(work, "b", shard=(2, 2), b={"label": "newer"}), "b: its side B is newer, and that of 1 is new"),
        (saved(work, "c", shard=(2, 2), threshold=0.05), "c was judged at 5%"),
        (saved(work, "d", {"name": "1"}), "the time of 1 is given twice: in 1 and in d"),
        (work.write("e", "name,value,unit\nx,1,ns\n"), "1 holds a comparison and e holds results"),
    ]:
        assert complaint in work.complaint("show", first, other)


def test_separate_comparisons_and_unlike_machines_are_pointed_out(work):
    assert "2 comparisons, each with its own 1%" in work.lanelab("show", saved(work, "a"), saved(work, "b")).stderr
    files = [saved(work, cpu, shard=(index, 2, {"cpu": cpu, "node": f"n{index}"})) for index, cpu in enumerate("KZ", 1)]
    text = work.lanelab("show", *files).stdout
    assert "several kinds of CPU" in text and ["2/2", "n2", "Z", "none"] in [line.split() for line in text.split("\n")]


def test_strict_and_a_rise_from_nothing_survive_saving(work):
    unsure = saved(work, "a", {"verdict": "inconclusive"})
    work.lanelab("show", unsure)
    work.lanelab("show", unsure, "--strict", status=1)
    rise = {"before": 0, "after": 8, "ratio": None, "ratio_low": None, "ratio_high": None, "verdict": "slower"}
    assert "from 0" in work.lanelab("show", saved(work, "b", rise), status=1).stdout


@pytest.mark.parametrize("change, more, complaint", [
    ({"verdict": "fine"}, {}, 'a:10: "verdict" cannot be "fine"'),
    ({"verdict": None}, {}, 'no text for "verdict"'),
    ({"name": 7}, {}, 'no text for "name"'),
    ({"ratio": "1,2"}, {}, '"ratio" is 1,2, which is not a finite number'),
    ({"ratio": 2}, {}, "outside its interval"),
    ({"after_samples": [1, []]}, {}, '"after_samples" holds'),
    ({}, {"threshold": -1}, "below 0"),
    ({}, {"shard": (3, 2)}, "must be from 1"),
    ({}, {"shard": (1, 10**9)}, "at most 10000"),
    ({"verdict": "novel"}, {"lanelab": 2}, "needs a newer lanelab"),
])
def test_a_faulty_file_is_named_with_its_cause(work, change, more, complaint):
    assert complaint in work.complaint("show", saved(work, "a", change, **more))
