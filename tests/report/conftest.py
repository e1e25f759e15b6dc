"""One Chromium for all the tests, which may look up no host."""

import importlib
import json
import os
from pathlib import Path

import pytest

from support import hotset, skip, tool

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,1400"]


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    try:
        webdriver = importlib.import_module("selenium.webdriver")
    except ImportError:
        skip("python3-selenium is not installed; scripts/test --all installs it")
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


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.address = None

    def open(self, *flags, scheme="light"):
        hotset("report", "-o", "report.html", *flags)
        self.address = Path("report.html").resolve().as_uri()
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.driver.get(self.address)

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
        webdriver = importlib.import_module("selenium.webdriver")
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
    assert shown.requests() - {"data:,"} == {shown.address}
