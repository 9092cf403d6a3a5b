"""The class kit in real Chromium, at a phone's size."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from leafgui.core.quiz.codes import read_code
from leafgui.storage.quiz.kit import write_kit
from leafgui.storage.quiz.saved import read_key
from tests.quizzes import MARKUP, made_up, small_collection, write_released_code

WIDTH, HEIGHT = 360, 640
NO_STORAGE = {"profile.default_content_setting_values.cookies": 2}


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


@contextmanager
def phone(preferences):
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    options.add_argument("--disable-dev-shm-usage")
    if os.name == "posix" and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's sandbox does not start as root.
    screen = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 2}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    options.add_experimental_option("prefs", preferences)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Phone(options, webdriver.ChromeService(driver)) as opened:
        yield opened
        assert not opened.get_log("browser")


def test_from_the_first_leaf_to_merged_results(leafgui, species, tmp_path):
    kit, key, saved = tmp_path / "kit.html", tmp_path / "key.leafquiz", tmp_path / "saved"
    collection = small_collection(tmp_path / "trees", species)
    leafgui("quiz", "kit", collection, "--out", kit, "--key", key, "--leaves", 3, "--seed", 1)
    quiz = read_key(key)
    truths = [quiz.species[question.truth] for question in quiz.questions]
    with phone({"download.default_directory": str(saved)}) as page:
        page.get(kit.as_uri())
        page.join("Zoë")
        assert page["leaf"].get_property("naturalWidth") > 0
        assert not page["answer"].is_enabled()
        button = page["answer"].rect
        assert button["x"] + button["width"] <= WIDTH
        assert button["y"] + button["height"] <= HEIGHT
        page.answer(truths[0])
        page.refresh()
        assert page["count"].text == "Leaf 2 of 3"
        page.switch_to.new_window()
        page.get(kit.as_uri())
        assert page["count"].text == "Leaf 2 of 3"
        for name in truths[1:]:
            page.answer(name)
        first = page.code()
        page.refresh()
        assert page.code() == first
        page["save"].click()
        file = WebDriverWait(page, 60).until(lambda _: next(saved.glob("*.txt"), None))

        page["again"].click()
        page.switch_to.alert.accept()
        page.join("Zoë")
        for name in truths:
            page.answer(next(other for other in quiz.species if other != name))
        second = page.code()
        assert page.execute_script("return performance.getEntriesByType('resource')") == []
    merged = leafgui("quiz", "merge", key, file, second.lower(), "--json").records
    assert {each["player"]: each["right"] for each in merged} == {
        "The machine": 3, "Zoë": 3, "Zoë (2)": 0,
    }  # fmt: skip


def test_without_storage_it_survives_a_reload_and_names_stay_text(tmp_path):
    quiz, kit = made_up(2), tmp_path / "kit.html"
    write_kit(kit, quiz)
    with phone(NO_STORAGE) as page:
        page.get(kit.as_uri())
        probe = "try { localStorage.length } catch (error) { return error.name }"
        assert page.execute_script(probe) == "SecurityError"
        assert MARKUP in page["about"].text
        page.join("<u>李</u>")
        page.answer(MARKUP)
        page["search"].send_keys("OAK")
        assert list(page.offered()) == ["Quercus robur"]
        page.refresh()
        page.answer("=1+1")
        assert page["thanks"].text == "Well done, <u>李</u>!"
        code = page.code()
    sheet = read_code(quiz, code)
    assert (sheet.nickname, sheet.answers) == ("<u>李</u>", (4, 3))
    assert write_released_code(quiz, sheet) == code
