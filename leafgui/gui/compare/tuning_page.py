"""Tuning the weights of Suk, Flusser and Novotný's distance for a collection."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.evaluation.tuning import Tuning
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.scores_page import with_interval
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, action_button, column, label, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.compare import COMPARED
from leafgui.workflows.evaluate.report import tuning_rows

_WHAT_IT_DOES = (
    "The descriptors of Suk, Flusser and Novotný weigh angles and size against shape. Tuning fits"
    " those weights on one half of this collection, scores them on the other half, and keeps them"
    " with the collection. Combined learns from the references by itself, and needs no tuning."
)
_IN_USE = (
    "Identify uses these weights with this collection, except any that you set there yourself."
    " The other pages here always use the usual weights."
)
_HOW_TO_READ = "Where the intervals largely overlap, a change may be chance."


class TuningPage(ResultPage):
    stem = "tuning"

    def __init__(self, state: CompareState, tune: QAction, forget: QAction) -> None:
        super().__init__(state)
        self.table = ReadOnlyTable("Tuned weights")
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.outcome = label(role="quiet")
        buttons = row(action_button(tune, primary=True), action_button(forget), STRETCH)
        title = label("Fit the weights to this collection", role="heading")
        offer = Card(title, label(_WHAT_IT_DOES), buttons, self.outcome)
        layout = column(offer, margin=theme.MARGIN, spacing=theme.MARGIN)
        layout.addWidget(self.table, 1)
        layout.addStretch()
        self.setLayout(layout)
        state.tuning_changed.connect(self.refresh)

    def rows(self) -> Iterable[Row] | None:
        return tuning_rows(self.state.tunings) if self.state.tunings else None

    def refresh(self) -> None:
        state, kept = self.state, self.state.kept or {}
        self.outcome.setText(state.tuning_problem or self._outcome())
        header = ["Descriptor", "Phase weight", "Size weight"]
        if state.tunings:
            header += ["Top-1 before", "Top-1 after", "Top-5 before", "Top-5 after"]
            lines = [_scored(each) for each in state.tunings]
        else:
            lines = [_weights(d, kept[d.cache_key]) for d in COMPARED if d.cache_key in kept]
        self.table.show_rows(header, lines)
        self.table.setVisible(bool(lines))
        columns = self.table.horizontalHeader()
        columns.resizeSection(0, columns.sectionSize(0) + theme.WIDE)
        for place in range(1, len(header)):
            columns.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def _outcome(self) -> str:
        state = self.state
        if state.is_tuning:
            return "Tuning…"
        if state.kept is None:
            return "This collection has no tuned weights."
        if not state.tunings:
            return _IN_USE
        tested = state.tunings[0].after.tested
        return f"Scored on {tested:,} leaves that had no part in tuning. {_HOW_TO_READ}\n{_IN_USE}"


def _weights(descriptor: Descriptor, weights: Mapping[str, float]) -> list[str]:
    usual = descriptor.settings
    changes = (
        f"{usual[key]:g} → {weights[key]:g}" if key in weights and key in usual else "–"
        for key in ("phase_weight", "size_weight")
    )
    return [descriptor.title, *changes]


def _scored(tuning: Tuning) -> list[str]:
    before, after = tuning.before, tuning.after
    shares = before.top1, after.top1, before.top5, after.top5
    scores = (with_interval(share, after.tested) for share in shares)
    return [*_weights(tuning.descriptor, tuning.weights), *scores]
