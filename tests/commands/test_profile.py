"""`lanelab profile` and `ab --profile`. The planted changes are large, so that a loaded machine does not matter."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from urllib.parse import unquote

import pytest

from workspace import bench

WORK = """
#define WORK(name) static inline __attribute__((always_inline)) void name##_inline(long n) \\
    { for (unsigned long x = __LINE__; n--;) { x = x * x + __LINE__; __asm__ volatile("" : "+r"(x)); } } \\
    __attribute__((noinline)) void name(long n) { name##_inline(n); }
WORK(steady)
WORK(planted)
WORK(untimed)
#ifndef N
#define N 20000
#endif
"""


@functools.cache
def perf_works():
    command = ["perf", "record", "-e", "cpu-clock", "-o", "-", "true"]
    return shutil.which("perf") and subprocess.run(command, capture_output=True).returncode == 0


def need_perf():
    if not perf_works():
        pytest.skip("perf cannot sample here")


@pytest.fixture(params=["perf", "timer"])
def sampler(request):
    if request.param == "perf":
        need_perf()
    return f"--sampler={request.param}"


def profile(work, *arguments, seconds=0.2):
    return json.loads(work.lanelab("profile", f"--time={seconds}", "--format=json", *arguments).stdout)["profiles"][0]


def frames(side):
    return {name for stack in side["stacks"] for name in stack["frames"]}


def refuse_perf(work):
    work.script("bin/perf", "echo 'Consider adjusting perf_event_paranoid' >&2\nexit 255\n")
    work.env["PATH"] = f"{work.path}/bin{os.pathsep}{work.env['PATH']}"


def test_the_slowdown_is_first_and_untimed_work_is_left_out(work, sampler):
    turn = "lane_bench_pause(b); untimed(50000); lane_bench_resume(b); steady(60000); planted(N)"
    source = work.source("a.c", WORK, bench("one", ns=0, before="untimed(5000000)", turn=turn))
    found = profile(work, source, source, "--cflags-b=-DN=80000", sampler, "--artifacts=raw", seconds=0.4)
    first = found["functions"][0]
    assert (first["name"], first["through"], first["changed"]) == ("planted_inline", "planted", True)
    assert 2 < first["after"] / first["before"] < 8
    assert "untimed" not in frames(found["a"]) | frames(found["b"])
    assert set(found["a"]["counters"]) == {"cycles", "instructions", "branch_misses", "cache_misses"}

    folder = work.path / found["artifacts"]
    folded = dict(line.rsplit(" ", 1) for line in (folder / "b.folded").read_text().splitlines())
    assert sum(map(int, folded.values())) == found["b"]["samples"]
    assert "lane_benchmark_one;planted;planted_inline" in folded
    assert (folder / "perf.data").exists() == (found["sampler"] == "perf")
    ElementTree.parse(folder / "difference.svg")

    (folder / "notes").touch()
    profile(work, source, "--sampler=timer", "--artifacts=raw", seconds=0.05)
    assert {path.name for path in folder.iterdir()} == {"a.folded", "a.svg", "a.tsv", "notes"}


def test_threads_libraries_and_cxx_names(work, sampler):
    work.write("space.cpp", WORK + "namespace far { template <class T> __attribute__((noinline)) void spin(T n) "
               '{ steady_inline(n); } }\nextern "C" void *run(void *) { far::spin(20000000L); return 0; }')
    work.run("c++", "-O1", "-shared", "-fPIC", "space.cpp", "-o", "libspace.so")
    turn = "pthread_t other; pthread_create(&other, NULL, run, NULL); pthread_join(other, NULL)"
    source = work.source("a.c", "void *run(void *);", bench("one", ns=0, turn=turn))
    flags = shlex.join(["-Wl,--no-as-needed", str(work.path / "libspace.so")])
    found = profile(work, source, f"--cflags={flags}", sampler, seconds=0.3)
    assert max(found["a"]["stacks"], key=lambda stack: stack["samples"])["frames"][-2:] == [
        "run", "far::spin<long>"]


def test_stripped_code_is_matched_by_number_and_a_refusing_perf_is_done_without(work):
    refuse_perf(work)
    sides = [work.compile(name, WORK, bench("one", ns=0, turn=f"steady(20000); planted({n})"))
             for name, n in (("a", 20000), ("b", 80000))]
    work.run("strip", *sides)
    found = profile(work, *sides)
    first = found["functions"][0]
    assert found["sampler"] == "timer" and "stripped" in found["caveats"][0]
    assert re.fullmatch(r"\[function \d+ of the program]", first["name"]) and 0 < 2 * first["before"] < first["after"]
    assert "perf may not sample" in work.lanelab("profile", sides[0], "--sampler=perf", status=2).stdout
    assert "cannot sample itself" in work.lanelab("profile", "--commands", "true", status=2).stdout


def test_perf_samples_for_an_ordinary_user(work):
    need_perf()
    if int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) > 2:
        pytest.skip("perf is for root alone here")
    ordinary = ["setpriv", "--bounding-set=-all"] * (os.getuid() == 0)
    program = work.compile("a", WORK, bench("one", ns=0, turn="planted(N)"))
    done = work.run(*ordinary, work.program, "profile", program, "--time=0.1", "--format=json")
    found, = json.loads(done.stdout)["profiles"]
    assert found["sampler"] == "perf" and "planted" in frames(found["a"])


def test_the_c_librarys_functions_have_their_callers(work, sampler):
    turn = 'char text[400]; snprintf(text, sizeof text, "%f", 1e300 * result); lane_keep(text)'
    side = profile(work, work.compile("a", bench("one", ns=0, turn=turn)), sampler)["a"]
    rooted = sum(stack["samples"] for stack in side["stacks"] if stack["frames"][0] == "lane_benchmark_one")
    assert rooted > 0.2 * side["samples"]  # the rest is in assembly whose unwinding tables are wrong


def test_the_timer_cuts_no_sleep_short(work):
    program = work.compile("a", bench("one", ns=0, turn='if (usleep(3000)) lane_bench_fail(b, "woken")'))
    assert profile(work, program, "--sampler=timer", seconds=0.1)["functions"][0]["name"] == "[waiting]"


def test_a_command_is_profiled_whole_and_says_so(work):
    need_perf()
    work.write("tool.c", WORK + "int main(int count, char **words) { steady(3000000); planted(count * 2000000); }")
    work.run("cc", "-O1", "tool.c", "-o", "tool")
    found = profile(work, "./tool 1", "./tool 1 2 3 4 5 6 7", seconds=0.3)
    assert [hot["name"] for hot in found["functions"] if hot["name"] != "[waiting]"][0] == "planted"
    assert "set-up cannot be told" in found["caveats"][0]


def test_google_benchmarks_set_up_is_left_out(work):
    need_perf()
    work.write("g.cpp", "#include <benchmark/benchmark.h>\n" + WORK + "void one(benchmark::State &state) {"
               "untimed(10000000); for (auto _ : state) steady(N); planted(5000000); }\n"
               "BENCHMARK(one)->Iterations(5000);\nBENCHMARK_MAIN();")
    if work.run("c++", "-O1", "g.cpp", "-lbenchmark", "-pthread", "-o", "g", status=(0, 1)).returncode:
        pytest.skip("Google Benchmark is not installed")
    found = profile(work, "./g")
    times = {hot["name"]: hot["time"] for hot in found["functions"]}
    assert times.get("untimed", 0) + times.get("planted", 0) < 0.02 * times["steady"]
    assert "cannot be told" in found["caveats"][0]


def test_ab_hints_at_the_worst_change_and_profiles_up_to_the_limit(work):
    times = {"same": 100, "better": 10, "worse": 120, "worst": 200}
    a = work.compile("a", *(bench(name) for name in times))
    b = work.compile("b", *(bench(name, ns) for name, ns in times.items()))
    hint = work.lanelab("ab", a, b, "--time=0.05", "--filter", "*", "--format=text", status=1).stdout.splitlines()[-1]
    assert hint == "Why: lanelab ab ./a ./b --time=0.05 --filter worst --profile"
    found = work.measure("ab", a, b, "--profile-limit=2", "--profile-time=0.05", "--sampler=timer", status=1)
    assert [each["name"] for each in found["profiles"]] == ["worst", "worse"] and found["not_profiled"] == ["better"]
    assert len(found["comparisons"]) == 4


@pytest.mark.parametrize("option", ["--sampler=guess", "--profile-limit=0", "--profile-time=0", "--artifacts=a.c/x"])
def test_a_bad_option_is_found_before_building(work, option):
    complaint = work.complaint("profile", work.write("a.c", "not C"), option)
    assert "compiling" not in complaint and (option.split("=")[0] in complaint or "a.c/x" in complaint)


HOSTILE = "<img src=x onerror=alert(1)></title></svg></script>]]>&amp;'"

# It runs in a page of ours that frames the report, so the report's own policy stays in force.
VISITOR = """<iframe src="report.html" width="1000" height="800"></iframe><pre id="seen"></pre><script>
onload = () => {
  const page = frames[0].document, graph = page.querySelector('svg.flames'), seen = {};
  const all = [...graph.querySelectorAll('.frame')], named = name => all.find(f => f.dataset.name === name);
  const share = frame => frame.width.baseVal.value / all[0].width.baseVal.value;
  const search = text => {
    const input = graph.querySelector('input');
    input.value = text;
    input.dispatchEvent(new Event('input'));
    return [graph.querySelector('output').textContent, ...[...graph.querySelectorAll('.hit')].map(f => f.dataset.name)];
  };
  seen.before = share(named('planted'));
  named('planted').dispatchEvent(new Event('click'));
  seen.zoomed = [share(named('planted')), frames[0].getComputedStyle(named('steady')).display];
  graph.querySelector('button').click();
  seen.after = share(named('planted'));
  seen.searches = ['STEADY', '^pl.*d$', '<img', '(('].map(search);
  seen.elements = [page.querySelectorAll('img').length, page.scripts.length];
  document.getElementById('seen').textContent = encodeURIComponent(JSON.stringify(seen));
};</script>"""


def test_the_page_zooms_and_searches_and_hostile_names_stay_text(work):
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    program = work.compile("a", WORK, bench("one", ns=0, turn="steady(N); planted(N); untimed(N)"))
    work.run("objcopy", f"--redefine-sym=untimed={HOSTILE}", program)
    arguments = ["--time=0.2", "--sampler=timer", "--output=report.html", "--artifacts=raw", "--format=markdown"]
    assert f"| `{HOSTILE}` |" in work.lanelab("profile", program, *arguments).stdout
    assert HOSTILE in ElementTree.parse(work.path / "raw/1-one/a.svg").getroot().itertext()

    work.write("visitor.html", VISITOR)
    browser = ["chromium", "--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom",
               "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
               f"--user-data-dir={work.top}/browser", (work.path / "visitor.html").as_uri()]
    page = subprocess.run(browser, capture_output=True, encoding="utf-8", timeout=300).stdout
    seen = json.loads(unquote(re.search(r'id="seen">(.*?)<', page)[1]))
    assert 0.2 < seen["before"] < 0.5 and seen["after"] == pytest.approx(seen["before"], abs=1e-3)
    assert seen["zoomed"] == [1, "none"] and seen["elements"] == [0, 1]
    assert [hits for _, *hits in seen["searches"]] == [["steady"], ["planted"], [HOSTILE], []]
    assert float(seen["searches"][1][0].split("%")[0]) == pytest.approx(100 * seen["before"], abs=0.2)
