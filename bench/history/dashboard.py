#!/usr/bin/env python3
"""Times a dashboard in Chromium, opened from a file: each page from a cold start, and a search.

usage: dashboard.py FOLDER
"""

import argparse
import os
import shutil
import statistics
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

TURNS = 5
FLAGS = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
         "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,1000"]

# Both give milliseconds, up to the frame that shows the result.
UNTIL_SHOWN = """
const [selector, done] = arguments;
const look = () => requestAnimationFrame(() => setTimeout(document.querySelector(selector) ? finish : look));
const finish = () => done(performance.now());
look();"""
SEARCH = """
const [done, search, start] = [arguments[0], document.querySelector("#search"), performance.now()];
search.value = "1";
search.dispatchEvent(new Event("input"));
requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));"""


def time_page(driver: WebDriver, address: str, script: str, *arguments: str) -> float:
    times = []
    for _ in range(TURNS):
        driver.get("about:blank")
        driver.get(address)
        times.append(float(driver.execute_async_script(script, *arguments)))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    if not (folder / "index.html").exists():
        parser.error(f"{folder} holds no dashboard")
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    print(f"{len(sizes)} files, {sum(sizes) / 1e6:.1f} MB")

    options = Options()
    options.arguments.extend(FLAGS + ["--no-sandbox"] * (os.geteuid() == 0))
    with WebDriver(options=options, service=Service(shutil.which("chromedriver") or "chromedriver")) as driver:
        page = (folder / "index.html").as_uri()
        rows = {"first page": time_page(driver, page, UNTIL_SHOWN, ".spark svg")}
        rows["search"] = time_page(driver, page + "#view=benchmarks&sort=change", SEARCH)
        benchmark = driver.find_element("css selector", ".row-link").get_attribute("href")
        rows["a history"] = time_page(driver, benchmark, UNTIL_SHOWN, ".plot canvas")
    for name, milliseconds in rows.items():
        print(f"{name:12}{milliseconds:6.0f} ms")


if __name__ == "__main__":
    main()
