"""`lanelab show` on every format. The samples are small files of our own, each with its format's traps."""
import csv
import json
import os
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parents[1]
SAMPLES = TESTS / "lab/samples"
SHARED = TESTS.parents[1] / "shared/data"
LANELAB = Path(os.environ["LANE_BUILD"]) / "bin/lanelab"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data, with the public files, is absent")


def run(*arguments, data=b""):
    data = data.encode() if isinstance(data, str) else data
    return subprocess.run([LANELAB, "show", *arguments], input=data, capture_output=True, timeout=60)


def show(*paths, data=b""):
    done = run(*(paths or ["-"]), "--format", "json", data=data)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    del report["context"]["label"]
    return report


def refusal(data, path="-"):
    done = run(path, data=data)
    assert (done.returncode, done.stdout) == (2, b"")
    return done.stderr.decode()


def times(report):
    return {result["name"]: result["mean"] for result in report["results"] if result["metric"] == "time"}


# A sample's mean times in ns, and its failures.
CONTENTS = {
    "action.json": ({"a": 1e6}, []),
    "bencher.json": ({"a": 100, "b": 1e6}, []),
    "catch2.xml": ({"Sort/a & b/small/quick": 1500}, ["Sort/bad"]),
    "data.js": ({"a": 1e6}, []),
    "dotnet.csv": ({"Sum/N=1": 1234500, "Sum/N=2": 2468000}, ["Bad/N=1"]),
    "dotnet.json": ({"T.Sum/N=1/S=a&b": 15}, ["T.Bad"]),
    "dotnet.md": ({"a < b/N=1/Job=Fast": 1234.5, "Other/Job=Fast": 2468}, []),
    "gbench.csv": ({"BM_running_mean": 4.5, "BM_running_median": 5, "BM_running_stddev": 6, "BM_only": 7000},
                   ["BM_bad"]),
    "gbench.json": ({"BM_a/8/threads:2": 2000, "BM_only": 7, "BM_running_mean": 4}, ["BM_bad"]),
    "gbench.txt": ({"BM_t<int, long>/8": 10.5, "BM_only": 7000}, ["BM_bad"]),
    "go.json": ({"a/b.BenchmarkSum/n=8-2": 5.5}, ["a/b.BenchmarkBad", "a/d"]),
    "go.txt": ({"a/b.BenchmarkSum/n=8-2": 20, "a/b.BenchmarkLoud-2": 7, "a/c.BenchmarkSum": 0.5},
               ["a/b.BenchmarkBad", "a/d"]),
    "hyperfine1.json": ({"once 4": 5e8, "twice": 2e9}, ["crash"]),
    "hyperfine2.json": ({"sort": 2e9}, []),
    "jmh.json": ({"a.Sum/mode=thrpt/threads=4/n=8": 2000, "a.Sum/mode=sample": 2000}, ["a.Bad/mode=avgt"]),
    "lanelab.json": ({"sum/n=8": 2}, ["bad"]),
    "nvbench.json": ({"copy/Device=0/N=2^6": 2500}, ["copy/Device=0/N=2^7"]),
    "nvbench.md": ({"copy/Device=0/N=2^6": 2500}, ["copy/Device=0/N=2^7"]),
    "plain.csv": ({"sum/n=8": 2e6, "serve": 5e5}, ["bad", "empty"]),
    "plain.txt": ({"sum of all": 1.5e6, "serve": 2e4}, []),
    "pytest.json": ({"t.py::test_sum[8]": 2000}, []),
    "rust.txt": ({"nothing": 0, "sum": 1234, "split": 12, "a long name/8": 1000}, ["bad", "dies"]),
}


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_a_sample_reads_the_same_however_it_is_saved(name):
    report = show(SAMPLES / name)
    assert (times(report), report["failed"]) == CONTENTS[name]
    text = (SAMPLES / name).read_text(encoding="utf-8")
    windows = text.replace("\n", "\r\n")
    coloured = "".join(f"\033[1;32m{line}\033[0m\n" for line in text.splitlines())
    logged = "".join(f"2026-01-02T03:04:05.1234567Z {line}\n" for line in text.splitlines())
    for data in windows.encode("utf-8-sig"), windows.encode("utf-16"), coloured, logged, f"\n# Tuesday\n\n{text}\n\n":
        assert show(data=data) == report
    assert show(data=json.dumps(report)) == report
    assert times(show(data=run(SAMPLES / name, "--format", "csv").stdout)) == times(report)


@pytest.mark.parametrize("file, name, metric, expected", [
    ("gbench.json", "BM_a/8/threads:2", "time", dict(samples=[1000, 3000], axes={"arg1": "8", "threads": "2"})),
    ("gbench.json", "BM_a/8/threads:2", "bytes_per_second", dict(mean=5e9, unit="B/s", better="higher")),
    ("gbench.json", "BM_only", "time", dict(samples=None, median=None, deviation=1, count=5)),
    ("gbench.csv", "BM_only", "time", dict(samples=None, median=6000, deviation=1000, count=5)),
    ("gbench.txt", "BM_only", "time", dict(samples=None, median=6000, deviation=1000, count=5)),
    ("gbench.txt", "BM_t<int, long>/8", "hits", dict(mean=1500, unit=None, better=None)),
    ("gbench.txt", "BM_t<int, long>/8", "time", dict(median=10.5, bytes_per_second=pytest.approx(2 ** 31))),
    ("nvbench.json", "copy/Device=0/N=2^6", "time", dict(deviation=50, count=500, median=None)),
    ("nvbench.md", "copy/Device=0/N=2^6", "time", dict(deviation=50, count=500, items_per_second=25.6e6)),
    ("dotnet.json", "T.Sum/N=1/S=a&b", "time", dict(samples=[10, 20], axes={"N": "1", "S": "a&b"})),
    ("dotnet.csv", "Sum/N=1", "allocated", dict(mean=2048, unit="B", better="lower")),
    ("dotnet.csv", "Sum/N=2", "allocated", dict(mean=0)),
    ("go.txt", "a/b.BenchmarkSum/n=8-2", "time", dict(samples=[10, 30], axes={"n": "8", "procs": "2"})),
    ("go.txt", "a/b.BenchmarkSum/n=8-2", "ops/s", dict(mean=5, better="higher")),
    ("rust.txt", "sum", "time", dict(median=1234, noise=0.5, samples=None, bytes_per_second=3e6)),
    ("rust.txt", "a long name/8", "time", dict(noise=0.01, items_per_second=2e6)),
    ("catch2.xml", "Sort/a & b/small/quick", "time", dict(deviation=70, count=100, noise=0.01)),
    ("hyperfine1.json", "once 4", "time", dict(deviation=None, sample="restart", axes={"n": "4"})),
    ("hyperfine1.json", "twice", "time", dict(samples=[1e9, 3e9])),
    ("hyperfine2.json", "sort", "peak_memory", dict(samples=[100, 300], unit="B")),
    ("pytest.json", "t.py::test_sum[8]", "time", dict(samples=None, median=1000, count=50, axes={"n": "8"})),
    ("jmh.json", "a.Sum/mode=thrpt/threads=4/n=8", "allocated", dict(mean=24, better="lower")),
    ("data.js", "a", "time", dict(deviation=1e4, count=9)),
    ("data.js", "Two/a", "points", dict(mean=5, better="higher")),
    ("lanelab.json", "sum/n=8", "cpu_time", dict(samples=[1.5, 2.5], sample="restart", axes={"n": "8"})),
])
def test_details(file, name, metric, expected):
    [result] = [r for r in show(SAMPLES / file)["results"] if (r["name"], r["metric"]) == (name, metric)]
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize("table, expected", [
    ('name,value,unit\na,"1,234",ns\nb,2.5,ns', {"a": 1234, "b": 2.5}),
    ("name;value;unit\na;1,234;ns\nb;2,5;ns", {"a": 1.234, "b": 2.5}),
    ("name;value;unit\na;1.234;ns\nb;2,5;ns", {"a": 1234, "b": 2.5}),
    ("name,value,unit\na,1.234,ns", {"a": 1.234}),
    ("name\tvalue\tunit\na\t1 234,5\tns\nb\t12,34,567\tns\nc\t1'000\tns", {"a": 1234.5, "b": 1234567, "c": 1000}),
    ("Results;;\n;;\nUnit;Name;Value\n;;\nµs;a;2\n".encode("cp1252"), {"a": 2000}),
    ("name,value,unit\na,2,ns\nTotal,2,", {"a": 2}),
    ("METHOD,JOB,LAUNCH COUNT,MEAN\na,DEFAULT,1,2 ns\nTotal,,1,", {"a": 2}),
    ("a,2,ms\nb,3,s", {"a": 2e6, "b": 3e9}),
    ("| Benchmark | Time (ms) |\n|---|---|\n| `a` | 2 |", {"a": 2e6}),
    ("name,time_us,threads\na,8,1\na,4,2", {"a/threads=1": 8000, "a/threads=2": 4000}),
    ("name,run,value,unit\na,1,8,ns\na,2,4,ns", {"a": 6}),
    ("test a ... bench: 1 ns/iter (+/- 0)\ntest a ... bench: 2 ns/iter (+/- 0)", {"a": 1, "a #2": 2}),
    ('{"level": "info"}\nBenchmarkA 1 2 ns/op', {"BenchmarkA": 2}),
])
def test_tables_and_logs(table, expected):
    assert times(show(data=table)) == expected


@pytest.mark.parametrize("data, message", [
    ('Method,Mean\na,"1,234 ns"', 'stdin:2: column "Mean" has "1,234 ns" and no other cell shows whether the comma'),
    ("name;value;unit\n\na;1.234;ns", 'stdin:3: column "value" has "1.234" and no other cell shows whether the point'),
    ("name;value;unit\na;1,234;ns\nb;1,5;ns\nc;1.5;ns", "other cells disagree"),
    ("a 1 ns\nb 1,234 ns", "stdin:2: "),
    ("name,value,unit\na,1,5,ns", "stdin:2: 4 cells under 3 headings"),
    ("name,value,unit\na,1.2.3,ns", "not a number"),
    ("name,time\na,1", "no unit"),
    ('{"benchmarks": [\n{"name": "a", "real_time": 1},\n{"name": "b", "real', "stdin:3: the JSON stops short"),
    ('{"results": [{"name": "a", "unit": "ns", "samples": [1,\n2 3]}]}', "stdin:2: broken JSON"),
    ('{"Action":"start"}\n{"Action":"output","Output":"BenchmarkA 1 2 ns/op 3\\n"}', "stdin:2: \"3\" is not a number"),
    ('{"Action":"start"}\n{"Action":"output","Outp', "stdin:2: the JSON stops short"),
    ("<Catch2TestRun>\n<TestCase name='a'>", "the XML stops short"),
    ('{"lanelab": 2, "results": [{}]}', "needs a newer lanelab"),
    ("[" * 100000, "nesting too deep"),
    ("<Catch>" + "<Section>" * 100000, "nesting too deep"),
    ("", "it is empty"),
    (b"\x7fELF\0", "not text"),
    (b"a,1,ns\nb\0,2,ns\n", "line 2 has a NUL byte"),
    ("Compiling\nFinished in 2 s", "no results in a format"),
], ids=lambda value: repr(value)[:30])
def test_doubt_is_an_error(data, message):
    assert message in refusal(data)


def test_a_go_failure_has_the_message_that_came_before_it():
    assert show(SAMPLES / "go.json")["failures"][0]["reason"] == "a_test.go:6: <boom>"


def test_a_huge_file_is_refused(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2 ** 30 + 1)
    assert "over 1 GiB" in refusal("", tmp_path / "huge")


def test_shards_merge_and_repeats_pool(tmp_path):
    (tmp_path / "deeper").mkdir()
    (tmp_path / "1.txt").write_text("BenchmarkA 1 1 ns/op\nBenchmarkA 1 3 ns/op\nBenchmarkB 1 5 ns/op\n")
    (tmp_path / "deeper/2.txt").write_text("BenchmarkA 1 4 ns/op\nBenchmarkC 1 7 ns/op\n")
    (tmp_path / "README").write_text("Our results.\n")
    report = show(tmp_path)
    assert times(report) == {"BenchmarkA": 3, "BenchmarkB": 5, "BenchmarkC": 7}
    assert (report["results"][0]["samples"], report["results"][0]["sample"]) == ([2, 4], "restart")
    assert "pooled" in report["warnings"][0] and "README" in report["warnings"][1]
    assert show(tmp_path / "1.txt", tmp_path / "deeper")["results"] == report["results"]


def test_a_folder_of_exports_gives_each_run_once(tmp_path):
    for name, mean in ("A-report.csv", 1), ("A-report-github.md", 9), ("B-report.csv", 2):
        (tmp_path / name).write_text(f"Method,Mean\nSum,{mean} ns\n")
    assert times(show(tmp_path)) == {"A.Sum": 1, "B.Sum": 2}


@needs_shared
def test_public_files():
    with open(SHARED / "results/expected.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        report = show(SHARED / "results" / row["file"])
        timed = [result for result in report["results"] if result["metric"] == "time"]
        assert len(timed) == int(row["benchmarks"]), row
        assert bool(report["failed"]) == (row["file"] in ("bdn-md/na-rows.md", "rust/libtest-failed.txt")), row
        for key in {"single": ["mean", "median"], "-": []}.get(row["statistic"], [row["statistic"]]):
            first = next(result for result in timed if row["name_contains"] in result["name"])
            assert first[key] == pytest.approx(float(row["value_ns"]), rel=1e-8), row


@needs_shared
def test_two_exports_of_a_run_agree():
    table, markdown = (SHARED / "results" / name for name in ("bdn-csv/crlf-two-jobs.csv", "bdn-md/crlf-entities.md"))
    assert times(show(table)) == times(show(markdown))
    assert len(times(show(SHARED / "select-tables/packed-absolute.md"))) == 336


@pytest.mark.parametrize("table", [
    "Method,Allocated,Error,Mean,N\nSum,24 B,1 ns,10 ns,1\nSum,48 B,1 ns,20 ns,2\n",
    "Allocated,Mean,N,Method\n24 B,10 ns,1,Sum\n48 B,20 ns,2,Sum\n",
    "Method,N,Min,Op/s,Mean,Own,Allocated\nSum,1,9 ns,5,10 ns,7,24 B\nSum,2,19 ns,4,20 ns,8,48 B\n"])
def test_benchmarkdotnet_columns_may_stand_in_any_order(table):
    report = show(data=table)
    assert times(report) == {"Sum/N=1": 10, "Sum/N=2": 20}
    assert [result["mean"] for result in report["results"] if result["metric"] == "allocated"] == [24, 48]


def test_a_benchmarkdotnet_parameter_may_be_named_like_a_figure():
    report = show(data="Method,Max,Rank,AllocatedSlots,Mean\nSum,5,2,3,10 ns\n")
    assert times(report) == {"Sum/Max=5/Rank=2/AllocatedSlots=3": 10} and len(report["results"]) == 1


def test_google_csv_from_a_spreadsheet():
    rows = list(csv.reader(["name,iterations,real_time,cpu_time,time_unit,error_occurred,error_message,hits",
                            "a,9,4,4,ns,,,3", "b,,,,,true,no disk,"]))
    plain = show(data="".join(",".join(row) + "\n" for row in rows))
    assert len(plain["results"]) == 3
    assert show(data="".join(",".join(row[::-1]) + "\n" for row in rows)) == plain
    assert show(data="".join(",".join(row) + "\n" for row in rows) + "Total,9,,,,,,3\n") == plain
