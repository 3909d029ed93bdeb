"""The dashboard as its reader sees it, with real clicks and keys."""

import functools
import http.server
import json
import random
import threading
from urllib.parse import quote

import pytest

from browser import REPOSITORY, chromium, record
from histories import commit
from recording import ratio
from workspace import Workspace

HOSTILE = "</script><img src=x onerror=alert(1)>\"'`${x}\\ & C++ 100% #é"
ENTER, LEFT = "\ue007", "\ue012"
COUNTS = [0, 1, 123456789012345, -7]


def suite(speed, number):
    noise = random.Random(f"{speed} {number}")
    slower = 1.25 if number >= 40 and speed == 1 else 1
    times = {"parse/n=64": 100 * slower, "parse/n=128": 200 * slower, "format": 80 if number >= 20 else 100,
             HOSTILE: 150 if number >= 30 and speed == 1 else 100, "__proto__": 5}
    times.update({f"steady/n={n}": 1000 for n in range(55)})
    yield from ((name, speed * ns * noise.gauss(1, 0.004), "ns") for name, ns in times.items())
    if speed == 1 and number % 7:
        yield "counts", COUNTS[number % 4], "widgets"
        yield "huge", (-1) ** number * 1.7e25, "widgets"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("project"))
    for machine, speed, numbers in ("fast", 1, range(60)), ("slow <b>", 3, range(0, 60, 2)):
        record(work, machine, numbers, functools.partial(suite, speed), lambda n: HOSTILE if n == 30 else f"Change {n}")
    findings = json.loads(work.lanelab("detect", "--format=json", status=1).stdout)["findings"]
    work.ids = {finding["name"]: finding["id"] for finding in findings if finding["machine"] == "fast"}
    work.lanelab("triage", "confirmed", work.ids[HOSTILE], "--note", HOSTILE)
    work.lanelab("site", "a b/#site", "--title", HOSTILE)
    work.page = (work.path / "a b/#site/index.html").as_uri()
    return work


@pytest.fixture(scope="module")
def running_browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(running_browser):
    yield running_browser
    assert running_browser.complaints() == []


def test_open_findings_come_first_and_filters_are_in_the_address(project, browser):
    browser.open(project.page)
    assert browser.texts("h1") == ["3 open regressions"]
    assert browser.texts(".group h3")[:2] == ["Change 40", HOSTILE]
    assert browser.texts(".row-link")[2:] == [HOSTILE, "format", "format"]
    assert browser.addresses(".group .outside")[0] == f"{REPOSITORY}/compare/{commit(39)}...{commit(40)}"

    browser.click("#machine option", "slow")
    assert browser.place() == {"machine": "slow <b>"} and browser.texts(".row-link") == ["format"]
    browser.click("#status option", "open")
    assert browser.texts(".empty h2") == ["No findings match"]
    browser.click(".empty a")
    browser.press("/", "PARSE -128")
    assert browser.place() == {"q": "PARSE -128"} and browser.texts(".row-link") == ["parse/n=64"]
    browser.back()
    assert len(browser.texts(".row-link")) == 5
    browser.driver.forward()
    browser.settle()
    assert browser.one("#search").get_property("value") == "PARSE -128"
    assert browser.texts(".row-link") == ["parse/n=64"]


def test_a_finding_gives_its_reasons_and_its_command(project, browser):
    browser.open(f"{project.page}#finding={project.ids['parse/n=64']}")
    change, before, after = (float(text.strip("+% ns")) for text in browser.texts(".figures dd")[:3])
    assert (change, before, after) == pytest.approx((25, 100, 125), abs=0.6)
    assert len(browser.texts(".checks li")) >= 3
    for tone, commits in ("quiet", 40), ("bad", 20):
        assert sum(int(text.split()[0]) for text in browser.texts(f".histogram rect.{tone} title")) == commits
    assert browser.texts(".command code")[0] == f"lanelab ab {commit(39)[:10]} {commit(40)[:10]} --filter parse/n=64"
    assert "parse/n=64" in project.lanelab(*browser.texts(".command code")[-1].split()[1:]).stdout
    assert browser.texts(".row-link") == ["parse/n=128"]


def test_the_plot_zooms_and_lines_machines_up_by_commit(project, browser):
    browser.open(f"{project.page}#benchmark=parse%2Fn%3D64")
    area = browser.one(".u-over")

    def at(hands, number, first=0, count=60):
        from_middle = area.size["width"] * ((number - first + 0.5) / count - 0.5)
        return hands.move_to_element_with_offset(area, round(from_middle), 0)

    with browser.hands() as hands:
        at(hands, 40)
    assert browser.texts(".tooltip .clipped") == ["Change 40"]
    assert [float(text.split()[0]) for text in browser.texts(".tooltip strong")] == pytest.approx([125, 300], rel=0.02)
    with browser.hands() as hands:
        at(at(hands, 29.5).click_and_hold(), 49.5).release()
    assert (browser.place()["from"], browser.place()["to"]) == (commit(30), commit(49))
    with browser.hands() as hands:
        at(hands, 41, 30, 20).click()
    assert "not measured" in browser.texts(".picked .reading")[1]
    assert browser.addresses(".picked .outside")[0] == f"{REPOSITORY}/commit/{commit(41)}"

    browser.open(browser.driver.current_url)
    assert "Change 41" in browser.texts(".picked")[0]
    browser.click("#values option", "Relative")
    browser.click(".chip", "fast")
    assert browser.place()["values"] == "relative" and browser.texts(".chip[aria-pressed=true]") == ["slow <b>"]
    with browser.hands() as hands:
        hands.double_click(browser.one(".u-over"))
    assert "from" not in browser.place()


def test_the_keyboard_reaches_everything(project, browser):
    browser.open(project.page)
    browser.press("b", "]")
    assert browser.texts(".pager [role=status]") == ["51–100 of 122 rows"]
    browser.press("/", "steady", ENTER, "j", "j", "j", "k", ENTER)
    assert browser.texts("h1") == ["steady/n=1"]
    browser.press("p", LEFT, "+")
    assert browser.place()["at"] == commit(58) and "from" in browser.place()
    browser.press(ENTER, "[")
    assert browser.texts("h1") == ["Change 57"]
    browser.press("?")
    assert browser.one("dialog").is_displayed()


def test_back_returns_to_the_same_row_of_a_sorted_list(project, browser):
    browser.open(f"{project.page}#view=benchmarks&metric=time")
    browser.click("th button", "Last step")
    assert browser.texts(".row-link")[:3] == ["parse/n=64", "parse/n=128", HOSTILE]
    scroll = browser.script("document.querySelector('tbody tr:nth-child(30)').scrollIntoView(); return scrollY")
    browser.click("tr:nth-child(32) .row-link")
    assert browser.script("return scrollY") == 0
    browser.back()
    assert browser.script("return scrollY") == scroll > 0


def test_a_commit_lists_what_it_may_have_caused(project, browser):
    browser.open(f"{project.page}#commit={commit(19)[:7].upper()}")
    assert browser.texts(".row-link") == ["format"] and "slow" in browser.texts(".subject .detail")[0]
    browser.click(".tabs a", "All results")
    assert browser.texts(".pager [role=status]") == ["1–50 of 62 rows"]
    for place in "commit=abcdef", "finding=none", "benchmark=constructor", "benchmark=%E0%A4%A":
        browser.open(f"{project.page}#{place}")
        assert browser.texts(".empty h2")[0].startswith("There is no")


def test_points_reach_the_page_as_they_were_recorded(project, browser):
    browser.open(project.page)
    load = "return loadHistory(site.series.find(s => s.name == arguments[0]))" \
           ".then(h => [h.values, h.commits.map(c => c.hash)])"
    numbers = [number for number in range(60) if number % 7]
    assert browser.script(load, "counts") == [[COUNTS[n % 4] for n in numbers], [commit(n) for n in numbers]]
    assert browser.script(load, "huge")[0] == pytest.approx([(-1) ** n * 1.7e25 for n in numbers], rel=1e-4)
    assert browser.script(load, "format")[0] == pytest.approx([list(suite(1, n))[2][1] for n in range(60)], rel=1e-4)


def test_hostile_texts_stay_text_and_fit_a_narrow_screen(project, browser):
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                   {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
    places = {"": ".group q", f"finding={project.ids[HOSTILE]}": "h1", f"commit={commit(30)}": "h1",
              f"benchmark={quote(HOSTILE, safe='+')}&metric=time&machine=slow%20%3Cb%3E": "h1",
              "view=benchmarks&q=script": ".name", "view=commits&q=script": ".row-link"}
    for place, selector in places.items():
        browser.open(f"{project.page}#{place}")
        assert browser.texts(selector)[0] == browser.texts(".title")[0] == HOSTILE
        assert browser.texts("img, b, body script") == []
        assert browser.script("return [document.documentElement, ...document.querySelectorAll('.card')]"
                              ".every(box => box.scrollWidth <= box.clientWidth)"), place
    browser.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_from_a_host_it_loads_only_its_own_files_and_says_when_they_are_gone(work, browser):
    record(work, "one", [0], lambda _: [("lone", 5, "ms")], repository="javascript:alert(1)//")
    work.lanelab("site", "deep/path")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=work.path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        folder = f"http://127.0.0.1:{server.server_port}/deep/path/"
        browser.open(folder + "#benchmark=lone")
        assert browser.texts(".picked strong") == ["5 ms"] and browser.texts(".outside") == []
        loaded = browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
        assert len(loaded) == 6 and all(address.startswith(folder) for address in loaded)
        assert browser.complaints() == []

        browser.open(folder + "#view=commits")
        record(work, "one", [1], lambda _: [("lone", 6, "ms")])
        work.lanelab("site", "deep/path")
        browser.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        browser.driver.get(folder + "#benchmark=lone")
        browser.settle()
        assert "rebuilt" in browser.texts(".empty p")[0] and "404" in browser.complaints()[0]
        browser.click(".empty button")
        assert browser.texts(".picked strong") == ["6 ms"]
        server.shutdown()


def test_paired_ratios_share_a_plot_with_plain_times(work, browser):
    record(work, "rack", range(20), lambda number: [("sum", 100, "ns")])
    for number in range(1, 20):
        work.write(f"ab/{number:02}.json", ratio(commit(0), commit(number), 1.5 if number >= 10 else 1, 90 + number))
    work.lanelab("record", "ab")
    work.lanelab("site", "site")
    browser.open((work.path / "site/index.html").as_uri() + "#benchmark=sum")
    (page,) = browser.texts("main")
    assert "+50.0%" in page and "rack" in page and "paired" in page and "paired · paired" not in page
