"""`detect` on a table of numbers, and the report of a history."""

import csv
import json
import random
import re
import shlex

import pytest

from histories import REPOSITORY, commit, detect, findings, levels, record
from recording import results

SERIES = {"flat": levels(100), "rises": levels(1000, (20, 1500)), "falls": levels(3, (25, 2))}
STEPS = [("falls", "25", "improvement"), ("rises", "20", "regression")]


def rows(index=str):
    return [[name, index(number), f"{value(number):.4f}"] for name, value in SERIES.items() for number in range(40)]


def table(body, separator=",", header=("series", "index", "value"), end="\n"):
    return "".join(separator.join(row) + end for row in [header, *body])


def steps(work, text, *options, status=1):
    out = work.lanelab("detect", work.write("series.csv", text), "--format=csv", *options, status=status).stdout
    return [(row["series"], row["index"], row["kind"]) for row in csv.DictReader(out.splitlines())]


@pytest.mark.parametrize(
    "text",
    [
        table(rows()),
        table(rows())[:-1],
        table(random.Random(1).sample(rows(), 120)),
        table(rows() + rows()),
        table(rows()[:50]) + table(rows()[50:]),
        table([row[::-1] + ["x"] for row in rows()], header=("Value (ms)", " INDEX", "Series", "host")),
        table([[f'"{cell}"' for cell in row] for row in rows()], end="\r\n"),
        table([[name, index, value.replace(".", ",")] for name, index, value in rows()], ";"),
        table(rows(lambda number: f"{number}.0"), "\t").encode("utf-16"),
        "\ufeffNightly runs\n\n" + table(rows() + [["", "", ""], ["Total", "", "9"]]),
        table(rows() + [["rises", str(40 + i), gap] for i, gap in enumerate(["", "NaN", "nan", "NA", "inf", "-"])]),
    ],
    ids=range(11),
)
def test_a_table_reads_alike_however_it_is_saved(work, text):
    assert steps(work, text) == STEPS
    assert not (work.path / ".lanelab").exists()


@pytest.mark.parametrize("first, stride", [(-30, 1), (5, 2), (1_700_000_000_000_000_001, 10**9)])
def test_indices_are_the_files_own(work, first, stride):
    found = steps(work, table(rows(lambda number: str(first + stride * number))))
    assert found == [(name, str(first + stride * int(index)), kind) for name, index, kind in STEPS]


@pytest.mark.parametrize("name", ["filler", '"two\nlines, é"'])
def test_a_long_file_loses_no_row_and_keeps_count_of_lines(work, name):
    text = table([[name, str(number), "5.25"] for number in range(150_000)] + rows(), end="\r\n")
    assert steps(work, text) == STEPS
    assert "150120 points" in work.lanelab("detect", "series.csv", status=1).stdout
    line = text.count("\n") + 1
    assert f"bad.csv:{line}: " in work.complaint("detect", work.write("bad.csv", text + "a,1,fast\n"))


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no row has the headings series, index and value"),
        ("series,value\na,1\n", "no row has the headings"),
        (table([]), "no row has a value"),
        (table([["a", "1", "12 apples"]]), 'bad.csv:2: column "value" has "12 apples", which is not a number'),
        (table([["a", "1.5", "1"]]), 'bad.csv:2: column "index" has "1.5", which is not a whole number'),
        (table([["a", "2024-01-05", "1"]]), "not a whole number"),
        (table([["a", "", "1"]]), "not a whole number"),
        (table([["", "1", "1"]]), "needs the name of its series"),
        (table([["a", "1", "1", "5"]]), "4 cells under 3 headings"),
        (b"\0\1\2", "not text"),
    ],
    ids=range(10),
)
def test_a_bad_table_is_named(work, text, message):
    assert message in work.complaint("detect", work.write("bad.csv", text))


def test_options_for_a_table(work):
    text = table(rows())
    assert steps(work, text, "--filter=fa*", status=0) == STEPS[:1]
    assert steps(work, text, "--filter=rises", "--higher-is-better", status=0) == [("rises", "20", "improvement")]
    assert steps(work, text, "--threshold=80", status=0) == []
    assert steps(work, text, "--rule=dotnet") == STEPS
    assert "no series matches" in work.complaint("detect", "series.csv", "--filter=none")
    assert "for a history" in work.complaint("detect", "series.csv", "--machine=m")
    assert "not robust or dotnet" in work.complaint("detect", "series.csv", "--rule=otava")
    assert "no history yet" in work.complaint("detect")


def test_the_report_has_the_run_the_figures_and_the_links(work):
    work.write("bench/my sums.c", "#include <lanelab/bench.h>\n\nLANE_BENCH(sum, b) {}\nLANE_BENCH(sum_all, b) {}\n")
    work.write("lanelab.ini", "dashboard = https://pages.invalid/project/\n")
    work.commit()
    slower = levels(100, (20, 125), noise=0)
    counts = levels(4000, (20, 5000), noise=0)
    record(work, range(40), {"sum/n=8": slower, ("sum/n=8", "instructions"): counts, "copy": levels(9)}, "--machine=m1")
    (found,) = findings(work, "--metric=time")
    diff = f"{REPOSITORY}/compare/{commit(19)}...{commit(20)}"
    head = work.git("rev-parse", "HEAD")
    source = f"{REPOSITORY}/blob/{head}/bench/my%20sums.c#L3"
    command = f"lanelab ab {commit(19)[:10]} {commit(20)[:10]} --filter sum/n=8"
    assert (found["base"], found["first"], found["ratio"], found["sharp"]) == (commit(19), commit(20), 1.25, True)
    assert (found["instructions_before"], found["instructions_after"]) == (4000, 5000)
    assert (found["diff"], found["source"], found["command"]) == (diff, source, command)
    assert found["dashboard"] == f"https://pages.invalid/project/index.html#finding={found['id']}"

    formats = ("text", "md", "html")
    reports = {name: work.lanelab("detect", "--format", name, "--explain", status=1).stdout for name in formats}
    for report in reports.values():
        for part in ("2 open regressions", "m1", "Change 20", "100 ns", "125 ns", "+25.0%", "4000 → 5000"):
            assert part in report
        assert diff in report and command in report
        assert all(check["name"] in report for check in found["checks"])
    assert reports["text"].startswith("2 open regressions\n") and "bench/my sums.c:3" in reports["text"]
    assert "▁▁▁▁▁▁▁▁████████" in reports["text"] and "▁▁▁▁▁▁▁▁████████" in reports["md"]
    assert f"]({source})" in reports["md"] and "<svg" not in reports["md"]
    assert f'href="{source}"' in reports["html"] and reports["html"].count('<svg class="history"') == 2
    listed = csv.DictReader(work.lanelab("detect", "--format=csv", status=1).stdout.splitlines())
    assert [row["metric"] for row in listed if row["id"] == found["id"]] == ["time"]


@pytest.mark.parametrize(
    "name, text, line",
    [
        ("BM_sort<int>/1024", "void BM_sorted(benchmark::State &s) {}\nvoid BM_sort(benchmark::State& s) {}\n", 2),
        ("Maps/Find/8", "BENCHMARK_F(Maps, Insert)(State &s) {}\nBENCHMARK_F(Maps, Find)(State &s) {}\n", 2),
        ("BenchmarkParse/size=4", "package p\n\nfunc BenchmarkParse(b *testing.B) {}\n", 3),
        ("Ns.Text.Trim(n: 4)", "public int Trim(int n);\n[Benchmark]\n[Arguments(4)]\npublic void Trim(int n) {}\n", 4),
        ("tests::decode", "#[bench]\nfn decode(b: &mut Bencher) {}\n", 2),
        ("elsewhere", "LANE_BENCH(other, b) { elsewhere(); }\n", None),
    ],
)
def test_a_definition_is_found_in_each_harness(work, name, text, line):
    work.write("a-first", "LANE_BENCH(unrelated, b) {}\n" + "\n" * 20 + "LANE_BENCH(another, b) {}\n")
    work.write("code", text)
    work.commit()
    record(work, range(30), {name: levels(1, (15, 2))})
    (found,) = findings(work)
    assert found["source"].endswith(f"/code#L{line}") if line else found["source"] is None


def test_users_text_stays_text(work):
    name = "=a|b `x` <img src=x> $(id) it's * @all"
    record(work, range(30), {name: levels(1, (15, 2))}, subject="<script>@all", repository="javascript:alert(1)")
    (found,) = findings(work)
    work.lanelab("triage", "confirmed", found["id"], "--note", "</td><script>@all")
    assert shlex.split(found["command"])[-1] == name.replace("*", "\\*") and found["diff"] is None
    page, markdown, rows = (work.lanelab("detect", "--format", form, status=1).stdout for form in ("html", "md", "csv"))
    assert not re.search("<img|<script|href", page)
    assert not re.search("<img|<script|@all", re.sub(r"(?s)(`+).*?(?<!`)\1(?!`)", "", markdown))
    assert next(csv.DictReader(rows.splitlines()))["name"] == f"'{name}"


def test_text_stays_short_and_records_stay_whole(work):
    record(work, range(60), {f"b{i}": levels(100, (10 + i % 40, 150 + i), seed=i) for i in range(600)})
    text = work.lanelab("detect", "--output=all.json", status=1).stdout
    assert text.startswith("600 open regressions") and text.count("\n") < 120 and "--all lists them" in text
    ids = {found["id"] for found in json.loads((work.path / "all.json").read_text())["findings"]}
    assert len(ids) == 600 and ids <= set(work.lanelab("detect", "--all", status=1).stdout.split())


def test_a_rate_that_mirrors_the_time_is_no_second_finding(work):
    time = levels(100, (20, 150))
    benchmarks = {"sum": time, ("sum", "MB/s"): lambda number: 1e5 / time(number), ("sum", "B/op"): levels(8, (20, 64))}
    record(work, range(40), {**benchmarks, "send": levels(100), ("send", "MB/s"): levels(50, (20, 25))})
    found = {(each["name"], each["metric"]): each for each in findings(work)}
    assert set(found) == {("sum", "time"), ("sum", "memory"), ("send", "bytes_per_second")}
    assert found["sum", "time"]["echoes"] == ["bytes_per_second"]
    assert findings(work, "--filter=sum", "--metric=bytes*") == [found["sum", "time"]]
    assert "no series" in work.complaint("detect", "--filter=none")


def suite(*steps, unit="ns/iter", ratio=lambda i: 1):
    return {
        (name, unit): levels(100, *((start, level * ratio(i)) for start, level in steps), seed=i)
        for i, name in enumerate("add sort parse print hash copy find split join pack".split())
    }


def shift(work, *options):
    data = detect(work, *options)
    return [each["cause"] for each in data["shifts"]], data["open"]


def test_everything_moving_is_one_event_until_a_person_says(work):
    record(work, range(40), suite((20, 130)))
    assert shift(work) == (["unknown"], 10) and shift(work, "--filter=add") == (["unknown"], 1)
    text = work.lanelab("detect", status=1).stdout
    assert text.startswith("1 unexplained shift of everything") and "10 of 10" in text
    work.lanelab(*shlex.split(re.search("If it is the machine: lanelab (.*)", text)[1]))
    assert work.lanelab("detect").stdout.startswith("No open regressions")
    work.lanelab(*shlex.split(re.search("If it is the code: lanelab (.*)", text)[1]))
    assert work.lanelab("detect", status=1).stdout.startswith("10 open regressions")


@pytest.mark.parametrize("steps", [[(20, 70)], [(20, 130), (40, 100)]], ids=["faster", "undone"])
def test_an_unexplained_shift_that_leaves_nothing_slower_fails_no_gate(work, steps):
    record(work, range(60), suite(*steps))
    assert work.lanelab("detect").stdout.startswith("No open regressions")


@pytest.mark.parametrize(
    "benchmarks, expected",
    [
        ({**suite((20, 130)), **suite(unit="instructions")}, (["machine"], 0)),
        ({**suite((20, 130)), **suite((20, 125), unit="instructions")}, (["code"], 20)),
        (suite((20, 130), ratio=lambda i: 0.6 if i % 3 == 0 else 1), (["machine"], 0)),
        (suite((15, 130), (30, 100), (45, 130)), (["machine"] * 3, 0)),
        (suite((20, 130), ratio=lambda i: 3 if i == 4 else 1), (["unknown"], 10)),
        (suite((20, 60), ratio=lambda i: 2 if i == 4 else 1), (["unknown"], 1)),
        (suite((20, 130), ratio=lambda i: 1 / 1.3 if i < 4 else 1), ([], 6)),
        ({f"fib({i})": levels(100, (20, 130), seed=i) for i in range(10)}, ([], 10)),
    ],
    ids="same-counts more-counts both-ways pool one-much-worse one-worse-on-faster not-all one-family".split(),
)
def test_what_tells_a_machine_from_the_code(work, benchmarks, expected):
    record(work, range(60), benchmarks)
    assert shift(work) == expected


@pytest.mark.parametrize("seed, stay", [(2, 0.9), (4, 0.7), (1, 0.97)])
def test_a_pool_of_machines_raises_no_alarm_and_hides_no_regression(work, seed, stay):
    chance, machines, benchmarks = random.Random(seed), [0], {}
    for _ in range(200):
        machines.append(machines[-1] if chance.random() < stay else chance.randrange(3))
    for i in range(30):
        speeds = [1, 1.25 * chance.uniform(0.9, 1.1), 1.6 * chance.uniform(0.85, 1.15)]
        own = levels(100, (150, 100 if i else 200), noise=chance.choice([0.005, 0.02, 0.05]), seed=i)
        benchmarks[f"b{i}"] = [own(number) * speeds[machine] for number, machine in enumerate(machines)].__getitem__
    record(work, range(200), benchmarks)
    assert [found["name"] for found in findings(work) if found["open"]] == ["b0"]


def record_file(work, number, data, *options):
    date = f"--date=2024-01-{number + 1:02}"
    work.lanelab("record", work.write("run.json", json.dumps(data)), f"--commit={commit(number)}", date, *options)


def test_everything_slowing_on_a_known_cpu_is_the_code(work):
    for number in range(24):
        times = [
            {"name": name, "metric": metric, "unit": "ns", "median": value(number)}
            for (name, _), value in suite((12, 130)).items()
            for metric in ("time", "cpu_time")
        ]
        record_file(work, number, {"context": {"cpu": "Some CPU"}, "results": times})
    assert shift(work) == (["code"], 10)


@pytest.mark.parametrize("host, expected", [("old", (["code"], 10)), ("new", (["unknown"], 10))])
def test_a_shift_on_another_host_is_not_laid_to_the_code(work, host, expected):
    for number in range(24):
        times = [{"name": name, "iterations": 9, "real_time": value(number), "cpu_time": 1, "time_unit": "ns"}
                 for (name, _), value in suite((12, 130)).items()]
        context = {"host_name": f"{'old' if number < 12 else host}.example", "num_cpus": 4}
        record_file(work, number, {"context": context, "benchmarks": times})
    assert shift(work) == expected
    assert b".example" not in (work.path / ".lanelab/history.db").read_bytes()


def test_everything_slowing_on_a_machine_that_the_user_named_is_the_code(work):
    record(work, range(40), suite((20, 130)), "--machine=rack")
    assert shift(work) == (["code"], 10)


@pytest.mark.parametrize("later, warns", [({"compiler": "cc 2"}, True), ({"compiler": "cc 1", "cpu": "Y"}, False)])
def test_what_a_new_compiler_costs_is_mentioned(work, later, warns):
    for number in range(8):
        times = {"sum": 100 if number < 6 else 140, "max": 50, "min": 50 if number < 6 else 20}
        context = {"cpu": "X", "compiler": "cc 1", **(later if number >= 6 else {})}
        record_file(work, number, json.loads(results(times, **context)), "--machine=ci")
    assert ("1 of 3 benchmarks are slower in it, sum by 40%" in work.lanelab("detect").stderr) == warns


def test_a_vague_step_is_not_laid_at_a_sharp_step_s_commit(work):
    drift = levels(100)
    record(work, range(260), {"sharp": levels(100, (60, 150)), "drifts": lambda n: drift(n) * (1 + n / 2000)})
    sharp, *vague = work.lanelab("detect", "--format=md", status=1).stdout.split("\n#### ")[:0:-1]
    assert sharp.startswith(f"1 regression at [`{commit(60)[:10]}`") and "drifts" in "".join(vague)
    work.lanelab("triage", "expected", commit(60))
    assert {found["name"] for found in findings(work) if found["status"] == "expected"} == {"sharp"}


@pytest.mark.parametrize("ratio, expected", [(1, (["machine"], 0)), (1.3, (["code"], 10))])
def test_one_paired_run_settles_a_shift(work, ratio, expected):
    record(work, range(24), suite((12, 130)), "--machine=pool")
    for side, value in (("old", 50), ("new", 50 * ratio)):
        work.write(f"{side}.csv", "name,value,unit\n" + "".join(f"{name},{value},ns\n" for name, _ in suite()))
    compared = work.lanelab("compare", "old.csv", "new.csv", "--format=json", status=(0, 1)).stdout
    record_file(work, 12, json.loads(compared), f"--baseline={commit(11)}")
    assert shift(work) == expected


def test_a_second_machine_bears_witness_even_if_it_is_not_selected(work):
    record(work, range(40), suite((20, 130)), "--machine=one")
    record(work, range(40), suite((20, 140)), "--machine=two")
    assert shift(work, "--machine=one") == (["code"], 10)


def test_a_faster_machine_recovers_nothing_and_a_slower_hides_no_recovery(work):
    hidden, fixed = levels(100, (10, 130), (25, 100)), levels(100, (10, 130), (25, 169), (40, 130))
    record(work, range(55), {**suite((25, 77)), "own": hidden}, "--db=faster.db")
    record(work, range(55), {**suite((25, 130)), "own": fixed}, "--db=slower.db")
    assert findings(work, "--db=faster.db", "--filter=own")[0]["status"] == "new"
    assert findings(work, "--db=slower.db", "--filter=own")[0]["status"] == "recovered"


def test_a_slowdown_too_fresh_for_a_finding_is_a_warning(work):
    benchmarks = {"slows": levels(100, (10, 300), noise=0), "gains": levels(100, (10, 50)),
                  "flaps": levels(100, (3, 400), (4, 100), (11, 400), (12, 100))}
    record(work, range(12), benchmarks)
    (warning,) = detect(work)["warnings"]
    assert warning.startswith(f"slows has been 200% slower since {commit(10)[:10]}") and "it has 2;" in warning
    assert detect(work, "--filter=gains")["warnings"] == detect(work, "--threshold=250")["warnings"] == []
    record(work, range(12, 14), benchmarks)
    assert detect(work)["warnings"] == [] and detect(work)["open"] == 1
