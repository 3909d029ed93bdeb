"""Chromium on a dashboard, and histories to show in it."""

import contextlib
import shutil

import pytest

from histories import commit, day, record_runs

REPOSITORY = "https://example.invalid/lab/parser"
# Its sandbox does not start for root or in a container, and it opens only our own pages.
FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         "--window-size=1280,1000", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def record(work, machine, numbers, benchmarks, subject="Change {}".format, repository=REPOSITORY):
    """Records the commits of these numbers, a day apart. `benchmarks` gives one's names, with values and units."""
    runs = [(commit(number), subject(number), day(number), benchmarks(number)) for number in numbers]
    record_runs(work, runs, "--machine", machine, "--branch", "main", repository=repository)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.settle()

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def settle(self):
        """Waits until the page is drawn, with its plot."""
        self.driver.execute_async_script("""
            const done = arguments[0], has = (selector) => document.querySelector(selector);
            const drawn = () => has("main[aria-busy=false]") && (!has(".plot") || has(".plot canvas"));
            const look = () => requestAnimationFrame(() => setTimeout(drawn() ? done : look));
            setTimeout(look);""")

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def addresses(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.href)", selector)

    def place(self):
        return self.script("return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))")

    def click(self, selector, text=""):
        self.driver.find_elements("css selector", selector)[[text in one for one in self.texts(selector)].index(True)] \
            .click()
        self.settle()

    @contextlib.contextmanager
    def hands(self):
        """Real events of the mouse and the keyboard."""
        from selenium.webdriver import ActionChains
        actions = ActionChains(self.driver, duration=0)
        yield actions
        actions.perform()
        self.settle()

    def press(self, *keys):
        for key in keys:
            with self.hands() as hands:
                hands.send_keys(key)

    def back(self):
        self.driver.back()
        self.settle()

    def complaints(self):
        """Errors of scripts, and breaches of the content security policy, since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


@contextlib.contextmanager
def chromium():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium or chromedriver is not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(shutil.which("chromedriver"))) \
            as driver:
        driver.set_script_timeout(120)
        yield Browser(driver)
