"""The class kit in real Chromium, at a phone's size."""

from dataclasses import replace

from selenium.webdriver.common.by import By

from leafgui.core.quiz.codes import read_code
from leafgui.storage.quiz.kit import write_kit
from leafgui.storage.quiz.saved import read_key
from tests.phones import HEIGHT, WIDTH, phone
from tests.quizzes import MARKUP, made_up, small_collection, write_code

NO_STORAGE = {"profile.default_content_setting_values.cookies": 2}
IS_ON_TOP = """
const box = arguments[0].getBoundingClientRect();
return [box.top + 8, box.bottom - 8].every((y) =>
  arguments[0].contains(document.elementFromPoint(box.left + box.width / 2, y)));
"""


def test_from_the_first_leaf_to_merged_results(leafgui, species, tmp_path):
    kit, key, saved = tmp_path / "kit.html", tmp_path / "key.leafquiz", tmp_path / "saved"
    collection = small_collection(tmp_path / "trees", species)
    leafgui("quiz", "kit", collection, "--out", kit, "--key", key, "--leaves", 3, "--seed", 1)
    quiz = read_key(key)

    def truths():
        token = page.execute_script("return seats.own.token")
        return [quiz.species[quiz.questions[leaf].truth] for leaf in quiz.order(token)]

    def other_than(name):
        return next(other for other in quiz.species if other != name)

    with phone({"download.default_directory": str(saved)}) as page:
        page.get(kit.as_uri())
        page.join("Zoë")
        assert page["leaf"].get_property("naturalWidth") > 0
        assert not page["answer"].is_enabled()
        button = page["answer"].rect
        assert button["x"] + button["width"] <= WIDTH
        assert button["y"] + button["height"] <= HEIGHT
        page.answer(other_than(truths()[0]))
        page.refresh()
        assert page["count"].text == "Leaf 2 of 3"
        assert page["player"].text == "Not Zoë?"

        older_tab = page.current_window_handle
        page.switch_to.new_window()
        page.get(kit.as_uri())
        assert page["returning"].text == "I am Zoë: go on"
        page["returning"].click()
        page["back"].click()
        for name in truths():
            page.answer(name)
        page["hand-in"].click()
        first = page.code()
        page.switch_to.window(older_tab)
        page.until(lambda: page.code() == first)
        page.refresh()
        assert page.code() == first
        page["save"].click()
        file = page.until(lambda: next(saved.glob("*.txt"), None))

        page["again"].click()
        page.join("Zoë")
        for name in truths():
            page.answer(other_than(name))
        page["hand-in"].click()
        second = page.code()
        assert page.execute_script("return performance.getEntriesByType('resource')") == []
    merged = leafgui("quiz", "merge", key, file, second.lower(), "--json").records
    scores = {each["player"]: each["right"] for each in merged if not each["is_machine"]}
    assert scores == {"Zoë": 3, "Zoë (2)": 0}


def test_without_storage_it_survives_a_reload_and_names_stay_text(tmp_path):
    quiz, kit = made_up(2, ask_confidence=True, ask_group=True), tmp_path / "kit.html"
    write_kit(kit, quiz)
    with phone(NO_STORAGE) as page:
        page.get(kit.as_uri())
        probe = "try { localStorage.length } catch (error) { return error.name }"
        assert page.execute_script(probe) == "SecurityError"
        assert MARKUP in page["about"].text
        page["group"].send_keys("7b")
        page.join("<u>李</u>")
        for name, sureness in ((MARKUP, 1), ("=1+1", 3)):
            page.offered()[name].click()
            assert not page["answer"].is_enabled()
            page.find_element(By.CSS_SELECTOR, f"#sureness [value='{sureness}']").click()
            page["answer"].click()
            page.refresh()
        page["hand-in"].click()
        assert page["thanks"].text == "Well done, <u>李</u>!"
        code = page.code()
    sheet = read_code(quiz, code)
    assert (sheet.nickname, sheet.group, sheet.answers) == ("<u>李</u>", "7b", (4, 3))
    assert [pick.confidence for pick in sheet.picks] == [1, 3]
    assert write_code(quiz, sheet) == code


def test_searching_and_enlarging_hide_nothing_that_matters(tmp_path):
    names = ("Acer campestre", "Acer palmaturu", "Geranium sp.", "Ilex aquifolium", "Quercus robur")
    quiz, kit = replace(made_up(2), species=names), tmp_path / "kit.html"
    few = replace(quiz.questions[1], options=(0, 1, 2, 3))
    write_kit(kit, replace(quiz, questions=(quiz.questions[0], few)))

    def found(typed):
        page["search"].clear()
        page["search"].send_keys(typed)
        return list(page.offered())

    with phone() as page:
        page.get(kit.as_uri())
        page.join("Sam")
        assert found("maples") == list(names[:2])
        assert found("cranesbill") == found("Crane’s-bill") == ["Geranium sp."]
        assert found("acer palmatum") == ["Acer palmaturu"]
        page.offered()["Acer palmaturu"].click()
        assert found("OAK") == ["Acer palmaturu", "Quercus robur"]

        page["skip"].click()
        rows = page.find_elements(By.CSS_SELECTOR, ".option")
        assert [page.execute_script(IS_ON_TOP, row) for row in rows] == [True] * 4
        page.offered()["Acer campestre"].click()
        reference = rows[0].find_element(By.TAG_NAME, "img")
        reference.click()
        assert page["zoom"].is_displayed()
        assert page.execute_script(IS_ON_TOP, page["enlarge"])
        page.back()
        page.until(lambda: not page["zoom"].is_displayed())
        reference.click()
        page.execute_script("byId('zoom').click(); byId('answer').click()")  # A double tap.
        assert not page["zoom"].is_displayed()
        assert page["count"].text == "Leaf 2 of 2"
