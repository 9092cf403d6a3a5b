"""The Annotate workspace."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from leafgui.core.arrays import Point
from leafgui.core.geometry.region import region_at
from leafgui.gui.annotate.state import AnnotateState
from leafgui.gui.annotate.training import TrainingDialog
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.canvas.tool import Click, is_adding
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    captioned,
    column,
    combo,
    label,
    link,
    plain_tip,
    row,
    search_box,
    separator,
    side_panel,
)
from leafgui.gui.widgets.dialogs import ask_file, ask_folder, ask_save_path
from leafgui.gui.widgets.keyword_label import reasons_table
from leafgui.gui.widgets.menu_button import menu_button
from leafgui.gui.widgets.surfaces import Card
from leafgui.workflows.annotate.annotate import LEAF_PAGE, words_in
from leafgui.workflows.annotate.vocabulary import ETH_80, KEYWORD_DESCRIPTORS
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted

_WHAT_IT_DOES = (
    "Annotate parts a picture into regions, and labels each one as a leaf, a ruler or whatever"
    " else you teach it. You can correct the keywords, search by them and export them."
)
_ABOUT_METHOD = (
    "Leaf page is for scans of leaves. The others learn from examples, by the method of Oujoura,"
    " Minaoui and Fakir."
)


class KeywordListing(Listing):
    def __init__(self, state: AnnotateState) -> None:
        super().__init__()
        self._state = state
        self.search = search_box("Filter by keyword")
        self.search.textChanged.connect(self._filter)
        self.setLayout(row(self.search, margin=theme.GAP))
        state.indexed.connect(state.context.pictures.relist_soon)

    def arrange(self, pages: Sequence[Page], errors: dict[Page, str]) -> list[Page]:
        def has(page: Page, start: str) -> bool:
            return any(word.lower().startswith(start) for word in self._state.words.get(page, ()))

        wanted = words_in(self.search.text())
        return [page for page in pages if all(has(page, start) for start in wanted)]

    def note(self, page: Page) -> tuple[str, bool]:
        return ", ".join(self._state.words.get(page, ())), False

    def _filter(self) -> None:
        """A filter is only true once every picture has its keywords."""
        context = self._state.context
        known = self._state.words.keys() | context.pictures.errors.keys()
        if not known.issuperset(context.pictures.pages) and not context.jobs.busy("annotate all"):
            self._state.annotate_all()
        self.changed.emit()


class AnnotateWorkspace(Workspace):
    manual_page = "annotating.md"

    def __init__(self, context: AppContext, opener: Opener) -> None:
        super().__init__(context)
        title = "Give keywords to a picture’s regions"
        self.stage = Stage(context, opener, "tag-multiple-outline", title, _WHAT_IT_DOES)
        self.state = state = AnnotateState(self, context)
        self.listing = KeywordListing(state)
        select = Click(self._select, Qt.CursorShape.ArrowCursor)
        self.stage.add_tool(
            "Select",
            "V",
            "Click a region; Shift-click to select more",
            select,
            icon="cursor-default-outline",
        )

        self.vocabulary = combo(
            "Vocabulary",
            ((LEAF_PAGE, "Leaf page"), (ETH_80, "ETH-80 objects")),
            "The set of keywords to choose from",
        )
        for path in context.recall("vocabularies").splitlines():
            self.vocabulary.addItem(Path(path).stem, path)
        self.descriptor = combo(
            "Descriptor",
            KEYWORD_DESCRIPTORS.items(),
            "What a trained vocabulary sees of a region. Leaf page needs none",
        )
        self.vocabulary.activated.connect(self._use)
        self.descriptor.activated.connect(self._use)
        self.headline, self.details = label(role="title"), label()
        self.details.setTextFormat(Qt.TextFormat.RichText)
        self.keywords = QLineEdit(placeholderText="With commas between")
        self.keywords.setAccessibleName("Keywords")
        self.keywords.returnPressed.connect(self._type_keywords)

        self.merge = action(self, "&Merge", state.merge, ["M"], "Make the selected regions one")
        self.revert = action(
            self, "Re&vert", lambda: state.set_keywords(None), tip="Forget what you typed"
        )
        annotate_all = action(
            self,
            "Annotate &all pictures",
            state.annotate_all,
            tip="List every open picture’s keywords",
        )
        train = action(
            self, "&Train a vocabulary…", self.train, tip="Teach it keywords of your own"
        )
        load = action(self, "&Open a vocabulary…", self._open_vocabulary)
        exports = [
            action(self, "Export a CSV &table…", self._export_table, ["Ctrl+E"]),
            action(self, "Export &LabelMe files…", self._export_labelme),
        ]
        steps = [
            action(self, "Previous region", lambda: self._step(-1), ["Shift+A", ","]),
            action(self, "Next region", lambda: self._step(1), ["Shift+D", "."]),
        ]
        type_in = action(self, "Type &keywords", self._start_typing, ["N"])
        self.menu_actions = {
            "File": exports,
            "Edit": [type_in, self.merge, self.revert],
            "View": [*steps, separator(self), *self.stage.view_actions],
            "Tools": [annotate_all, separator(self), train, load],
        }
        self._for_pictures = [annotate_all, *exports]
        region = Card(
            self.headline,
            self.details,
            label("Keywords", role="caption"),
            self.keywords,
            row(
                action_button(self.merge, icon="merge"), action_button(self.revert, icon="restore")
            ),
        )
        vocabulary = Card(
            label("Where the keywords come from", role="heading"),
            captioned(self.vocabulary),
            captioned(self.descriptor),
            label(_ABOUT_METHOD, role="quiet", size=theme.SMALL),
            row(
                link("Train your own…", train.trigger), link("Open a file…", load.trigger), STRETCH
            ),
        )
        handing = row(
            action_button(annotate_all),
            menu_button("Export", "export-variant", exports, primary=True),
        )
        panel = column(
            region, vocabulary, STRETCH, handing, margin=theme.MARGIN, spacing=theme.MARGIN
        )
        self._side = side_panel(panel)
        layout = row(self.stage, self._side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        state.changed.connect(self._refresh)
        self._refresh()

    def train(self) -> TrainingDialog:
        dialog = TrainingDialog(self, self.state)
        dialog.saved.connect(self.use_file)
        dialog.show()
        return dialog

    def use_file(self, path: Path, descriptor: str = "combined") -> None:
        if self.vocabulary.findData(str(path)) < 0:
            self.vocabulary.addItem(path.stem, str(path))
            known = [*self.context.recall("vocabularies").splitlines(), str(path)]
            self.context.preferences.setValue("vocabularies", "\n".join(known))
        self.state.use(str(path), descriptor)

    def take_focus(self) -> None:
        self.stage.take_focus()

    def showEvent(self, event: QShowEvent) -> None:
        self.state.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.set_active(False)

    def _refresh(self) -> None:
        state, chosen = self.state, self.state.chosen
        self._side.setVisible(self.context.pictures.current is not None)
        self.vocabulary.setCurrentIndex(self.vocabulary.findData(state.vocabulary))
        self.descriptor.setCurrentIndex(self.descriptor.findData(state.descriptor))
        self.descriptor.setEnabled(state.vocabulary != LEAF_PAGE)
        self.stage.canvas.show_marks(
            [
                replace(mark, colour=theme.SELECTED) if number in state.selected else mark
                for number, mark in enumerate(state.marks)
            ]
        )
        headline, details = self._words()
        self.headline.setText(headline)
        self.details.setText(details)
        self.keywords.setEnabled(bool(chosen))
        self.keywords.setText(", ".join(chosen[0].words) if len(chosen) == 1 else "")
        self.keywords.setCursorPosition(0)
        self.merge.setEnabled(len(chosen) > 1)
        self.revert.setEnabled(any(annotation.typed for annotation in chosen))
        for each in self._for_pictures:
            each.setEnabled(self.context.pictures.current is not None)
        found = state.annotations
        self.show_status("" if found is None else counted(len(found), "region"))

    def _words(self) -> tuple[str, str]:
        """A title, and rich text to go under it."""
        state, chosen, page = self.state, self.state.chosen, self.context.pictures.current
        if problem := state.problem or (page and self.context.pictures.errors.get(page)):
            return "That did not work", plain_tip(problem)
        if state.annotations is None:
            return "Annotating…", ""
        if len(chosen) == 1:
            why = reasons_table(chosen[0].keywords) or "No keyword fits."
            return f"Region {state.selected[0] + 1}", why
        if chosen:
            return f"{len(chosen)} regions selected", "Merge them, or type keywords for them all."
        advice = "Click one to see its reasons, or to correct its keywords."
        return counted(len(state.annotations), "region"), advice if state.annotations else ""

    def _use(self) -> None:
        self.state.use(self.vocabulary.currentData(), self.descriptor.currentData())

    def _select(self, point: Point) -> None:
        regions = [annotation.region for annotation in self.state.annotations or ()]
        hit = {regions.index(region)} if (region := region_at(regions, point)) else set()
        self.state.select(hit ^ set(self.state.selected) if is_adding() else hit)

    def _step(self, regions: int) -> None:
        if self.state.annotations:
            now = self.state.selected[0] if self.state.selected else min(-regions, 0)
            self.state.select([(now + regions) % len(self.state.annotations)])

    def _start_typing(self) -> None:
        self.keywords.setFocus()
        self.keywords.selectAll()

    def _type_keywords(self) -> None:
        self.take_focus()
        self.state.set_keywords(self.keywords.text())

    def _open_vocabulary(self) -> None:
        if path := ask_file(self, "Open a vocabulary", "Vocabulary (*.leafvocab)"):
            self.use_file(path)

    def _export_table(self) -> None:
        if path := ask_save_path(self, "Export keywords", "keywords", {".csv": "CSV table"}):
            self.state.annotate_all(table=path)

    def _export_labelme(self) -> None:
        if folder := ask_folder(self, "Choose a folder for LabelMe files"):
            self.state.annotate_all(labelme=folder)
