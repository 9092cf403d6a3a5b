import sys

import pytest
from PySide6.QtCore import QPoint, QTimer, QUrl

from leafgui.gui.shell.crash import CrashReporter
from leafgui.gui.shell.manual import Manual
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.storage.guide import built_in_guide
from leafgui.storage.log import log_path


@pytest.mark.parametrize("title", WORKSPACES)
def test_each_workspace_has_a_page_and_keys_that_do_not_clash(window, title):
    page = window.go_to(title).manual_page
    assert len(window.menus.help.read(page).text.toPlainText()) > 500
    table = window.menus.help.show_keys()
    keys = [k for row in range(table.rowCount()) for k in table.item(row, 1).text().split(" or ")]
    assert "F1" in keys
    assert len(keys) == len(set(keys))


def test_the_manual_follows_its_links_to_the_credits(window):
    manual = window.menus.help.read("index.md")
    manual.text.setSource(QUrl("credits.md"))
    assert "Suk" in manual.text.toPlainText()
    assert "Mallah" in manual.text.toPlainText()


def test_about_states_each_source_of_the_guide(window, settle):
    about = window.menus.help.show_about()
    settle()
    lines = list(filter(None, about.sources.toPlainText().splitlines()))
    assert lines == built_in_guide().credit.splitlines() != []


def test_pictures_show_and_fit_the_page(window):
    text = window.menus.help.read("name-a-leaf.md").text
    document = text.document()
    picture = document.find("\N{OBJECT REPLACEMENT CHARACTER}").block()
    box = document.documentLayout().blockBoundingRect(picture)
    assert box.height() == pytest.approx(box.width() * 9 / 16, rel=0.1)
    assert text.horizontalScrollBar().maximum() == 0


@pytest.mark.qt_no_exception_capture
def test_a_crash_shows_a_dialog_and_is_logged(window, qtbot, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    reporter = CrashReporter(window)
    QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    assert str(log_path()) in reporter.dialog.text()
    assert "ZeroDivisionError" in log_path().read_text()
    assert reporter.dialog.parent() is window
    reporter.dialog.close()


def test_f1_opens_the_page_of_the_workspace(window, qtbot):
    window.go_to("Compare")
    window.menus.help.here.trigger()
    text = window.findChild(Manual).text
    qtbot.waitUntil(lambda: text.cursorForPosition(QPoint(30, 20)).block().text() == "Compare")


def test_search_leads_to_the_section_and_takes_signs_as_they_are(window):
    manual = window.menus.help.read("index.md")
    manual.search.setText("MISNAMED poss")
    assert manual.text.source().toString().endswith("collections.md#possibly-misnamed")
    assert manual.text.extraSelections()
    manual.search.setText("zz(*")
    assert manual.found.count() == 0
