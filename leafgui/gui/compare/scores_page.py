"""The leaf paper's Table 1."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import wilson
from leafgui.gui.compare.figure_view import FigureView
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label, plain_tip, row
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.plots.canvas import Plot
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.compare import NO_SIZE_TERM, Comparison
from leafgui.workflows.evaluate.report import score_rows, table_figure

_HOW_TO_READ = (
    "Each cell gives how often the first guess was right (top-1), and under it how often one of the"
    " first five was (top-5)."
)


class ScoresPage(ResultPage):
    stem = "table-1"

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.table = ReadOnlyTable("Scores of each descriptor")
        self.view = FigureView("Top-1 of each descriptor", state.context.jobs)
        self.warnings, self._notes = label(bold=True), label(size=0.92)
        both = row(self.table, self.view)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.setLayout(column(both, self.warnings, self._notes, margin=6, spacing=3))

    def figure(self) -> Plot | None:
        return self.state.comparison and table_figure(self.state.comparison, captioned=True)

    def rows(self) -> Iterable[Row] | None:
        return self.state.comparison and score_rows(self.state.comparison)

    def refresh(self) -> None:
        comparison = self.state.comparison
        self.view.show_plot(comparison and table_figure(comparison, captioned=False))
        if comparison:
            self.warnings.setText("\n".join(comparison.warnings()))
            self._notes.setText(" ".join([_HOW_TO_READ, *comparison.notes()]))
            self._fill(comparison)

    def _fill(self, comparison: Comparison) -> None:
        table, scores = self.table, comparison.scores
        table.show_rows(
            ["Descriptor", *(clues.value for clues in Clues)],
            [
                [each.title, *(_cell(comparison, each.key, clues) for clues in Clues)]
                for each in comparison.descriptors
            ],
        )
        for place, clues in enumerate(Clues, 1):
            best = max((each[clues].top1 for each in scores.values() if clues in each), default=0)
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
            if heading := table.horizontalHeaderItem(place):
                heading.setToolTip(clues.words)
            for line, key in enumerate(scores):
                item, score = table.item(line, place), scores[key].get(clues)
                assert item
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(plain_tip(comparison.why_not(key, clues)))
                is_best = score is not None and score.top1 == best
                item.setFont(theme.styled(table.font(), size=0.95, bold=is_best, italic=not score))
        table.verticalHeader().setMinimumSectionSize(2 * table.fontMetrics().height() + 4)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)


def with_interval(share: float, tested: int) -> str:
    low, high = wilson(share, tested)
    return f"{share:.1%} ({100 * low:.0f}–{100 * high:.0f})"


def _cell(comparison: Comparison, key: str, clues: Clues) -> str:
    if not (score := comparison.scores[key].get(clues)):
        return "no size term" if comparison.why_not(key, clues) == NO_SIZE_TERM else "see below"
    return "\n".join(with_interval(share, score.tested) for share in (score.top1, score.top5))
