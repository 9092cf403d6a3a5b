"""The confusion matrix, the commonest mistakes, and the leaves behind a cell."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView

from leafgui.core.evaluation.leaves import Clues
from leafgui.gui.collection.grid import SpecimenGrid
from leafgui.gui.compare.matrix import Cells, ConfusionMatrix
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, combo, in_italics, label, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.plots.canvas import Plot
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.report import confusion_figure, confusion_rows

_MOST_MISTAKES = 30
_HOW_TO_READ = (
    "Blue cells count right answers, and the others mistakes, over all splits. Click a cell, or"
    " move with the arrow keys, to see the leaves behind it."
)


class ConfusionPage(ResultPage):
    stem = "confusion"

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.descriptor = combo("Descriptor", (), "The descriptor whose answers are counted")
        self.clues = combo("Test", (), "What the classifier is told")
        self.clues.setMinimumContentsLength(20)
        self.descriptor.setMinimumContentsLength(20)
        self.zoom = QCheckBox("Zoom in")
        self.zoom.setToolTip("Show every name and count, and scroll")
        self.matrix = ConfusionMatrix()
        self.mistakes = ReadOnlyTable("Most often confused")
        self.mistakes.setSelectionMode(ReadOnlyTable.SelectionMode.SingleSelection)
        self.mistakes.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.mistakes.setWordWrap(False)
        self.mistakes.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().height() + theme.GAP
        )
        self.caption = label()
        self.caption.setTextFormat(Qt.TextFormat.RichText)
        self.grid = SpecimenGrid(state.context.jobs)
        self.grid.when_empty = "No leaf fell in this cell."
        self._lay_out()
        self.descriptor.activated.connect(self._offer_clues)
        self.clues.activated.connect(self._count)
        self.zoom.toggled.connect(lambda zoomed: self.matrix.set_whole(not zoomed))
        self.matrix.chosen.connect(self._open)
        self.mistakes.itemSelectionChanged.connect(self._go_to_mistake)

    def choice(self) -> tuple[str, Clues]:
        return self.descriptor.currentData(), Clues(self.clues.currentData())

    def figure(self) -> Plot | None:
        return self.state.comparison and confusion_figure(self.state.comparison, *self.choice())

    def rows(self) -> Iterable[Row] | None:
        comparison = self.state.comparison
        return comparison and confusion_rows(comparison.confusion(*self.choice()))

    def refresh(self) -> None:
        self.state.context.jobs.cancel(self)
        self.matrix.show_cells(None)
        self.grid.show_specimens(None, ())
        if comparison := self.state.comparison:
            key = self.descriptor.currentData()
            self.descriptor.clear()
            for each in comparison.descriptors:
                self.descriptor.addItem(each.title, each.key)
            self.descriptor.setCurrentIndex(max(0, self.descriptor.findData(key)))
            self._offer_clues()

    def _offer_clues(self) -> None:
        if comparison := self.state.comparison:
            chosen = self.clues.currentData()
            self.clues.clear()
            for clues in comparison.scores[self.descriptor.currentData()]:
                self.clues.addItem(clues.words, clues.value)
            self.clues.setCurrentIndex(max(0, self.clues.findData(chosen)))
            self._count()

    def _count(self) -> None:
        if comparison := self.state.comparison:
            confusion = comparison.confusion(*self.choice())
            self.state.context.jobs.submit(self, lambda _: Cells.of(confusion), self._show)

    def _show(self, cells: Cells) -> None:
        names, table = cells.confusion.leaves.names, self.mistakes
        lines = [
            (names[each.truth], names[each.answer], f"{each.count} of {each.tests}")
            for each in cells.mistakes[:_MOST_MISTAKES]
        ]
        table.show_rows(("Species", "Taken for", "Tests"), lines)
        table.horizontalHeader().setStretchLastSection(False)
        for place in (0, 1):
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
            for line in range(len(lines)):
                if item := table.item(line, place):
                    item.setFont(theme.styled(table.font(), italic=True))
        self.matrix.show_cells(cells)
        if lines:
            table.selectRow(0)
        else:
            self.matrix.choose(0, 0)

    def _go_to_mistake(self) -> None:
        if self.matrix.cells and (items := self.mistakes.selectedItems()):
            mistake = self.matrix.cells.mistakes[items[0].row()]
            self.matrix.choose(mistake.truth, mistake.answer)

    def _open(self, truth: int, answer: int) -> None:
        cells, contents = self.matrix.cells, self.state.contents
        if not (cells and contents):
            return
        if items := self.mistakes.selectedItems():
            listed = cells.mistakes[items[0].row()]
            if (listed.truth, listed.answer) != (truth, answer):
                self.mistakes.clearSelection()
        self.caption.setText(cells.words(truth, answer, in_italics))
        behind = [contents.specimens[n] for n in cells.confusion.rows_behind(truth, answer)]
        self.grid.show_specimens(contents.collection, behind)

    def _lay_out(self) -> None:
        tools = row(self.descriptor, self.clues, self.zoom, STRETCH)
        side = column(
            label("Most often confused", role="heading"), self.mistakes, self.caption, self.grid
        )
        side.setStretch(1, 2)
        side.setStretch(3, 3)
        for view in (self.matrix, self.mistakes):
            view.setProperty("role", "bare")
        both = row(Card(tools, self.matrix), Card(side), spacing=theme.MARGIN)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        note = label(_HOW_TO_READ, role="quiet", size=theme.HEADING)
        self.setLayout(column(both, note, margin=theme.MARGIN))
