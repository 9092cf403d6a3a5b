"""Table 1 of Suk, Flusser and Novotný, for the collection and as it was published."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QStackedWidget

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.published import LEAF_PAPER, SUCCESS_RATES
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.gui.compare.beside import Beside, Entry
from leafgui.gui.compare.figure_view import FigureView
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label, plain_tip, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.switch import SegmentedSwitch
from leafgui.plots.canvas import Plot
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.compare import Comparison
from leafgui.workflows.evaluate.report import score_rows, table_figure

_TOP1, _TOP5, _CHART = "First guess", "First five", "Chart"
_LINES = {
    _TOP1: "How often the first guess was right",
    _TOP5: "How often one of the first five guesses was right",
}
_HEADINGS = dict(zip(Clues, ("On its\nown", "With\ntype", "With\nsize", "With\nboth"), strict=True))


class ScoresPage(ResultPage):
    stem = "table-1"

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.tables = Beside(LEAF_PAPER)
        self._fill_published()
        self.view = FigureView("Top-1 of each descriptor", state.context.jobs)
        self.shown = SegmentedSwitch("Show", ((each, each) for each in (_TOP1, _TOP5, _CHART)))
        self.warnings = label(role="doubt", size=theme.HEADING)
        self.left_out = label(role="quiet", size=theme.HEADING)
        self._either = QStackedWidget()
        self._either.addWidget(self.tables)
        self._either.addWidget(Card(self.view))
        foot = row(
            column(self.warnings, self.left_out, spacing=0), self.shown, spacing=theme.MARGIN
        )
        foot.setStretch(0, 1)
        layout = column(self._either, foot, margin=theme.MARGIN, spacing=theme.GAP)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.shown.chosen.connect(self.refresh)

    def figure(self) -> Plot | None:
        return self.state.comparison and table_figure(self.state.comparison, captioned=True)

    def rows(self) -> Iterable[Row] | None:
        return self.state.comparison and score_rows(self.state.comparison)

    def refresh(self) -> None:
        comparison = self.state.comparison
        self._either.setCurrentIndex(self.shown.value() == _CHART)
        self.view.show_plot(comparison and table_figure(comparison, captioned=False))
        if not comparison:
            return
        for line, sentences in (
            (self.warnings, comparison.caveats()),
            (self.left_out, comparison.omissions()),
        ):
            line.setText(" ".join(sentences))
            line.setVisible(bool(line.text()))
        self._fill_own(comparison, _TOP5 if self.shown.value() == _TOP5 else _TOP1)

    def _fill_own(self, comparison: Comparison, kind: str) -> None:
        """The descriptors of Suk, Flusser and Novotný come first, level with their figures."""
        scores, own = comparison.scores, self.tables.own

        def share(score: Score) -> float:
            return score.top5 if kind == _TOP5 else score.top1

        best = {
            clues: max(share(each[clues]) for each in scores.values() if clues in each)
            for clues in Clues
            if any(clues in each for each in scores.values())
        }

        def entry(key: str, clues: Clues) -> Entry:
            if not (score := scores[key].get(clues)):
                return Entry("–", tip=comparison.why_not(key, clues))
            tip = f"{clues.words}: {with_interval(share(score), score.tested)}, with its 95% range"
            return Entry(f"{share(score):.1%}", share(score) == best[clues], tip)

        keys = sorted(scores, key=lambda key: key not in SUCCESS_RATES)
        own.line.setText(_LINES[kind])
        own.line.setToolTip(plain_tip("\n".join(comparison.notes())))
        own.fill(
            _header(list(best)),
            [[_title(key), *(entry(key, clues) for clues in best)] for key in keys],
        )

    def _fill_published(self) -> None:
        best = {clues: max(each[clues] for each in SUCCESS_RATES.values()) for clues in Clues}
        published = self.tables.published
        published.line.setText("Their Table 1: first guess right, among their 151 species")
        published.fill(
            _header(list(Clues)),
            [
                [
                    _title(key),
                    *(Entry(f"{r:.2f}%", r == best[c], c.words) for c, r in rates.items()),
                ]
                for key, rates in SUCCESS_RATES.items()
            ],
        )


def with_interval(share: float, tested: int) -> str:
    low, high = wilson(share, tested)
    return f"{share:.1%} ({100 * low:.0f}–{100 * high:.0f})"


def _header(tests: Sequence[Clues]) -> list[str]:
    return ["Descriptor", *(_HEADINGS[clues] for clues in tests)]


def _title(key: str) -> Entry:
    """Short enough for large type."""
    title = DESCRIPTORS[key].title
    short = title.replace(" moments,", ",").replace(" moments of", " of").removesuffix(" kind")
    return Entry(short, tip=title)
