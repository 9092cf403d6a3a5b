"""Real Chromium at a phone's size, and a game hosted on loopback for it to play."""

import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from leafgui.core.task import Task
from leafgui.storage.game.network import Endpoint
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.game.host import GameHost, new_game

WIDTH, HEIGHT = 360, 640
PATIENCE_S = 60
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class Phone(webdriver.Chrome):
    def __getitem__(self, identity):
        return self.find_element(By.ID, identity)

    def offered(self):
        rows = self.find_elements(By.CSS_SELECTOR, ".option:not([hidden]) i")
        return {row.get_property("textContent"): row for row in rows}

    def join(self, nickname):
        self["nickname"].send_keys(nickname)
        self["start"].click()

    def answer(self, name):
        self.offered()[name].click()
        self["answer"].click()

    def code(self):
        return self["code"].get_property("textContent")

    def until(self, condition):
        return WebDriverWait(self, PATIENCE_S, 0.05).until(lambda _: condition())

    def shows(self, identity, text):
        self.until(lambda: text in self[identity].text)


@contextmanager
def phone(preferences=None):
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for argument in ("--headless", "--disable-dev-shm-usage", *_OFFLINE):
        options.add_argument(argument)
    if os.name == "posix" and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's sandbox does not start as root.
    screen = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 2}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    options.add_experimental_option("prefs", preferences or {})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Phone(options, webdriver.ChromeService(driver)) as opened:
        yield opened
        # A live game's refusals are logged as failed requests.
        assert not [each for each in opened.get_log("browser") if each["source"] != "network"]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def hosted(quiz, seconds_a_leaf=600, saved=None, record=None, clock=time.monotonic):
    saved = saved or SavedQuiz.create(quiz)
    endpoint = Endpoint("127.0.0.1", 0)
    host = GameHost(saved, quiz, record or new_game(quiz, seconds_a_leaf), endpoint, clock)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(host.run, Task())
        try:
            wait_for(lambda: host.address or running.done())
            yield host
        finally:
            host.stop()
            running.result()


def order(host, command):
    turn = host.game.turn
    host.order(command)
    wait_for(lambda: host.game.turn > turn)


class Pupil:
    """Asks as a phone does. A reply is its status, and its JSON or else its bytes."""

    def __init__(self, address, number):
        self.address, self.secret = urlsplit(address), f"{number:032x}"
        assert self.address.hostname == "127.0.0.1"

    def ask(self, path, body=None):
        """A path that starts with a slash goes without the game's code."""
        connection = HTTPConnection(self.address.netloc, timeout=PATIENCE_S)
        connection.request(
            "GET" if body is None else "POST",
            path if path.startswith("/") else f"{self.address.path}/{path}",
            json.dumps(body) if isinstance(body, dict) else body,
            {"Authorization": f"Bearer {self.secret}"},
        )
        reply = connection.getresponse()
        content = reply.read()
        connection.close()
        return reply.status, json.loads(content) if "json" in reply.headers[
            "Content-Type"
        ] else content

    def join(self, nickname):
        assert self.ask("join", {"nickname": nickname})[0] == 200
        return self

    def answer(self, leaf, species, **more):
        return self.ask("answer", {"leaf": leaf, "species": species, **more})[0]
