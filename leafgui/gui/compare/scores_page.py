"""The leaf paper's Table 1."""

from collections.abc import Iterable

from PySide6.QtWidgets import QHeaderView

from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import wilson
from leafgui.gui.compare.figure_view import FigureView
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label, plain_tip, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.plots.canvas import Plot
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.compare import NO_SIZE_TERM, Comparison
from leafgui.workflows.evaluate.report import score_rows, table_figure

_HOW_TO_READ = (
    "Each cell gives how often the first guess was right (top-1), and under it how often one of the"
    " first five was (top-5), as in Table 1 of Suk, Flusser and Novotný."
)


class ScoresPage(ResultPage):
    stem = "table-1"

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.table = ReadOnlyTable("Scores of each descriptor")
        self.table.setProperty("role", "bare")
        self.view = FigureView("Top-1 of each descriptor", state.context.jobs)
        self.warnings, self._notes = (
            label(role="doubt", size=theme.SMALL),
            label(role="quiet", size=theme.SMALL),
        )
        both = row(Card(self.table), Card(self.view), spacing=theme.MARGIN)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.setLayout(
            column(both, self.warnings, self._notes, margin=theme.MARGIN, spacing=theme.TIGHT)
        )

    def figure(self) -> Plot | None:
        return self.state.comparison and table_figure(self.state.comparison, captioned=True)

    def rows(self) -> Iterable[Row] | None:
        return self.state.comparison and score_rows(self.state.comparison)

    def refresh(self) -> None:
        comparison = self.state.comparison
        self.view.show_plot(comparison and table_figure(comparison, captioned=False))
        if comparison:
            self.warnings.setText(" ".join(comparison.warnings()))
            self._notes.setText(" ".join([_HOW_TO_READ, *comparison.notes()]))
            self._fill(comparison)

    def _fill(self, comparison: Comparison) -> None:
        table, scores = self.table, comparison.scores
        table.show_rows(
            ["Descriptor", *(clues.words.replace(" and ", " and\n") for clues in Clues)],
            [
                [each.title, *(_cell(comparison, each.key, clues) for clues in Clues)]
                for each in comparison.descriptors
            ],
        )
        for place, clues in enumerate(Clues, 1):
            best = max((each[clues].top1 for each in scores.values() if clues in each), default=0)
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
            table.setColumnHidden(place, not any(clues in each for each in scores.values()))
            for line, key in enumerate(scores):
                item, score = table.item(line, place), scores[key].get(clues)
                assert item
                item.setToolTip(plain_tip(comparison.why_not(key, clues)))
                is_best = score is not None and score.top1 == best
                item.setFont(
                    theme.styled(table.font(), size=theme.SMALL, bold=is_best, italic=not score)
                )
        table.verticalHeader().setMinimumSectionSize(2 * table.fontMetrics().height())
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)


def with_interval(share: float, tested: int) -> str:
    low, high = wilson(share, tested)
    return f"{share:.1%} ({100 * low:.0f}–{100 * high:.0f})"


def _cell(comparison: Comparison, key: str, clues: Clues) -> str:
    if not (score := comparison.scores[key].get(clues)):
        return "ignores size" if comparison.why_not(key, clues) == NO_SIZE_TERM else "–"
    return "\n".join(with_interval(share, score.tested) for share in (score.top1, score.top5))
