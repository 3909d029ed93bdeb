"""What `compare` concludes from stored results, and how it says it."""

import csv
import html.parser
import io
import json
import re
import subprocess

import pytest

from workspace import SOURCE, bench, by_name

DATA = SOURCE.parent / "shared/data"
TABLES = DATA / "select-tables"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="there is no ../shared/data")


def around(value):
    return [value * (1 + step / 1000) for step in (-1, 0, 1, 0.5, -0.5)]


def timed(name, ns, **more):
    return {"name": name, "metric": "time", "unit": "ns", "samples": around(ns), **more}


def figure(name, metric, unit, better, value):
    given = {"samples": value} if isinstance(value, list) else {"mean": value}
    return {"name": name, "metric": metric, "unit": unit, "better": better, **given}


def store(work, old, new, old_head=None, new_head=None):
    sides = (("old.json", old, old_head), ("new.json", new, new_head))
    return [work.write(name, json.dumps({"lanelab": 1, **(head or {}), "results": rows})) for name, rows, head in sides]


def report(work, *arguments, status=0):
    return json.loads(work.lanelab("compare", *arguments, "--format=json", status=status).stdout)


def headline(work, *arguments, status=0):
    return work.lanelab("compare", *arguments, status=status).stdout.splitlines()[0]


def verdicts(found):
    return {(row["name"], row["metric"]): row["verdict"] for row in found["comparisons"]}


def test_options_and_exit_statuses_are_those_of_ab(work):
    old = [timed("up/n=1", 100), timed("down", 100), timed("level", 100), timed("drifts", 100), timed("gone", 1)]
    new = [timed("up/n=1", 110), timed("down", 50), timed("level", 100.1), timed("drifts", 101.5), timed("fresh", 1)]
    files = store(work, old, new)
    assert headline(work, *files, status=1) == "1 slower, 1 faster, 1 inconclusive, 1 same, 1 added, 1 removed"
    found = report(work, *files, status=1)
    assert (found["added"], found["removed"], found["failed"]) == (["fresh"], ["gone"], [])
    up = by_name(found["comparisons"])["up/n=1"]
    assert 1 < up["ratio_low"] < up["ratio"] == pytest.approx(1.1) and up["output"] == "unchecked"
    assert "understate" in found["notes"][0]
    assert headline(work, *files, "--filter=up", status=1) == "1 slower"
    assert headline(work, *files, "--filter=d*") == "1 faster, 1 inconclusive"
    headline(work, *files, "--filter=d*", "--strict", status=1)
    headline(work, *files, "--threshold=20%", "--strict")
    assert "no benchmark matches --filter typo" in work.complaint("compare", *files, "--filter=up", "--filter=typo")
    assert "neither interval nor noise" in work.complaint("compare", *files, "--rule=t-test")
    assert "missing.json" in work.complaint("compare", "missing.json", "absent.json")
    work.write("lanelab.ini", "threshold = 20")
    headline(work, *files)


def test_one_side_may_be_stdin(work):
    old, new = store(work, [timed("one", 100)], [timed("one", 50)])
    with work.start(work.program, "compare", old, "-", stdin=subprocess.PIPE) as process:
        assert process.communicate((work.path / new).read_text())[0].startswith("1 faster")
    assert "only one" in work.complaint("compare", "-", "-")


def test_a_summary_is_judged_by_its_spread_and_a_lone_value_is_not(work):
    def side(mean):
        lone = {"unit": "ns", "mean": mean}
        spreads = {"tight": {"deviation": 1, "count": 20}, "loose": {"deviation": 40, "count": 5}}
        return [{"name": name, **lone, **more} for name, more in {**spreads, "margin": {"noise": 0.01}}.items()] + [
            {"name": "lone", **lone}
        ]

    files = store(work, side(100), side(120))
    rows = list(by_name(report(work, *files, status=1)["comparisons"]).values())
    assert [row["verdict"] for row in rows] == ["slower", "inconclusive", "slower", "inconclusive"]
    assert (rows[3]["ratio"], rows[3]["ratio_low"], rows[3]["ratio_high"]) == (1.2, None, None)
    assert re.search(r"lone .* \+20.0% +cannot judge", work.lanelab("compare", *files, "--filter=lone").stdout)


def test_runs_of_restarts_drift_too(work):
    head = {"context": {"sample": "restart"}}
    found = report(work, *store(work, [timed("one", 100)], [timed("one", 101.5)], head, head), "--threshold=0")
    assert found["comparisons"][0]["verdict"] == "inconclusive" and "different times" in found["notes"][0]


def test_throughput_points_the_other_way(work):
    def side(rate):
        return [figure("one", "bytes_per_second", "B/s", "higher", around(rate))]

    files = store(work, side(2e9), side(1e9))
    row = report(work, *files, status=1)["comparisons"][0]
    assert (row["ratio"], row["verdict"]) == (0.5, "slower")
    assert headline(work, *reversed(files)) == "1 faster"


@pytest.mark.parametrize(
    "before, after, verdict",
    [(0, 0, "same"), (0, 1, "slower"), (1, 0, "faster"), (1000, 1001, "slower"), ([7.1] * 9, [7.11] * 9, "slower")],
)
def test_an_exact_counter_that_changes_is_a_change(work, before, after, verdict):
    files = store(work, *([figure("one", "allocations", "", "lower", value)] for value in (before, after)))
    assert headline(work, *files, status=int(verdict == "slower")) == f"1 {verdict}"


def test_a_stated_threshold_spares_a_counter_and_a_lone_size_may_waver(work):
    files = store(work, *([figure("one", "allocations", "", "lower", value)] for value in (1000, 1001)))
    assert headline(work, *files, "--threshold=1") == "1 same"
    for after, line, status in ((10003, "1 same", 0), (10200, "1 slower", 1)):
        files = store(work, *([figure("one", "allocated", "B", "lower", value)] for value in (10000, after)))
        assert headline(work, *files, status=status) == line


def test_a_counter_of_unknown_direction_fails_no_gate(work):
    files = store(work, *([timed("one", 100), figure("one", "nodes", "", None, value)] for value in (10, 20)))
    assert headline(work, *files, "--strict") == "1 same, 1 counter changed"


def test_what_repeats_the_time_is_counted_once(work):
    def side(ns, cpu_ns, rate):
        return [
            timed("one", ns),
            timed("one", cpu_ns, metric="cpu_time"),
            figure("one", "items_per_second", "/s", "higher", rate),
        ]

    files = store(work, side(100, 90, 1e7), side(200, 180, 5e6))
    assert headline(work, *files, status=1) == "1 slower"
    assert set(verdicts(report(work, *files, status=1)).values()) == {"slower"}
    files = store(work, side(100, 90, around(1e7)), side(100, 360, around(2e7)))
    assert headline(work, *files, status=1) == "1 slower, 1 faster, 1 same"


def test_a_new_failure_is_trouble_and_an_old_one_is_only_listed(work):
    both, one = [timed("fine", 1), timed("breaks", 1)], [timed("fine", 1)]
    broken = {"failures": [{"name": "breaks", "reason": "out of memory"}]}
    old, new = store(work, both, one, None, broken)
    found = report(work, old, new, status=2)
    assert (found["failed"], found["removed"]) == (["breaks"], [])
    assert found["failures"][0]["reason"] == "in new.json: out of memory"
    assert headline(work, new, old) == headline(work, new, new) == "1 same, 1 failed"
    old, new = store(work, both, one, None, {"skipped": broken["failures"]})
    assert headline(work, old, new, status=2) == "1 same, 1 failed"
    assert headline(work, new, old) == "1 same, 1 skipped"


def test_comparing_nothing_is_trouble(work):
    files = store(work, [timed("a", 1)], [timed("b", 1)])
    assert headline(work, *files, status=2) == "Nothing compared, 1 added, 1 removed"


@pytest.mark.parametrize("metric", ["energy", "charge"])
def test_differing_units_and_machines_are_warned_of(work, metric):
    old = [timed("one", 1), figure("two", "energy", "J", "lower", 1)]
    new = [timed("one", 1), figure("two", metric, "Wh", "lower", 9)]
    done = work.lanelab("compare", *store(work, old, new, {"context": {"cpu": "Zen"}}, {"context": {"cpu": "Xeon"}}))
    assert "machines differ" in done.stderr and "units differ" in done.stderr
    assert done.stdout.startswith("1 same, 1 skipped") and "Zen → Xeon" in done.stdout


def grid(work, sizes=12):
    def side(factor):
        cases = [(kind, n) for kind in ("i32", "f32", "f64") for n in range(sizes)]
        return [timed(f"sum/type={kind}/n={n}", 100 * (factor if kind == "f64" else 1)) for kind, n in cases]

    return store(work, side(1), side(1.2))


def test_a_grid_is_grouped(work):
    files = grid(work)
    text = work.lanelab("compare", *files, status=1).stdout
    assert "type=f64 got 20.0% slower; type=i32,f32 did not move." in text and "24 unchanged are not shown" in text
    assert work.lanelab("compare", *files, "--all", status=1).stdout.count("sum/type") == 36
    found = report(work, *files, status=1)
    assert found["geometric_means"][0]["ratio"] == pytest.approx(1.2 ** (1 / 3))
    assert [group["where"] for group in found["groups"]] == [{"type": ["f64"]}, {"type": ["i32", "f32"]}]
    groups = report(work, *files, "--by=type", status=1)["groups"]
    assert [(group["name"], group["count"], group["verdict"]) for group in groups][1:] == [
        ("type=f32", 12, "same"),
        ("type=f64", 12, "slower"),
    ]
    markdown = work.lanelab("compare", *files, "--by=type", "--by=n", "--format=markdown", status=1).stdout
    assert "| `n` | `i32` | `f32` | `f64` |" in markdown and "| `11` | +0.0% | +0.0% | **+20.0%** |" in markdown
    assert "the axes are type, n, family" in work.complaint("compare", *files, "--by=size")


def test_ab_explains_a_grid_and_keeps_its_measurement_from_a_wrong_axis(work):
    axes = ', LANE_INTS("wide", 0, 1), LANE_INTS("n", 1, 2, 3, 4)'
    a = work.compile("a", bench("grid", axes=axes))
    b = work.compile("b", bench("grid", axes=axes, ns='lane_bench_int(b, "wide") ? 110 : 100'))
    done = work.lanelab("ab", a, b, "--time=0.05", "--by=size", status=2)
    assert "wide=1 got 10.0% slower; wide=0 did not move." in done.stdout and "the axes are wide, n" in done.stderr


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.classes, self.text = [], set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(dict(attributes))
        self.classes.append(dict(attributes).get("class"))

    def handle_data(self, data):
        self.text += data


def test_a_page_has_plots_and_folds_what_is_not_urgent(work):
    page = Page(work.lanelab("compare", *grid(work, 1000), "--format=html", status=1).stdout)
    assert {"map", "range", "samples"} <= set(page.classes)
    assert page.text.count("sum/type") == 3000 and page.tags.count("details") >= 5
    assert page.tags.count("rect") <= 24 * 3


HOSTILE = [
    "<script>alert(1)<svg onload=alert(1)>",
    "\"'><img src=x>&lt;",
    "=cmd|' C calc'!A0",
    " +1+1",
    "@everyone #1 [a](b) `x` **y** \\| $z$",
    "\x1b]0;title\x07\x9b2J\r\u202eevil",
    "two\n# lines",
]


def test_names_stay_text_everywhere(work):
    def side(factor):
        return [
            timed(row + column, 100 * (factor if row == HOSTILE[0] else 1), metric=HOSTILE[4], better="lower")
            | {"axes": {HOSTILE[1]: row, HOSTILE[5]: column}}
            for row in HOSTILE
            for column in HOSTILE
        ]

    files = store(work, side(1), side(2), *({"context": {"cpu": cpu}, "warnings": HOSTILE} for cpu in HOSTILE[4:6]))
    shown = {}
    for form in ("text", "markdown", "html", "csv", "json"):
        options = ["--all", f"--by={HOSTILE[1]}", f"--by={HOSTILE[5]}", f"--format={form}"]
        done = work.lanelab("compare", *files, *options, status=1)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr)
        assert form == "json" or "\u202e" not in done.stdout
        shown[form] = done.stdout
    assert json.loads(shown["json"])["comparisons"][-9]["name"] == HOSTILE[5] * 2
    page = Page(shown["html"])
    assert not {"script", "img", "a"} & set(page.tags) and not {"onload", "src", "href"} & page.attributes
    assert HOSTILE[0] + HOSTILE[1] in page.text and "map" in page.classes
    prose = re.sub(r"(`+)(?!`).+?(?<!`)\1(?!`)", "", shown["markdown"])
    assert not re.search(r"<|@|\[|`|\$|^# ", prose, re.MULTILINE)
    for row in csv.DictReader(io.StringIO(shown["csv"])):
        assert row["name"].lstrip()[0] not in "=+-@" and row["metric"][0] == "'"


@needs_data
def test_the_select_tables_are_explained_on_the_first_screen(work):
    text = work.lanelab("compare", TABLES / "same-policy-absolute.md", TABLES / "packed-absolute.md", status=1).stdout
    assert "OffsetT{ct}=I64,U64 got 2.0% slower; OffsetT{ct}=I32,U32 did not move." in text.splitlines()[:6]
    assert len(text.splitlines()) < 50


@needs_data
def test_the_noise_rule_agrees_with_nvbench_row_by_row(work):
    files = TABLES / "same-policy-absolute.md", TABLES / "packed-absolute.md"
    rows = [line.split("|") for line in (TABLES / "packed-vs-same-policy.md").read_text().splitlines()[2:]]
    theirs = ["same" if "PASS" in row[-2] else "faster" if "-" in row[-3] else "slower" for row in rows]
    assert (len(theirs), theirs.count("same")) == (336, 196)
    assert [row["verdict"] for row in report(work, *files, "--rule=noise", status=1)["comparisons"]] == theirs


@needs_data
def test_a_small_real_grid_is_explained_and_a_rerun_is_not(work):
    found = report(work, DATA / "results/go/crc-old.txt", DATA / "results/go/crc-new.txt", status=1)
    assert [group["name"] for group in found["groups"]][:2] == ["poly=IEEE", "poly=IEEE & size=512,1kB,4kB,32kB"]
    files = DATA / "results/nvbench-json/axes-ref.json", DATA / "results/nvbench-json/axes-cmp.json"
    assert report(work, *files, "--threshold=0")["groups"] == []


def test_the_noise_rule_passes_a_tie_and_has_no_threshold_unless_given(work):
    def side(means, noise):
        return [{"name": str(i), "unit": "ns", "mean": mean, "deviation": mean * noise} for i, mean in enumerate(means)]

    files = store(work, side([1000] * 3, 0.003), side([1003, 1004, 996], 0.05))
    assert list(verdicts(report(work, *files, "--rule=noise", status=1)).values()) == ["same", "slower", "faster"]
    assert headline(work, *files, "--rule=noise", "--threshold=1") == "3 same"


@pytest.mark.parametrize("form", [
    '[{"name": "a", "unit": "ms", "value": VALUE, "range": "± 0.1"}]',
    '[{"name": "a", "unit": "ms", "value": VALUE, "range": "stddev: 0.1"}]',
    "name,value,unit,stddev\na,VALUE,ms,0.1\n",
    "| Command | Mean [ms] |\n|---|---|\n| a | VALUE ± 0.1 |\n"])
def test_a_lone_value_is_judged_by_its_stated_spread(work, form):
    files = [work.write(value, form.replace("VALUE", value)) for value in ("10", "20")]
    assert verdicts(report(work, *files, status=1)) == {("a", "time"): "slower"}


def test_stray_bytes_are_no_allocation(work):
    old, stray, real = ([figure("a", "allocated", "B", "lower", around(size))] for size in (1e-4, 3e-4, 16))
    assert headline(work, *store(work, old, stray)) == "1 same"
    assert headline(work, *store(work, old, real), status=1) == "1 slower"


@pytest.mark.parametrize("suffix", ["-16", ""])
def test_go_runs_match_across_core_counts(work, suffix):
    old, new = (work.write(f"{ns}.txt", "".join(f"BenchmarkSum{end} 100 {value} ns/op\n" for value in around(ns)))
                for end, ns in (("-8", 100), (suffix, 120)))
    done = work.lanelab("compare", old, new, "--format=json", status=1)
    assert verdicts(json.loads(done.stdout)) == {("BenchmarkSum", "time"): "slower"}
    assert "GOMAXPROCS differs" in done.stderr


def test_the_interval_of_a_huge_gain_is_not_rounded_away(work):
    files = store(work, [timed("sum", 1000)], [timed("sum", 30, samples=[28, 29, 30, 31, 32])])
    assert re.search(r"-97\.0% +±0\.\d%", work.lanelab("compare", *files).stdout)
