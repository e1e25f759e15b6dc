"""One Chromium and one Firefox for all the tests, which may look up no host."""

import importlib
import json
import os
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from support import hotset, skip, tool

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,1400"]


def selenium():
    try:
        return importlib.import_module("selenium.webdriver")
    except ImportError:
        return skip("python3-selenium is not installed; scripts/test --all installs it")


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    webdriver = selenium()
    options = webdriver.ChromeOptions()
    options.binary_location = tool("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('chromium')}",
                 *(["--no-sandbox"] if is_root else [])]:
        options.add_argument(flag)
    driver = webdriver.Chrome(service=webdriver.chrome.service.Service(tool("chromedriver")),
                              options=options)
    driver.get("about:blank")
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    webdriver, home = selenium(), tmp_path_factory.mktemp("firefox")
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    service = webdriver.firefox.service.Service(
        tool("geckodriver"), log_path=home / "driver.log", env={**os.environ, "HOME": str(home)})
    driver = webdriver.Firefox(service=service, options=options)
    driver.set_window_size(1280, 1500)
    yield driver
    driver.quit()


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.address = None
        self.visited = set()

    def visit(self, path):
        self.address = Path(path).resolve().as_uri()
        self.visited.add(self.address)
        self.driver.get(self.address)

    def open(self, *flags, scheme="light", width=0):
        hotset("report", "-o", "report.html", *flags)
        if self.driver.name != "firefox":
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                "width": width, "height": 0, "deviceScaleFactor": 0, "mobile": False})
        self.visit("report.html")

    def place(self):
        """What the address has after its `#`."""
        return dict(parse_qsl(urlsplit(self.driver.current_url).fragment))

    def each(self, selector, expression="element.textContent"):
        return self.driver.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(element => {expression})",
            selector)

    def one(self, selector, expression="element.textContent"):
        (found,) = self.each(selector, expression)
        return found

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, *keys):
        """Each is text, or the name of a key between angle brackets."""
        webdriver = selenium()
        webdriver.ActionChains(self.driver, duration=0).send_keys(*(
            getattr(webdriver.Keys, key[1:-1]) if key[0] + key[-1] == "<>" else key
            for key in keys)).perform()

    def requests(self):
        messages = [json.loads(line["message"])["message"]
                    for line in self.driver.get_log("performance")]
        return {message["params"]["request"]["url"] for message in messages
                if message["method"] == "Network.requestWillBeSent"}


@pytest.fixture
def page(chromium):
    """Whatever a test does, the page may log no error and ask for nothing but itself."""
    shown = Page(chromium)
    shown.requests()
    yield shown
    assert chromium.get_log("browser") == []
    assert shown.requests() - {"data:,"} == shown.visited


@pytest.fixture(params=["chromium", "firefox"])
def any_page(request):
    if request.param == "chromium":
        return request.getfixturevalue("page")
    return Page(request.getfixturevalue("firefox"))
