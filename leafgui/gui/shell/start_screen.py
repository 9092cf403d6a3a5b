"""What the window shows while nothing is open: the ways in, and recent work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from leafgui.gui.context import AppContext
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, holding, label, link, plain_tip, row
from leafgui.gui.widgets.section import ElidedLabel, LaidOutButton
from leafgui.gui.widgets.surfaces import IconLabel
from leafgui.gui.widgets.theme import Tone

_WIDTH_PX = 880
_LOGO_PX, _TILE_ICON_PX = 52, 32
_MOST_RECENT = 5
_LONGEST_NAME_PX = 320


class StartScreen(QWidget):
    def __init__(self, context: AppContext, opener: Opener) -> None:
        super().__init__()
        self._context, self._opener = context, opener
        self.open = _tile(
            "folder-image",
            "Open pictures",
            "Scans or photos of leaves, laid flat on a plain background.",
            opener.files.trigger,
        )
        self.measure = _tile(
            "ruler-square",
            "Measure a folder",
            "Take scans and dry masses to one table of traits.",
            self._measure,
        )
        self.sample = _tile(
            "leaf-maple",
            "Try the sample",
            "See a page of drawn leaves found, measured and named.",
            opener.sample.trigger,
        )
        self.teach = _tile(
            "school-outline",
            "Teach a class",
            "Show, step by step, how a computer sees a leaf.",
            self._teach,
        )
        self.recent: list[LaidOutButton] = []
        self._recent_rows = column(spacing=0)
        self._recent_title = label("Recent work", role="heading")
        self._lay_out()
        opener.recent_changed.connect(self._list_recent)
        context.collection_changed.connect(self._list_recent)
        self._list_recent()

    def _measure(self) -> None:
        self._context.workspace_wanted.emit("Measure")
        self._opener.folder.trigger()

    def _teach(self) -> None:
        self._context.workspace_wanted.emit("Explain")
        self._opener.sample.trigger()

    def _list_recent(self) -> None:
        for old in self.recent:
            self._recent_rows.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.recent = [
            _recent_row(
                "image-outline" if path.suffix else "folder-outline",
                path,
                partial(self._opener.open_paths, [path]),
            )
            for path in self._opener.recent_paths()[:_MOST_RECENT]
        ]
        if folder := self._context.collection:
            show = partial(self._context.workspace_wanted.emit, "Collection")
            self.recent.append(_recent_row("archive-outline", folder, show))
        for each in self.recent:
            self._recent_rows.addWidget(each)
        self._recent_title.setVisible(bool(self.recent))

    def _lay_out(self) -> None:
        name = column(
            label("Leafgui", role="display"),
            label("Find, measure and name leaves. No picture leaves this computer.", role="quiet"),
            spacing=0,
        )
        head = row(IconLabel("leaf", Tone.SUCCESS, _LOGO_PX), name, spacing=theme.MARGIN)
        tiles = row(self.open, self.measure, self.sample, self.teach, spacing=theme.MARGIN)
        for place in range(tiles.count()):
            tiles.setStretch(place, 1)
        other_ways = row(
            label("Or drop pictures or folders here, or paste one.", role="quiet", wrap=False),
            STRETCH,
            link("Open a folder…", self._opener.folder.trigger),
        )
        page = holding(
            column(
                head,
                column(tiles, other_ways, spacing=theme.GAP),
                column(self._recent_title, self._recent_rows, spacing=theme.GAP),
                spacing=theme.WIDE,
            )
        )
        page.setMaximumWidth(_WIDTH_PX)
        centred = row(STRETCH, page, STRETCH)
        centred.setStretch(1, 100)
        self.setLayout(column(STRETCH, centred, STRETCH, margin=theme.WIDE))


def _tile(icon: str, title: str, line: str, on_click: Callable[[], object]) -> LaidOutButton:
    face = column(
        IconLabel(icon, Tone.SUCCESS, _TILE_ICON_PX),
        label(title, role="heading"),
        label(line, role="quiet"),
        STRETCH,
        margin=theme.MARGIN + theme.TIGHT,
        spacing=theme.GAP,
    )
    tile = LaidOutButton(title, face, "tile")
    tile.setAccessibleDescription(line)
    tile.clicked.connect(lambda: on_click())
    return tile


def _recent_row(icon: str, path: Path, on_click: Callable[[], object]) -> LaidOutButton:
    middle, title = Qt.TextElideMode.ElideMiddle, path.name or str(path)
    name = label(wrap=False)
    name.setText(name.fontMetrics().elidedText(title, middle, _LONGEST_NAME_PX))
    place = ElidedLabel(str(path.parent), middle)
    face = row(IconLabel(icon), name, place, margin=theme.TIGHT + 2, spacing=theme.MARGIN)
    face.setStretch(2, 1)
    entry = LaidOutButton(title, face)
    entry.setToolTip(plain_tip(str(path)))
    entry.clicked.connect(lambda: on_click())
    return entry
