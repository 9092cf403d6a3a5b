"""The Annotate workspace."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from leafgui.core.keywords.regions import OBJECTS
from leafgui.core.keywords.vocabulary import MOST_GUESSES
from leafgui.gui.annotate.batch import AnnotateBatch
from leafgui.gui.annotate.finding import ObjectSegmentationPanel, ObjectTools
from leafgui.gui.annotate.listing import KeywordListing
from leafgui.gui.annotate.state import AnnotateState
from leafgui.gui.annotate.training import TrainingDialog
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.correcting.pointer import NO_TRACER
from leafgui.gui.panels.method import MethodSection
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    button,
    captioned,
    column,
    combo,
    label,
    link,
    plain_tip,
    row,
    separator,
    side_panel,
)
from leafgui.gui.widgets.dialogs import ask_file, ask_folder, ask_save_path
from leafgui.gui.widgets.keyword_label import reasons_table
from leafgui.gui.widgets.menu_button import menu_button
from leafgui.gui.widgets.surfaces import Card
from leafgui.workflows.annotate.annotate import LEAF_PAGE
from leafgui.workflows.annotate.vocabulary import ETH_80, KEYWORD_DESCRIPTORS
from leafgui.workflows.wording import counted

_WHAT_IT_DOES = (
    "Annotate finds the objects in a picture, and gives each the keywords that you teach it."
    " You can correct the outlines and the keywords, search by them and export them."
)
_ABOUT_VOCABULARY = {
    LEAF_PAGE: "For pages of leaves. For other things, choose Any objects.",
    OBJECTS: "Type keywords for a few objects of each kind, then train your own.",
}
_REFUSED = "It is unlike the examples. Accept a guess, or type its keywords."
_ABOUT_TRAINED = "It learned from examples, by the method of Oujoura, Minaoui and Fakir."


class AnnotateWorkspace(Workspace):
    manual_page = "annotating.md"
    has_page_state = True

    def __init__(self, context: AppContext, opener: Opener) -> None:
        super().__init__(context)
        title = "Give keywords to the objects in a picture"
        self.stage = Stage(context, opener, "tag-multiple-outline", title, _WHAT_IT_DOES)
        self.state = state = AnnotateState(self, context)
        self.batch = AnnotateBatch(state)
        self.batch.changed.connect(context.pictures.relist_soon)
        self.listing = KeywordListing(self.batch)
        self.tools = ObjectTools(state, self.stage)
        self.tools.pointer.wanted.connect(lambda: context.noticed.emit(NO_TRACER))
        self.segmentation = ObjectSegmentationPanel(state)
        self.method = MethodSection(context.preferences, self.segmentation)
        self._typing_for: object = None
        self._training: TrainingDialog | None = None

        self.vocabulary = combo(
            "Vocabulary",
            ((LEAF_PAGE, "Leaf page"), (OBJECTS, "Any objects"), (ETH_80, "ETH-80 objects")),
            "The set of keywords to choose from",
        )
        for path in context.recall("vocabularies").splitlines():
            self.vocabulary.addItem(Path(path).stem, path)
        self.descriptor = combo(
            "Descriptor",
            KEYWORD_DESCRIPTORS.items(),
            "What a trained vocabulary sees of a region",
        )
        self.vocabulary.activated.connect(self._use)
        self.descriptor.activated.connect(self._use)
        self.headline, self.details = label(role="title"), label()
        self.details.setTextFormat(Qt.TextFormat.RichText)
        self.guesses = [
            button("", partial(self._accept, place), "Accept this guess", icon="check")
            for place in range(MOST_GUESSES)
        ]
        self._about = label(role="quiet", size=theme.SMALL)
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
            self.batch.resume,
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
            action(self, "Previous region", lambda: state.step(-1), ["Shift+A", ","]),
            action(self, "Next region", lambda: state.step(1), ["Shift+D", "."]),
        ]
        type_in = action(self, "Type &keywords", self._start_typing, ["N"])
        self.menu_actions = {
            "File": exports,
            "Edit": [type_in, self.merge, self.revert],
            "View": [*steps, separator(self), *self.stage.view_actions],
            "Tools": [
                *self.stage.tools.actions(),
                separator(self),
                *self.tools.actions,
                separator(self),
                annotate_all,
                train,
                load,
            ],
        }
        self._for_pictures = [annotate_all, *exports]
        region = Card(
            self.headline,
            self.details,
            *self.guesses,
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
            self._about,
            row(
                link("Train your own…", train.trigger), link("Open a file…", load.trigger), STRETCH
            ),
        )
        export = menu_button("Export", "export-variant", exports, primary=True)
        parts = region, vocabulary, self.method, STRETCH, export
        panel = column(*parts, margin=theme.MARGIN, spacing=theme.MARGIN)
        self._side = side_panel(panel)
        layout = row(self.stage, self._side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        state.changed.connect(self._refresh)
        self._refresh()

    def train(self) -> TrainingDialog:
        if not self._training:
            self._training = TrainingDialog(self, self.state)
            self._training.saved.connect(self.use_file)
        self._training.show()
        self._training.raise_()
        self._training.activateWindow()
        return self._training

    def use_file(self, path: Path, descriptor: str = "combined") -> None:
        if self.vocabulary.findData(str(path)) < 0:
            self.vocabulary.addItem(path.stem, str(path))
            known = [*self.context.recall("vocabularies").splitlines(), str(path)]
            self.context.preferences.setValue("vocabularies", "\n".join(known))
        self.state.use(str(path), descriptor)

    def take_focus(self) -> None:
        self.stage.take_focus()

    def set_current(self, current: bool) -> None:
        self.state.set_resting(not current)

    def _refresh(self) -> None:
        state, chosen = self.state, self.state.chosen
        self._side.setVisible(self.context.pictures.current is not None)
        self.vocabulary.setCurrentIndex(self.vocabulary.findData(state.vocabulary))
        self.descriptor.setCurrentIndex(self.descriptor.findData(state.descriptor))
        self.descriptor.setEnabled(state.vocabulary not in _ABOUT_VOCABULARY)
        self._about.setText(_ABOUT_VOCABULARY.get(state.vocabulary, _ABOUT_TRAINED))
        self.stage.canvas.show_marks(state.marks, state.overlay.regions)
        self.segmentation.show_histogram(state.overlay.histogram)
        self._show_guesses()
        headline, details = self._words()
        self.headline.setText(headline)
        self.details.setText(details)
        self.keywords.setEnabled(bool(chosen))
        # A result that arrives while the user types must not wipe the line.
        if (subject := [(each.region.bbox, each.words) for each in chosen]) != self._typing_for:
            self._typing_for = subject
            self.keywords.setText(", ".join(chosen[0].words) if len(chosen) == 1 else "")
            self.keywords.setCursorPosition(0)
        self.merge.setEnabled(len(chosen) > 1)
        self.revert.setEnabled(any(annotation.typed for annotation in chosen))
        for each in self._for_pictures:
            each.setEnabled(self.context.pictures.current is not None)
        self.show_status(state.status)

    def _show_guesses(self) -> None:
        chosen = self.state.chosen
        guesses = chosen[0].guesses if len(chosen) == 1 else ()
        for guess, offer in zip(guesses, self.guesses, strict=False):
            offer.setText(f"{', '.join(guess.words)}  {guess.probability:.0%}".replace("&", "&&"))
        for place, offer in enumerate(self.guesses):
            offer.setVisible(place < len(guesses))

    def _accept(self, place: int) -> None:
        self.take_focus()
        self.state.set_keywords(", ".join(self.state.chosen[0].guesses[place].words))

    def _words(self) -> tuple[str, str]:
        """A title, and rich text to go under it."""
        state, chosen, page = self.state, self.state.chosen, self.context.pictures.current
        if problem := state.problem or (page and self.context.pictures.errors.get(page)):
            return "That did not work", plain_tip(problem)
        if state.annotations is None:
            return "Annotating…", ""
        if len(chosen) == 1:
            lack = _REFUSED if chosen[0].guesses else "It has no keyword."
            why = reasons_table(chosen[0].keywords) or lack
            return f"Region {state.selected[0] + 1}", why
        if chosen:
            return f"{len(chosen)} regions selected", "Merge them, or type keywords for them all."
        advice = "Click an object to see its keywords, or to correct them."
        return counted(len(state.annotations), "region"), advice if state.annotations else ""

    def _use(self) -> None:
        self.state.use(self.vocabulary.currentData(), self.descriptor.currentData())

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
            self.state.export(table=path)

    def _export_labelme(self) -> None:
        if folder := ask_folder(self, "Choose a folder for LabelMe files"):
            self.state.export(labelme=folder)
