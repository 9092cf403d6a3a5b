import csv
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from leafgui import LeafguiError
from leafgui.core.corrections.drawing import Cut
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.scale import Dpi
from leafgui.gui.pictures import worklog
from leafgui.gui.shell import window as window_module
from leafgui.gui.shell.window import Window
from leafgui.gui.widgets.export_dialog import ExportChoice
from leafgui.gui.widgets.rows import ROW
from leafgui.storage.collection.collection import Collection
from leafgui.storage.files import user_folder
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.identify import review
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import saved_work
from tests.drawings import paper, save, with_leaf
from tests.gui.identify.test_identify import choose, unfold

LARGE, SMALL = (300, 110), (300, 300)


@pytest.fixture
def folder(tmp_path):
    save(with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90), tmp_path / "scans" / "1 two.png")
    save(leaf_picture("Quercus robur"), tmp_path / "scans" / "2 oak.png")
    save(with_leaf(paper(), (520, 200)), tmp_path / "scans" / "3 cut off.png")
    (tmp_path / "scans" / "4 bad.png").write_text("no picture")
    return tmp_path / "scans"


@pytest.fixture
def finish(until):
    """Waits until a window has answered its picture and its batch is through."""

    def wait(window):
        jobs, batch = window.context.jobs, window.identify.batch
        while jobs.busy() or batch.waiting:
            if jobs.busy():
                until(jobs.ended, lambda: not jobs.busy())
            else:
                until(jobs.ended, lambda: not batch.waiting)

    return wait


@pytest.fixture
def state(window, folder, finish):
    window.open_paths([folder])
    finish(window)
    return window.identify.state


@pytest.fixture
def reopen(qtbot, finish):
    def again(path):
        window = Window()
        qtbot.addWidget(window)
        window.open_paths([path])
        finish(window)
        return window

    return again


def shown(window):
    return [page.title[0] for page in window.context.pictures.shown]


def test_the_list_filters_and_sorts(window, state):
    listing = window.identify.listing
    choose(listing.only, "Failed")
    assert shown(window) == ["4"]
    choose(listing.only, "Flagged")
    assert shown(window) == ["3"]
    choose(listing.only, None)
    choose(listing.order, "Flagged")
    assert shown(window) == ["3", "1", "2", "4"]
    state.name("Mine own")
    listing.search.setText("mine")
    assert shown(window) == ["1"]
    assert state.page.title == "1 two.png"


def test_a_row_shows_its_count_scale_flags_and_review(window, state, finish):
    def signs(row):
        shown = window.context.pictures.index(row).data(ROW)
        return [sign.text or sign.icon for sign in shown.signs]

    assert (signs(0), signs(2)) == (["2", "no scale"], ["1", "no scale", "flag"])
    state.name("Mine")
    assert signs(0) == ["2", "no scale", "circle-half-full"]
    state.select(1)
    state.name("Mine")
    state.edit("scale", replace(state.recipe, calibration=Dpi(254)))
    finish(window)
    assert signs(0) == ["2", "mm", "check-circle"]
    choose(window.identify.listing.only, "No scale")
    assert shown(window) == ["2", "3"]


def test_names_sort_naturally(window, qtbot):
    pages = [Page(PictureFile(Path(name))) for name in ("b10.png", "B2.png", "a.png")]
    choose(window.identify.listing.order, "Name")
    arranged = window.identify.listing.arrange(pages, {})
    assert [page.title for page in arranged] == ["a.png", "B2.png", "b10.png"]


def test_the_notice_of_a_shared_scale_undoes_that_and_nothing_later(window, state, finish, qtbot):
    state.edit("scale", replace(state.recipe, calibration=Dpi(254)))
    with qtbot.waitSignal(window.context.notified) as told:
        window.identify.scale.for_all.trigger()
    finish(window)
    log, cut_off = window.context.worklog, window.context.pictures.pages[2]
    assert log[cut_off].recipe.calibration == Dpi(254)
    state.name("Mine")
    told.args[0].action[1]()
    assert (log[cut_off].recipe.calibration, state.shown.names[0]) == (None, "Mine")


def test_one_key_accepts_and_moves_on(window, state, qtbot, settle):
    first = state.page
    wanted = state.shown.answers[0].matches[0].species, state.shown.answers[1].matches[1].species
    unfold(window)
    qtbot.keyClick(window, "1")
    assert state.shown.selected == 1
    unfold(window)
    qtbot.keyClick(window, "2")
    settle()
    assert state.page.title == "2 oak.png"
    assert window.identify.batch.summary(first).species == tuple(dict.fromkeys(wanted))
    choose(window.identify.listing.only, "Unreviewed")
    assert shown(window) == ["2", "3"]


def test_typing_completes_and_keeps_one_spelling(window, state, qtbot):
    field = window.identify.naming.name
    qtbot.keyClicks(field, "campes")
    assert field.completer().currentCompletion() == "Acer campestre"
    field.setText("  acer  CAMPESTRE")
    field.completer().popup().hide()
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert state.shown.names == ("Acer campestre", None)


def test_a_name_follows_its_leaf_and_outlasts_its_absence(state, settle):
    state.select(1)
    state.name("Small one")
    state.edit("cut", state.recipe.with_correction(Cut(((300, 20), (300, 200)))))
    settle()
    assert state.shown.names[state.shown.analysis.number_at(SMALL)] == "Small one"
    assert state.shown.names.count(None) == 2
    state.edit("method", state.recipe.with_method("threshold"))
    settle()
    assert not any(state.shown.names)
    state.edit("method", state.recipe.with_method("region-growing"))
    settle()
    assert state.shown.names[state.shown.analysis.number_at(SMALL)] == "Small one"


def test_work_is_there_after_a_crash_and_a_move(state, folder, settle, reopen):
    state.name("Large one")
    state.edit("scale", replace(state.recipe, calibration=Dpi(254)))
    settle()
    moved = shutil.move(folder, folder.with_name("moved"))
    again = reopen(moved).identify.state  # The first window never closed.
    assert again.shown.names == ("Large one", None)
    assert again.shown.analysis.scale.mm_per_px == pytest.approx(0.1)


def test_a_scale_for_all_keeps_the_names_of_unopened_pictures(
    window, state, folder, settle, reopen, finish
):
    window.desk.picture_list.step(1)
    settle()
    state.name("My oak")
    settle()
    again = reopen(folder)
    again.context.pictures.edit_recipes(again.context.pictures.pages, "scale", calibration=Dpi(100))
    finish(again)
    again.close()
    work = saved_work(state.page)
    assert (work.names[0].text, work.recipe.calibration) == ("My oak", Dpi(100))


def test_a_second_run_reuses_results_and_survives_a_damaged_one(state, folder, reopen, monkeypatch):
    analysed, analyse = [], review.analyse
    monkeypatch.setattr(review, "analyse", lambda *given: analysed.append(1) or analyse(*given))
    before = reopen(folder).identify.batch.reviewed
    assert not analysed
    for path in (user_folder() / "cache").glob("*/*"):
        path.write_text("{damaged")
    assert reopen(folder).identify.batch.reviewed == before
    assert len(analysed) == 2


def test_a_cancelled_batch_resumes(window, folder, qtbot, finish):
    jobs, listing = window.context.jobs, window.identify.listing
    with qtbot.waitSignal(jobs.progressed, check_params_cb=lambda p: p.purpose == "batch"):
        jobs.progressed.connect(window.progress.cancel.click)
        window.open_paths([folder])
    jobs.progressed.disconnect(window.progress.cancel.click)
    assert listing.resume.isVisible()
    listing.resume.click()
    finish(window)
    assert len(window.identify.batch.reviewed) == 3


def test_a_full_disk_loses_nothing_and_says_so(window, state, settle, monkeypatch):
    def full(_):
        raise LeafguiError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(worklog, "write_works", full)
        patch.setattr(window_module, "ask", lambda *_, **__: False)
        state.name("Kept")
        settle()
        assert "not saved. The disk is full." in window.notices.text.text()
        assert not window.close()
    assert window.close()
    assert saved_work(state.page).names[0].text == "Kept"


def test_work_from_a_newer_version_is_left_untouched(state, folder, settle, reopen):
    state.name("Kept")
    settle()
    path = user_folder() / "work.sqlite"
    sqlite3.connect(path).executescript("PRAGMA user_version = 99").connection.close()
    before = path.read_bytes()
    assert "newer Leafgui" in reopen(folder).identify.stage.canvas.message
    assert path.read_bytes() == before


def test_named_leaves_reach_a_table_and_a_collection_once(window, state, settle, tmp_path):
    state.name("Érable")
    outputs = window.identify.outputs
    outputs.export_to(ExportChoice("csv", tmp_path / "out.csv", False))
    for _ in range(2):
        outputs.add_to(tmp_path / "mine")
        settle()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["confirmed_name"] for row in csv.DictReader(file)] == ["Érable", "", "", "", ""]
    assert [each.species for each in Collection(tmp_path / "mine").specimens()] == ["Érable"]
    assert state.shown.answers[0].matches[0].species == "Érable"
    assert "Acer campestre" in state.identifier.species


def test_the_guide_is_still_searched_after_a_restart(window, state, folder, settle, reopen):
    state.name("Érable")
    window.identify.outputs.add_to(folder.with_name("mine"))
    settle()
    window.close()
    assert {"Érable", "Acer campestre"} <= reopen(folder).identify.state.identifier.species


def test_accept_takes_what_was_typed_or_else_the_selected_match(window, state, qtbot, settle):
    naming, matches, first = window.identify.naming, window.identify.matches, state.page
    unfold(window)
    third = state.shown.answer.matches[2].species
    matches.list.setCurrentIndex(matches.model.index(2))
    naming.accept.click()
    qtbot.keyClicks(naming.name, "Mine")
    naming.accept.click()
    assert [label.text for label in window.context.worklog[first].names] == [third, "Mine"]


def test_the_last_name_can_be_given_again(window, state, qtbot, settle):
    unfold(window)
    qtbot.keyClick(window, "3")
    first, name = state.page, state.shown.names[0]
    qtbot.keyClick(window, "6")
    assert [label.text for label in window.context.worklog[first].names] == [name, name]
