"""About Leafgui, and the list of keys."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser, QWidget

from leafgui import __version__
from leafgui.gui.jobs import Jobs, Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, label, row
from leafgui.gui.widgets.surfaces import IconLabel
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.storage.guide import built_in_guide

_LOGO_PX = 52
_OTHER_KEYS = [["Leave a field, or dismiss a message", "Esc"]]


class About(QDialog):
    """The sources come from the guide itself, so they are right for one that was rebuilt."""

    def __init__(self, parent: QWidget, jobs: Jobs, show_credits: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Leafgui")
        self.resize(620, 480)
        self.sources = QTextBrowser()
        self.sources.setAccessibleName("Sources of the built-in guide")
        self.sources.document().setDocumentMargin(theme.MARGIN)
        close = button("Close", self.accept, primary=True)
        name = column(
            label("Leafgui", role="display"),
            label(
                f"Version {__version__}. It finds, measures and names leaves, offline.",
                role="quiet",
            ),
            spacing=0,
        )
        parts = (
            row(IconLabel("leaf", theme.Tone.SUCCESS, _LOGO_PX), name, spacing=theme.MARGIN),
            label(
                "Its built-in guide holds statistics that were computed from these sources, and"
                " none of their pictures."
            ),
            self.sources,
            row(button("Papers, data and software…", show_credits), STRETCH, close),
        )
        self.setLayout(column(*parts, margin=theme.WIDE, spacing=theme.MARGIN))
        close.setDefault(True)
        jobs.submit(
            "about",
            lambda _: built_in_guide().credit.replace("\n", "\n\n"),
            self.sources.setPlainText,
            self.sources.setPlainText,
            lane=Lane.ANSWERS,
        )


def show_keys(window: QMainWindow) -> ReadOnlyTable:
    """Read from the menus, so that it cannot fall behind them."""
    dialog, table = QDialog(window), ReadOnlyTable("Keys")
    dialog.setWindowTitle("Keys in this workspace")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(520, 600)
    native = QKeySequence.SequenceFormat.NativeText
    rows = [
        [each.iconText(), " or ".join(key.toString(native) for key in each.shortcuts()[:2])]
        for each in _commands(window.menuBar())
        if each.shortcuts()
    ]
    table.show_rows(["Command", "Key"], [*rows, *_OTHER_KEYS])
    close = row(STRETCH, button("Close", dialog.accept))
    dialog.setLayout(column(table, close, margin=theme.MARGIN, spacing=theme.MARGIN))
    dialog.show()
    return table


def _commands(menu: QWidget) -> Iterator[QAction]:
    submenus = {each.menuAction(): each for each in menu.window().findChildren(QMenu)}
    pending = menu.actions()[::-1]
    while pending:
        if (entry := pending.pop()) in submenus:
            pending += submenus[entry].actions()[::-1]
        else:
            yield entry
