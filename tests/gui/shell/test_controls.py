"""Every workspace's controls have names, keys of their own, and a place in the tab order."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QSlider, QTabBar

from leafgui.gui.shell.workspaces import WORKSPACES
from tests.gui.identify.test_identify import choose


@pytest.fixture
def filled(window, state, species, tmp_path, settle):
    """Goes to a workspace, with a picture and a collection open."""
    window.desk.commands.collection.add(species, tmp_path / "mine")
    settle()

    def go_to(title):
        workspace = window.go_to(title)
        settle()
        return workspace

    return go_to


def tab_stops(window, qtbot):
    stops = [window.rail.buttons["Identify"]]
    stops[0].setFocus()
    for _ in range(100):
        qtbot.keyClick(stops[-1], Qt.Key.Key_Tab)
        if (stop := window.focusWidget()) is stops[0]:
            return list(dict.fromkeys(stops))  # A label is a stop for each of its links.
        stops.append(stop)
    pytest.fail(f"Tab is trapped in {name(stop)}")


def name(widget):
    return widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


@pytest.mark.parametrize("title", WORKSPACES)
def test_tab_reaches_every_button_and_every_stop_has_a_name(window, filled, qtbot, title):
    workspace = filled(title)
    stops = tab_stops(window, qtbot)
    assert [stop for stop in stops if not name(stop)] == []
    buttons = [b for b in workspace.findChildren(QAbstractButton) if b.isVisible() and b.text()]
    # Of buttons that exclude each other, Tab takes one and the arrows the rest.
    alone = [b for b in buttons if b.isEnabled() and not b.group() and not b.autoExclusive()]
    assert [name(button) for button in alone if button not in stops] == []


@pytest.mark.parametrize("title", ["Identify", "Annotate", "Collection"])
def test_tab_goes_down_or_right_and_never_back(window, filled, qtbot, title):
    filled(title)
    stops = tab_stops(window, qtbot)
    for first, second in pairwise(stops):
        offset = second.mapTo(window, QPoint()) - first.mapTo(window, QPoint())
        assert offset.x() >= first.width() or offset.y() >= first.height(), (
            name(first),
            name(second),
        )


@pytest.mark.parametrize("title", WORKSPACES)
def test_no_two_entries_of_a_menu_share_a_letter(window, title):
    window.go_to(title)
    for menu in [window.menuBar(), *window.findChildren(QMenu)]:
        letters = re.findall(r"&(\w)", " ".join(each.text().lower() for each in menu.actions()))
        assert [letter for letter, count in Counter(letters).items() if count > 1] == []


@pytest.mark.parametrize("title", WORKSPACES)
def test_it_fits_a_small_screen(window, filled, title):
    filled(title)
    assert window.minimumSizeHint().width() <= 1264
    assert window.minimumSizeHint().height() <= 672


def test_no_stray_window_flashes_up(window, filled, qapp):
    strays = []

    class Watch(QObject):
        def eventFilter(self, watched, event):  # noqa: N802
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                strays.append(type(watched).__name__)
            return False

    watch = Watch()
    qapp.installEventFilter(watch)
    for title in WORKSPACES:
        filled(title)
    qapp.removeEventFilter(watch)
    assert strays == []


def test_the_title_names_what_is_open(window, filled):
    assert window.windowTitle() == "dub é.PNG – Leafgui"
    filled("Collection")
    assert window.windowTitle() == "mine – Leafgui"
    window.context.open_collection(None)
    assert window.windowTitle() == "Leafgui"


def test_sliders_and_tabs_keep_their_arrows(window, state, settle, qtbot):
    window.identify.method.set_open(True)
    choose(window.identify.segmentation.method, "threshold")
    settle()
    slider, tabs = (
        window.identify.segmentation.findChild(QSlider),
        window.identify.findChild(QTabBar),
    )
    level = slider.value()
    for control in (tabs, slider):
        control.setFocus()
        qtbot.keyClick(control, Qt.Key.Key_Right)
        if control is tabs:
            assert tabs.currentIndex() == 1
    assert slider.value() == level + 1


def test_escape_drops_a_half_typed_name_and_a_message(window, state, qtbot):
    field = window.identify.naming.name
    window.context.noticed.emit("Read me")
    qtbot.keyClick(window, "n")
    qtbot.keyClicks(field, "zz")
    qtbot.keyClick(field, Qt.Key.Key_Escape)
    assert (field.text(), state.shown.names) == ("", (None,))
    assert window.focusWidget() is window.identify.stage.canvas
    assert not window.notices.lasting.isVisible()
