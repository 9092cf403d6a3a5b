"""Table 1 of Oujoura, Minaoui and Fakir, for the collection and as it was published."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from leafgui.core.evaluation.published import ANNOTATION_PAPER, ETH_80_KEYWORDS, F1_SCORES
from leafgui.core.keywords.training import mean_f1
from leafgui.gui.compare.beside import Beside, Entry
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, column, label, row
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.compare import Comparison
from leafgui.workflows.evaluate.keywords import KeywordScores, keyword_rows, keyword_scores

_HEADER = "Keyword", "Hu\n7 moments", "Zernike\n9 moments", "Legendre\n10 moments"
_MEAN = "Mean of all"
_HOW_TO_READ = (
    "F1 is 100% when a keyword is given to all that it should be, and to nothing else."
    " Both tables use a network of ten hidden units, but on different pictures."
)


class KeywordsPage(ResultPage):
    """Its networks are slow to train, so they wait until it is looked at."""

    stem = "keywords-f1"
    scored = Signal()

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.scores: KeywordScores | None = None
        self._asked: Comparison | None = None
        self.tables = Beside(ANNOTATION_PAPER, len(ETH_80_KEYWORDS) + 1)
        self.tables.published.line.setText("Their Table 1: F1 on the objects of ETH-80")
        *by_word, means = zip(*F1_SCORES.values(), strict=True)
        rows = map(_entries, (_MEAN, *ETH_80_KEYWORDS), (means, *by_word))
        self.tables.published.fill(_HEADER, list(rows))
        self.warnings = label(role="doubt", size=theme.HEADING)
        self.again = button("Train again", self._train)
        foot = row(label(_HOW_TO_READ, role="quiet", size=theme.HEADING), self.again)
        foot.setStretch(0, 1)
        layout = column(self.tables, self.warnings, foot, margin=theme.MARGIN, spacing=theme.TIGHT)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def rows(self) -> Iterable[Row] | None:
        return keyword_rows(self.scores) if self.scores else None

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.state.comparison is not self._asked:
            self.state.context.jobs.cancel(self)
            self._asked = None
            self._show(None, "")
            if self.isVisible():
                self._train()

    def _train(self) -> None:
        if not (comparison := self.state.comparison):
            return
        self._asked = comparison
        self.warnings.setText(" ".join(comparison.caveats()))
        self.warnings.setVisible(bool(self.warnings.text()))
        self.state.context.jobs.submit(
            self,
            partial(keyword_scores, comparison.leaf_set, comparison.protocol),
            partial(self._show, line="F1, with each of its names as a keyword"),
            partial(self._show, None),
            on_cancel=lambda: self._show(None, "Stopped."),
            lane=Lane.LONG,
        )
        self._show(None, "Training the networks…")

    def _show(self, scores: KeywordScores | None, line: str) -> None:
        self.scores, rows = scores, []
        if scores and self._asked:
            families = list(scores.values())
            rows = [_entries(_MEAN, [100 * mean_f1(each) for each in families])] + [
                _entries(name, [100 * each[name].f1 for each in families], latin=True)
                for name in self._asked.leaf_set.leaves.names
                if name in families[0]
            ]
        self.tables.own.line.setText(line)
        self.tables.own.fill(_HEADER, rows)
        self.again.setVisible(not (scores or self.state.context.jobs.busy(self)))
        self.scored.emit()


def _entries(word: str, percents: Sequence[float], latin: bool = False) -> list[Entry]:
    """The best of a row is in bold."""
    return [
        Entry(word, word == _MEAN, word, latin),
        *(Entry(f"{each:.2f}%", 0 < each == max(percents)) for each in percents),
    ]
