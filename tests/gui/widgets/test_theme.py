import pytest
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.icons import icon
from leafgui.gui.widgets.section import FoldingSection


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_every_ink_has_the_contrast_that_wcag_asks_for(colours):
    pairs = [(QColor("white"), colours.fill)]
    washes = colours.hover, colours.accent_wash, colours.doubt_wash, colours.failure_wash
    for tone, wash in zip(theme.Tone, washes, strict=True):
        grounds = colours.window, colours.surface, colours.rail, wash
        pairs += [(ink, ground) for ink in (colours.ink(tone), colours.text) for ground in grounds]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_an_icon_follows_the_theme(qapp):
    for colours in (theme.DARK, theme.LIGHT):
        theme.wear(colours, QWidget())
        assert icon("square").pixmap(24, 24).toImage().pixelColor(12, 12) == colours.text


def test_a_section_remembers_being_open(qtbot, tmp_path):
    preferences = QSettings(str(tmp_path / "p.ini"), QSettings.Format.IniFormat)
    first = FoldingSection("Method", column(label("x")), preferences)
    assert not first.is_open()
    first.header.click()
    assert FoldingSection("Method", column(label("x")), preferences).is_open()


def test_the_list_of_names_wears_the_theme(window):
    field = window.identify.naming.name
    popup = field.completer().popup()
    popup.ensurePolished()
    assert popup.isWindow()
    assert popup.verticalScrollBar().sizeHint().width() == 11


def test_the_buttons_of_a_question_have_no_icons(window, qapp, request):
    qapp.setStyleSheet("* { dialogbuttonbox-buttons-have-icons: 1 }")  # As some desktops ask.
    request.addfinalizer(lambda: qapp.setStyleSheet(""))
    has_icon = []

    def look():
        dialog = QApplication.activeModalWidget()
        has_icon.extend(not each.icon().isNull() for each in dialog.findChildren(QPushButton))
        dialog.reject()

    QTimer.singleShot(0, look)
    ask(window, "Export")
    assert has_icon == [False, False]
