"""What `record` takes, and which series it goes into."""

import contextlib
import json
import sqlite3

import pytest

from recording import commit, listing, ratio, record, results, timeline, values
from workspace import SOURCE

SHARED = SOURCE.parent / "shared/data/results"
SAMPLES = SOURCE / "tests/lab/samples"
HASH = "3f2a1c9" + "e" * 33


def test_the_same_results_add_nothing_and_a_second_run_is_kept(work):
    assert record(work, results(10), "--commit=a")["added"] == 1
    again = record(work, results(10), "--commit=a", "--date=2020-01-01")
    assert (again["added"], again["repeated"]) == (0, 1)
    assert record(work, results(10), "--commit=b")["added"] == 1
    for value in (90, 11):
        record(work, results(value), "--commit=a")
    assert values(work) == [11, 10]


def test_results_that_show_has_converted_are_the_same_run(work):
    work.lanelab("show", SAMPLES / "hyperfine1.json", "--output=converted.json")
    work.lanelab("record", SAMPLES / "hyperfine1.json", "--commit=a")
    assert "Nothing new" in work.lanelab("record", "converted.json", "--commit=a").stdout


def test_spreads_and_counts_are_kept(work):
    entry = {"name": "sum", "unit": "ns", "samples": [1, 2, 6], "noise": 0.25}
    record(work, json.dumps({"lanelab": 1, "results": [entry]}), "--commit=a")
    with contextlib.closing(sqlite3.connect(work.path / ".lanelab/history.db")) as database:
        (row,) = database.execute("SELECT value, mean, deviation, count, noise FROM points")
    assert row == (2, 3, pytest.approx(7**0.5), 3, 0.25)


def test_shards_make_one_commit(work):
    record(work, results({"a": 1}), "--commit=x")
    record(work, results({"b": 2}), "--commit=x")
    assert [(series["name"], series["points"]) for series in timeline(work)] == [("a", {"x": 1}), ("b", {"x": 2})]


@pytest.mark.parametrize("labels", [(HASH[:7], HASH[:12].upper(), HASH), (HASH, HASH[:12], HASH[:7])])
def test_short_and_whole_hashes_are_one_commit(work, labels):
    assert [record(work, results(5), "--commit", label)["added"] for label in labels] == [1, 0, 0]
    assert timeline(work)[0]["points"] == {HASH: 5}


def test_hashes_that_only_start_alike_stay_apart(work):
    for label in (HASH, HASH[:-1] + "0", "1000000", "10000001"):
        record(work, results(5), "--commit", label)
    assert values(work) == [5] * 4
    assert "could be" in work.complaint("record", work.write("r.json", results(6)), "--commit", HASH[:7])


def test_the_commit_is_the_results_own_before_head(work):
    old, new = commit(work), commit(work)
    record(work, results(1, commit=old[:9]))
    record(work, results(2))
    assert timeline(work)[0]["points"] == {old: 1, new: 2}
    assert work.git("status", "--porcelain") == ""


def test_uncommitted_changes_are_no_commit(work):
    head = commit(work)
    assert "uncommitted" in work.complaint("record", work.write("r.json", results(1, commit=head + "-dirty")))
    assert not (work.path / ".lanelab").exists()
    assert record(work, results(1, commit=head + "-dirty"), "--commit=HEAD")["warnings"] == []
    work.git("add", "r.json")
    assert "uncommitted" in record(work, results(2))["warnings"][0]


def test_the_branch_is_the_one_that_has_the_commit(work):
    old = commit(work)
    work.git("checkout", "-qb", "topic")
    new = commit(work)

    def branch(value, *options):
        return record(work, results(value), *options)["runs"][0]["branch"]

    assert (branch(1), branch(2, "--commit", old), branch(3, "--branch=x")) == ("topic", "main", "x")
    work.git("checkout", "-q", old)
    assert (branch(4), branch(5, "--commit", new)) == ("main", "topic")
    commit(work, subject="Merge")
    assert branch(6) == "detached"
    work.env["GITHUB_HEAD_REF"] = "pull"
    assert branch(7) == "pull"


def test_many_files_at_once_get_their_own_branches(work):
    branches = {commit(work, subject=str(number)): "main" for number in range(8)}
    work.git("checkout", "-qb", "topic")
    branches[commit(work)] = "topic"
    files = [work.write(f"{number}.json", results(1, commit=each)) for number, each in enumerate(branches)]
    work.lanelab("record", *files)
    assert {run["commit"]: run["branch"] for run in listing(work)["runs"]} == branches


def test_a_runner_s_host_name_is_not_the_machine(work):
    for host in ("fv-az1", "fv-az2"):
        benchmark = {"name": "a", "run_type": "iteration", "iterations": 1, "real_time": 1, "time_unit": "ns"}
        google = {"context": {"host_name": host, "num_cpus": 4}, "benchmarks": [benchmark]}
        python = {"machine_info": {"node": host}, "benchmarks": [{"name": "b", "fullname": "b", "stats": {"mean": 1}}]}
        for document in (google, python):
            record(work, json.dumps(document), "--commit", host)
    found = timeline(work)
    assert [len(series["points"]) for series in found] == [2, 2]
    assert found[0]["machine"] == "4 CPUs" and "fv-az" not in found[1]["machine"]


def test_another_processor_or_compiler_is_another_track(work):
    rigs = [("X", "gcc 12"), ("Y", "gcc 12"), ("X", "gcc 13"), ("X", "gcc 12")]
    for index, (cpu, compiler) in enumerate(rigs):
        record(work, results(index + 1, cpu=cpu, compiler=compiler), f"--commit=c{index}", "--machine=ci")
    record(work, results(9, cpu="X", compiler="gcc 12"), "--commit=c0", "--machine=ci", "--config=debug")
    found = [(series["machine"], list(series["points"].values())) for series in timeline(work)]
    assert found == [("ci", [1, 4]), ("ci (Y)", [2]), ("ci (X, gcc 13)", [3]), ("ci", [9])]
    assert len(listing(work, "--machine=ci", "--config=default")["tracks"]) == 3


def test_other_flags_in_one_series_get_a_warning(work):
    record(work, results(1, flags="-O3"), "--commit=a")
    assert "--config" in record(work, results(9, flags="-O0"), "--commit=b")["warnings"][0]


def test_units_are_converted_or_kept_apart(work):
    for index, unit in enumerate(["ns", "ms"]):
        record(work, results(2, unit), f"--commit=c{index}")
    for index, unit in enumerate(["watts", "horses"]):
        record(work, results(2, unit, "power"), f"--commit=c{index}")
    found = {series["metric"]: list(series["points"].values()) for series in timeline(work)}
    assert found == {"time": [2, 2e6], "power": [2], "power (horses)": [2]}


def test_ratios_chain_across_processors_in_any_order(work):
    links = [("c2", "c4", 0.5, 70, "Z"), ("c0", "c1", 1, 100, "X"), ("c2", "c3", 1, 30, "Y"), ("c0", "c2", 1.2, 9, "Y")]
    holes = [record(work, ratio(*link), f"--date=2024-01-0{link[1][1]}")["tracks"][0]["holes"] for link in links]
    assert holes == [0, 1, 1, 0]
    assert values(work) == [100, 100, 120, 120, 60]


def test_a_regression_in_ratios_is_found_and_a_change_of_machine_is_not(work):
    for index in range(1, 25):
        link = ratio("c0", f"c{index}", 1.3 if index >= 18 else 1, 100 + 200 * (index // 8), f"X{index // 8}")
        work.write(f"runs/{index:02}.json", link)
    work.lanelab("record", "runs")
    (finding,) = json.loads(work.lanelab("detect", "--format=json", status=1).stdout)["findings"]
    assert (finding["first"], round(finding["ratio"], 6)) == ("c18", 1.3)


def test_instruction_counts_are_series(work):
    alone = json.loads(results(5)) | {"instructions": [{"name": "sum", "ir": 1234}]}
    paired = json.loads(ratio("a", "b", 1)) | {"instructions": [{"name": "sum", "ir_before": 10, "ir_after": 15}]}
    for document in (alone, paired):
        record(work, json.dumps(document), "--commit=b")
    counts = [series["points"] for series in timeline(work) if series["metric"] == "instructions"]
    assert counts == [{"b": 1234}, {"a": 10, "b": 15}]


def data_js(suites):
    entries = {
        suite: [
            {"commit": {"id": name, "message": f"Do {name}\n\nWhy", "timestamp": f"2024-01-0{day}T00:00:00+02:00"},
             "date": 1, "tool": "customBiggerIsBetter", "benches": [{"name": "a", "unit": "score", "value": value}]}
            for name, day, value in runs
        ]
        for suite, runs in suites.items()
    }
    return "window.BENCHMARK_DATA = " + json.dumps({"repoUrl": "https://example.invalid/a/b", "entries": entries})


def test_a_data_js_is_taken_whole_and_once(work):
    suites = {"One": [("y", 3, 2), ("x", 2, 1)], "Two": [("y", 3, 7)]}
    assert record(work, data_js(suites))["added"] == 3
    suites["One"].append(("z", 4, 3))
    assert record(work, data_js(suites))["added"] == 1
    found = [(series["name"], series["better"], list(series["points"].items())) for series in timeline(work)]
    assert found == [("Two/a", "higher", [("y", 7)]), ("a", "higher", [("x", 1), ("y", 2), ("z", 3)])]
    listed = listing(work)
    assert listed["repository"] == "https://example.invalid/a/b"
    assert (listed["runs"][0]["subject"], listed["runs"][0]["date"]) == ("Do z", "2024-01-03T22:00:00Z")
    assert 'commit "w"' in work.complaint("record", work.write("bad.js", data_js({"One": [("w", 1, "1,5")]})))


@pytest.mark.parametrize("folder", [SAMPLES, SHARED])
def test_whatever_show_reads_is_recorded(work, folder):
    if not folder.is_dir():
        pytest.skip("../shared/data, with the public files, is absent")
    files = [path for path in folder.rglob("*") if path.is_file()]
    shown = [path for path in files if work.lanelab("show", path, status=(0, 2)).returncode == 0]
    assert len(shown) > 15
    for index, path in enumerate(shown):
        work.lanelab("record", path, f"--commit=c{index}")
    assert len(listing(work)["runs"]) >= len(shown)


@pytest.mark.parametrize("remote, address", [
    ("https://me:secret@example.invalid:8443/a/b.git?token=secret", "https://example.invalid:8443/a/b"),
    ("git@example.invalid:a/b.git", "https://example.invalid/a/b"),
    ("ssh://me:secret@example.invalid:2222/a/b", "https://example.invalid/a/b"),
    ("https://me:sec/ret@example.invalid/a/b", None),
    ("/home/secret/b.git", None),
])
def test_the_repository_s_address_has_no_credentials(work, remote, address):
    commit(work)
    work.git("remote", "add", "origin", remote)
    record(work, results(1))
    assert listing(work)["repository"] == address
    assert b"secret" not in (work.path / ".lanelab/history.db").read_bytes()


@pytest.mark.parametrize("arguments, words", [
    ([], "give files"),
    (["r.json"], "give --commit"),
    (["r.json", "missing.json", "--commit=a"], "missing.json"),
    (["r.json", "--commit="], "--commit is empty"),
    (["r.json", "--commit=a", "--machine=a\nb"], "printable"),
    (["r.json", "--commit=a", "--date=31/03/2025"], "year first"),
    (["r.json", "--commit=a", "--date=2025-02-30"], "year first"),
    (["r.json", "--commit=a", "--paired"], "--paired needs --range"),
    (["r.json", "--commit=a", "--cc=clang"], "--cc needs --range"),
    (["r.json", "--commit=a", "--filter=other"], "--filter"),
    (["ab.json"], "--baseline"),
    (["r.json", "--range=a..b"], "not both"),
])
def test_a_mistake_is_named_and_starts_no_history(work, arguments, words):
    work.write("r.json", results(1))
    work.write("ab.json", ratio(None, "b", 1))
    assert words in work.complaint("record", *arguments)
    assert not (work.path / ".lanelab").exists()


def test_a_series_stays_in_order_when_its_direction_is_learnt_among_many(work):
    for index, better in enumerate([None, "higher", None, "higher"]):
        others = [{"name": f"b{index}/{n}", "unit": "ns", "median": 1} for n in range(1100)]
        score = {"name": "a", "metric": "score", "unit": "things", "median": index + 1, "better": better}
        record(work, json.dumps({"lanelab": 1, "results": [score, *others]}), f"--commit=c{index}")
    first, *rest = timeline(work)
    assert list(first["points"].values()) == [1, 2, 3, 4] and len(rest) == 4400


def test_a_result_that_is_left_out_is_named_with_the_reason(work):
    done = work.lanelab("record", work.write("r.json", results({"odd": -1.7e308, "sum": 1})), "--commit=a")
    assert "odd failed, and has no point: its time is given as -1.7e+308" in done.stderr
