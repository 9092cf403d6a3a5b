"""The rail, the start screen, the themes, notices and restarting."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from leafgui.gui.shell.window import Window
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.dialogs import ask_save_path
from leafgui.gui.widgets.theme import Tone


@pytest.fixture
def scans(oak, tmp_path):
    folder = tmp_path / "scans"
    folder.mkdir()
    return [Path(shutil.copy(oak, folder / name)) for name in ("a.png", "b.png", "c.png")]


@pytest.fixture
def restart(qtbot):
    def start():
        again = Window()
        qtbot.addWidget(again)
        again.reopen()
        return again

    return start


def test_the_released_keys_lead_to_the_same_workspaces(window):
    keys = {way.shortcut().toString(): way.text() for way in window.rail.ways.actions()}
    released = ["Identify", "Annotate", "Collection", "Compare", "Quiz"]
    assert [keys[f"Ctrl+{number}"] for number in range(1, 6)] == released


def test_the_rail_follows_the_keys(window, qtbot, settle):
    qtbot.keyClick(window, Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert [title for title, b in window.rail.buttons.items() if b.isChecked()] == ["Collection"]
    assert not window.start_screen.isVisible()


def test_the_start_screen_shows_while_nothing_is_open_and_offers_recent_work(window, state, settle):
    pictures, start = window.context.pictures, window.start_screen
    [page] = pictures.pages
    assert not start.isVisible()
    pictures.close([page])
    assert start.isVisible()
    start.recent[0].click()
    settle()
    assert pictures.pages == [page]


def test_the_sample_leaves_no_trace_on_real_work(window, scans, settle, monkeypatch):
    window.open_paths(scans[:1])
    window.start_screen.teach.click()
    settle()
    assert "drawn" in window.notices.passing.text.text()
    window.context.pictures.show(window.context.pictures.pages[0])
    assert not window.notices.passing.isVisible()
    starts = []
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *a: starts.append(a[2]))
    window.opener.folder.trigger()
    assert starts == [str(scans[0].parent)]
    monkeypatch.setattr(QFileDialog, "exec", lambda it: starts.append(it.directory().path()))
    ask_save_path(window, "Export", "leaves", {".csv": "CSV table"})
    assert starts == [str(scans[0].parent)] * 2


def test_a_restart_reopens_what_is_still_there(window, scans, settle, restart, until):
    window.open_paths([scans[0].parent])
    settle()
    pages = window.context.pictures.pages
    window.context.pictures.show(pages[2])
    window.go_to("Collection")
    window.close()
    scans[0].unlink()
    restart().close()  # Before it has opened anything.
    again = restart()
    until(again.context.jobs.noted, lambda: bool(again.context.pictures.pages))
    assert (again.context.pictures.pages, again.context.pictures.current) == (pages[1:], pages[2])
    assert again.context.pictures.current.file.opened == scans[0].parent
    assert again.rail.buttons["Collection"].isChecked()
    assert "1 picture that can no longer be found" in again.notices.text.text()


@pytest.mark.parametrize("stored", ["", "{", "[]", '{"version": 1, "pages": [[1]]}'])
def test_a_damaged_session_gives_the_start_screen(window, stored):
    window.context.preferences.setValue("session", stored)
    window.reopen()
    assert window.start_screen.isVisible()
    assert not window.context.jobs.busy(window.desk.session)


def test_a_success_moves_nothing_hides_no_failure_and_fades(window, qtbot):
    notices, place = window.notices, window.start_screen.geometry()
    window.context.failed.emit("The disk is full.")
    window.context.noticed.emit("No scale.")
    window.context.succeeded.emit("Saved.")
    assert notices.text.text() == "The disk is full.\nNo scale."
    assert not notices.passing.geometry().intersects(notices.lasting.geometry())
    assert notices.lasting.rect().contains(notices.text.geometry())
    notices.passing.reading.start(0)
    qtbot.waitUntil(notices.passing.isHidden)
    assert notices.lasting.isVisible()
    assert window.start_screen.geometry() == place


def test_a_notice_offers_its_action_once(window):
    done = []
    window.context.notify("Renamed 40.", Tone.SUCCESS, ("Undo", lambda: done.append(1)))
    window.notices.passing.action.click()
    assert (done, window.notices.passing.isVisible()) == ([1], False)


def test_reopening_leaves_the_user_where_they_have_gone_meanwhile(window, restart, qtbot):
    window.close()
    again = restart()
    again.rail.buttons["Collection"].click()
    qtbot.waitUntil(lambda: not again.context.jobs.busy(), timeout=60_000)
    assert again.desk.title == "Collection"


def test_the_theme_is_remembered(window, restart):
    window.themes.choose("dark")
    window.close()
    theme.wear(theme.LIGHT, window)
    again = restart()
    assert theme.colours() is theme.DARK
    again.themes.choose("light")
    assert theme.colours() is theme.LIGHT


def test_the_first_window_fits_its_screen(qtbot):
    window = Window()
    qtbot.addWidget(window)
    window.setMinimumSize(400, 300)  # The screen of the tests is narrower than any real one.
    window.show_on_screen()
    assert window.screen().availableGeometry().contains(window.geometry())


def test_a_picture_dropped_during_the_start_stays_in_view(window, scans, settle, restart, qtbot):
    window.open_paths(scans[:2])
    settle()
    window.go_to("Collection")
    window.close()
    again = restart()
    again.open_paths(scans[2:])
    qtbot.waitUntil(lambda: not again.context.jobs.busy(), timeout=60_000)
    pictures = again.context.pictures
    assert sorted(page.file.path for page in pictures.pages) == scans
    assert (pictures.current.file.path, again.desk.title) == (scans[2], "Identify")


def test_a_menu_and_a_close_during_the_start_forget_no_picture(window, state, restart):
    window.close()
    session = window.context.recall("session")
    hasty = restart()
    hasty.menus._menus["Tools"].aboutToShow.emit()
    hasty.close()
    assert hasty.context.recall("session") == session


@pytest.mark.parametrize("at_once", [True, False])
def test_a_hidden_workspace_follows_the_theme_a_moment_later(window, settle, qtbot, at_once):
    window.themes.choose("dark")
    measure = window.go_to("Measure")
    settle()
    dark = measure.grab().toImage()
    window.themes.choose("light")
    window.go_to("Identify")
    window.themes.choose("dark")
    assert measure.window() is not window
    if not at_once:
        qtbot.waitUntil(lambda: measure.window() is window)
    window.go_to("Measure")
    settle()
    assert measure.grab().toImage() == dark
    window.themes.choose("light")
