"""Training a vocabulary of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from PySide6.QtCore import QPointF, Qt, Signal, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDialog, QHeaderView, QWidget

from leafgui.core.keywords.regions import OBJECTS
from leafgui.core.keywords.training import ONLY_THESE_KINDS, aside_note
from leafgui.core.task import Task
from leafgui.gui.annotate.state import AnnotateState
from leafgui.gui.jobs import Lane
from leafgui.gui.shell.status import ProgressStrip
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, captioned, column, combo, label, row
from leafgui.gui.widgets.dialogs import ask_folder, ask_save_path
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.storage.vocabulary import write_vocabulary
from leafgui.workflows.annotate.vocabulary import (
    KEYWORD_DESCRIPTORS,
    Example,
    Training,
    examples_in,
    train_vocabulary,
)
from leafgui.workflows.pages.pages import Page, each_page

_ADVICE = (
    "Teach it with the keywords that you typed for regions of the open pictures, or with a folder"
    " that has one subfolder of pictures for each keyword."
)
_SCORED = "Scores on pictures that it did not learn from, with refusals counted as missed"
_ABOUT_LOSS = "The network’s error, or loss, falls here as it learns."
_ABOUT_SCORES = (
    "Precision: how often a keyword was right when it was given\n"
    "Recall: how often it was given when it was right\n"
    "F1: the two in one figure"
)


class LossCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Loss curve")
        self.setMinimumHeight(100)
        self.losses: list[float] = []

    @Slot(float)
    def add(self, loss: float) -> None:
        self.losses.append(loss)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().surface)
            painter.setPen(theme.colours().quiet)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box, count = self.rect().adjusted(8, 8, -8, -8), len(self.losses)
            if not count:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _ABOUT_LOSS)
                return
            title = f"Loss: {self.losses[-1]:.3f} after {count} rounds"
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, title)
            if count > 1:
                across, down = box.width() / (count - 1), box.height() / max(self.losses)
                points = [
                    QPointF(box.left() + place * across, box.bottom() - loss * down)
                    for place, loss in enumerate(self.losses)
                ]
                painter.setPen(QPen(theme.colours().accent, 2))
                painter.drawPolyline(points)


class TrainingDialog(QDialog):
    saved = Signal(object, str)
    """The vocabulary's path, and its descriptor's key."""

    _lost = Signal(float)

    def __init__(self, parent: QWidget, state: AnnotateState) -> None:
        super().__init__(parent)
        self.setWindowTitle("Train a vocabulary")
        self.resize(560, 580)
        self._state, self._jobs = state, state.context.jobs
        self.training: Training | None = None
        self._trained_on = ""
        self.descriptor = combo("Descriptor", KEYWORD_DESCRIPTORS.items())
        self.message, self.curve = label(), LossCurve()
        self.scores = ReadOnlyTable("Scores on held-out pictures")
        self._save = button("Save and use…", self._choose_path, primary=True)
        self.scores.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.scores.setToolTip(_ABOUT_SCORES)
        self._show(None, _ADVICE)
        sources = row(
            button("Train from typed keywords", self.train_from_typed),
            button("Train from a folder…", self._choose_folder),
        )
        ending = row(ProgressStrip(self._jobs), STRETCH, self._save, button("Close", self.reject))
        title = label("Teach Leafgui your own keywords", role="title")
        parts = (
            title,
            self.message,
            captioned(self.descriptor),
            sources,
            Card(self.curve),
            column(label(_SCORED, role="quiet"), self.scores),
        )
        self.setLayout(column(*parts, ending, margin=theme.WIDE, spacing=theme.MARGIN))
        self._lost.connect(self.curve.add)
        self.finished.connect(lambda: self._jobs.cancel("train"))

    def train_from_typed(self) -> None:
        annotator, context = self._state.annotator, self._state.context
        pages, work_of = list(context.pictures.pages), context.worklog.reader()
        if not annotator:
            return

        def gather(task: Task) -> list[Example]:
            def of(page: Page) -> list[Example]:
                load = cache(page.load)
                work = work_of(page, load)
                return annotator.examples(load(), work, str(page)) if work.keywords else []

            return [
                e for done in each_page(pages, of, "Cutting out", task) for e in done.value or ()
            ]

        self._train(gather, annotator.method)

    def train_from_folder(self, folder: Path) -> None:
        self._train(lambda task: examples_in(folder, task), OBJECTS)

    def save(self, path: Path) -> None:
        def finish(_: None) -> None:
            self.saved.emit(path, self._trained_on)
            self.accept()

        if self.training:
            vocabulary = replace(self.training.vocabulary, title=path.stem)
            self._jobs.write(lambda _: write_vocabulary(path, vocabulary), finish)

    def _train(self, gather: Callable[[Task], Sequence[Example]], method: str) -> None:
        descriptor = self._trained_on = self.descriptor.currentData()
        on_loss = self._lost.emit

        def work(task: Task) -> Training:
            return train_vocabulary(
                gather(task), "My vocabulary", task, descriptor, method, on_loss
            )

        self.curve.losses.clear()
        self._show(None, "Training…")
        self._jobs.submit(
            "train",
            work,
            lambda training: self._show(
                training, f"{aside_note(training.aside)}\n{ONLY_THESE_KINDS}".strip()
            ),
            self.message.setText,
            on_cancel=lambda: self.message.setText(_ADVICE),
            lane=Lane.LONG,
        )

    def _show(self, training: Training | None, message: str) -> None:
        self.training = training
        self.message.setText(message)
        self._save.setEnabled(training is not None)
        rows = [
            [word, *(f"{share:.0%}" for share in (score.precision, score.recall, score.f1))]
            for word, score in (training.scores.items() if training else ())
        ]
        self.scores.show_rows(["Keyword", "Precision", "Recall", "F1"], rows)
        self.scores.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def _choose_folder(self) -> None:
        title = "Choose a folder with one subfolder for each keyword"
        if folder := ask_folder(self, title):
            self.train_from_folder(folder)

    def _choose_path(self) -> None:
        kinds = {".leafvocab": "Vocabulary"}
        if path := ask_save_path(self, "Save the vocabulary", "My vocabulary", kinds):
            self.save(path)
