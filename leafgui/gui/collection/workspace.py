"""The Collection workspace: species, their specimens, and the details of those selected."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QSplitter, QStackedLayout, QWidget

from leafgui.gui.collection.details import DetailsPane
from leafgui.gui.collection.edits import EditActions
from leafgui.gui.collection.exchange import ExchangeActions
from leafgui.gui.collection.grid import SpecimenGrid
from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.collection.species_list import SpeciesList
from leafgui.gui.collection.state import CollectionState
from leafgui.gui.collection.welcome import Welcome
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    action,
    action_button,
    column,
    divider,
    holding,
    label,
    row,
    search_box,
    separator,
    side_panel,
    tool_button,
)
from leafgui.gui.widgets.menu_button import menu_button
from leafgui.gui.widgets.surfaces import EmptyState
from leafgui.workflows.wording import counted

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_HOW_TO_ADD = (
    "Drop a folder or zip here that has one subfolder for each species, or pictures named like"
    " Acer_campestre_12.png. You can also add the leaves that you name in Identify."
)


class CollectionWorkspace(Workspace):
    manual_page = "collections.md"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.state = state = CollectionState(self, context)
        self.sources = CollectionMenu(self, context)
        self.search = search_box("Search names, places, notes…")
        self.species_list = SpeciesList(state)
        self.grid = SpecimenGrid(context.jobs)
        self.details = DetailsPane(state)
        self.edits = edits = EditActions(self, state, self.grid.selected)
        self.exchange = exchange = ExchangeActions(self, state)
        self._credit = label(role="quiet", size=theme.SMALL)
        self.welcome = Welcome(
            "archive-outline",
            "Keep your own named leaves",
            f"Identify can then match against them. {_HOW_TO_ADD}",
            [self.sources.new, self.sources.open],
            self.sources.downloads,
        )
        self._name = label(role="heading")
        self._empty = EmptyState(
            "tray-arrow-down",
            "This collection is empty",
            _HOW_TO_ADD,
            action_button(self.sources.add_folder),
            action_button(self.sources.add_zip),
        )
        self._side = side_panel(column(self.details, margin=theme.MARGIN))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._browser())

        find = action(self, "&Find", self.search.setFocus, ["Ctrl+F"])
        self.menu_actions = {
            "File": [exchange.table, *exchange.outgoing],
            "Edit": [
                find,
                separator(self),
                edits.rename,
                edits.move,
                edits.delete,
                separator(self),
                edits.restore,
                edits.purge,
            ],
            "Tools": [exchange.check],
        }
        self.grid.addActions([edits.move, edits.delete])
        self.species_list.addAction(edits.rename)
        self.search.textChanged.connect(state.set_search)
        self.grid.picked.connect(self._follow_selection)
        state.changed.connect(self._refresh)
        state.turned.connect(self.grid.scroll_to_selection)
        context.collection_changed.connect(self._reload_if_shown)
        self._refresh()

    def history(self) -> QUndoStack:
        return self.state.history

    def take_drop(self, data: QMimeData) -> bool:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        folder = self.context.collection
        if folder and len(paths) == 1 and paths[0].suffix.lower() in _TABLE_SUFFIXES:
            self.exchange.import_table(folder, paths[0])
        elif paths:
            self.sources.add_or_open(paths)
        return bool(paths)

    def take_focus(self) -> None:
        (self.grid if self.grid.isVisible() else self).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self.details)
        self.state.reload()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.state.reload_if_stale()
        return super().event(event)

    def _reload_if_shown(self) -> None:
        if self.isVisible():
            self.state.reload()

    def _refresh(self) -> None:
        state, contents, folder = self.state, self.state.contents, self.context.collection
        is_open = folder is not None and not state.problem
        self._pages.setCurrentIndex(is_open)
        self.welcome.problem.setText(state.problem)
        self._name.setText(folder.name if folder else "")
        self._credit.setText(contents.credit if contents else "")
        self._credit.setVisible(bool(self._credit.text()))
        for each in (*self.menu_actions["File"], self.exchange.check):
            each.setEnabled(is_open)
        self.grid.doubts, self.grid.when_empty = state.misnamed or {}, self._why_empty()
        self.grid.show_specimens(contents.collection if contents else None, state.shown.specimens)
        is_empty = contents is not None and not contents.specimens
        if is_empty and self.grid.hasFocus():
            self.setFocus()  # Or Qt hands the keyboard to the rail.
        self._empty.setVisible(is_empty)
        self.grid.setVisible(not is_empty)
        self._side.setVisible(not is_empty)
        self.show_status(self._totals())

    def _follow_selection(self) -> None:
        chosen = self.grid.selected()
        self.edits.refresh(bool(chosen))
        self.details.show_specimens(chosen)

    def _totals(self) -> str:
        if not (contents := self.state.contents):
            return ""
        total = (
            f"{counted(len(contents.specimens), 'specimen')} of {len(contents.counts):,} species"
        )
        return f"{total}, and {len(contents.deleted):,} deleted" if contents.deleted else total

    def _why_empty(self) -> str:
        state = self.state
        if not state.contents:
            return "Opening the collection…"
        if state.only_misnamed and state.misnamed is None:
            return "Comparing each specimen with the others of its species…"
        if state.only_misnamed and not state.misnamed:
            return "No specimen stands out from the others of its species."
        return "No specimen here matches the search."

    def _browser(self) -> QWidget:
        edits, exchange = self.edits, self.exchange
        species = column(
            self._name,
            self.species_list,
            divider(),
            label(edits.leaf_type.accessibleName(), role="caption"),
            edits.leaf_type,
            action_button(edits.rename, icon="pencil-outline"),
            margin=theme.MARGIN,
            spacing=theme.GAP,
        )
        adding = [*self.sources.adding, *self.sources.downloads, exchange.table]
        tools = row(
            self.search,
            tool_button(edits.move),
            tool_button(edits.delete),
            menu_button("Share", "export-variant", exchange.outgoing),
            menu_button("Add", "plus", adding, primary=True),
        )
        middle = column(
            tools, self.grid, self._empty, self._credit, margin=theme.MARGIN, spacing=theme.GAP
        )
        middle.setStretch(1, 1)
        middle.setStretch(2, 1)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        splitter.addWidget(holding(species))
        splitter.addWidget(holding(middle))
        splitter.addWidget(self._side)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([240, 620, 340])
        return splitter
