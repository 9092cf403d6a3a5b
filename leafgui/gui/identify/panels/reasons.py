"""Why the best match, or the selected one, was offered."""

from dataclasses import dataclass, field
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from leafgui.core.guide.guide import Form
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.core.shape.differences import Finding, Fit
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.identify.shapes import shape_image
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, label, plain_tip, row
from leafgui.gui.widgets.bridge import to_path
from leafgui.workflows.identify.identify import Identifier, Reference
from leafgui.workflows.identify.reasons import Reasons, reasons_for, rival_of
from leafgui.workflows.wording import capitalised

_SPECIMEN_PX = 52
_SIGNS = {Fit.FITS: "✓", Fit.UNCLEAR: "≈", Fit.MISFIT: "✗", Fit.UNKNOWN: "·"}
_KEY = "\n".join(f"{sign}  {fit}" for fit, sign in _SIGNS.items())


@dataclass(frozen=True)
class _Case:
    leaf: Leaf
    answer: Answer
    identifier: Identifier
    match: Match
    selected: bool


@dataclass(frozen=True)
class _Account:
    reasons: Reasons | None = None
    why_best: str = ""
    contrast: str = ""
    images: list[QImage] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class ReasonsPanel(QWidget):
    marks_changed = Signal()
    best_explained = Signal(str)
    """In a line, why the best match is best, whichever is selected; empty until that is known."""

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._selected: Match | None = None
        self._case: _Case | None = None
        self._account = _Account()
        self.names, self.characters, self.contrast = label(bold=True), label(), label()
        self.characters.setTextFormat(Qt.TextFormat.RichText)
        self.characters.setToolTip(plain_tip(_KEY))
        self.note, self.hint = (label(role="quiet", size=theme.SMALL) for _ in range(2))
        self.specimens = [QLabel() for _ in range(4)]
        for specimen in self.specimens:
            specimen.setFixedSize(_SPECIMEN_PX, _SPECIMEN_PX)
            specimen.setAlignment(Qt.AlignmentFlag.AlignCenter)
        nearest = row(*self.specimens, STRETCH)
        texts = self.names, self.characters, self.contrast, self.note
        self.setLayout(column(*texts, nearest, self.hint, spacing=theme.TIGHT))
        state.changed.connect(self._refresh)
        self._show(self._account)

    @property
    def marks(self) -> list[Mark]:
        return self._account.marks

    def explain(self, match: Match | None) -> None:
        """With no match selected, the best is explained, and nothing is laid on the leaf."""
        self._selected = match
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._show(self._account)

    def _refresh(self) -> None:
        case, jobs = self._asked(), self._state.context.jobs
        if case == self._case:
            self._name_species()
            return
        if not (case and self._case and case.answer is self._case.answer):
            self.best_explained.emit("")
        self._case = case
        jobs.cancel("reasons")
        self._show(_Account())
        if case:
            side_px = round(_SPECIMEN_PX * self.devicePixelRatioF())
            jobs.submit("reasons", lambda _: _account(case, side_px), self._show)

    def _asked(self) -> _Case | None:
        shown, identifier = self._state.shown, self._state.identifier
        if not (shown.leaf and shown.answer and shown.answer.matches and identifier):
            return None
        if self._selected and self._selected in shown.answer.matches:
            return _Case(shown.leaf, shown.answer, identifier, self._selected, True)
        if shown.answer.verdict is Verdict.UNKNOWN:
            return None  # Reasons would lend weight to a guess.
        return _Case(shown.leaf, shown.answer, identifier, shown.answer.matches[0], False)

    def _show(self, account: _Account) -> None:
        self._account, reasons = account, account.reasons
        self.marks_changed.emit()
        if reasons:
            self.best_explained.emit(account.why_best)
        note = reasons.species.note if reasons else ""
        texts = {
            self.characters: self._table(reasons.findings) if reasons else "",
            self.contrast: account.contrast,
            self.note: note and f"Model-labelled note: {note}",
            self.hint: self._hint(),
        }
        self._name_species()
        for widget, text in texts.items():
            widget.setText(text)
            widget.setVisible(bool(text))
        for place, specimen in enumerate(self.specimens):
            specimen.setVisible(place < len(account.images))
            if reasons and place < len(account.images):
                account.images[place].setDevicePixelRatio(self.devicePixelRatioF())
                specimen.setPixmap(QPixmap.fromImage(account.images[place]))
                specimen.setToolTip(plain_tip(_origin(reasons.nearest[place])))

    def _name_species(self) -> None:
        """Unless the panel leads with this very species."""
        case, shown = self._case, self._state.shown
        reasons = self._account.reasons
        needed = case and (case.selected or case.answer.genus or shown.names[shown.selected])
        self.names.setText(_names(reasons) if reasons and needed else "")
        self.names.setVisible(bool(self.names.text()))

    def _table(self, findings: list[Finding]) -> str:
        warning = f"color: {theme.colours().doubt.name()}"
        rows = (
            f"<tr style='{warning if each.fit is Fit.MISFIT else ''}'><td>{_SIGNS[each.fit]}</td>"
            f"<td>&nbsp;{each.title}&nbsp;&nbsp;</td><td>{escape(_wording(each))}</td></tr>"
            for each in findings
        )
        return f"<table cellspacing=0>{''.join(rows)}</table>"

    def _hint(self) -> str:
        if self._case is None:
            return "Once there is a match, its reasons appear here."
        if self.marks:
            return "Pink marks where the outlines differ."
        return "" if self._case.selected else "Click a match to lay its outline over the leaf."


def _account(case: _Case, side_px: int) -> _Account:
    leaf, match, identifier = case.leaf, case.match, case.identifier
    reasons, rival = reasons_for(leaf, match, identifier), rival_of(match, case.answer)
    rivals = reasons_for(leaf, rival, identifier) if rival else None
    contrast = reasons.against(rivals) if rivals else ""
    best = rivals if rivals and match != case.answer.matches[0] else reasons
    images = [shape_image(each, side_px, identifier.references) for each in reasons.nearest]
    marks = []
    if case.selected and (laid := reasons.laid):
        # One path with both outlines is filled where just one of them reaches.
        marks = [
            Mark(to_path([laid.own, laid.theirs]), theme.GUIDE, tint=0.6, edge=False),
            Mark(to_path([laid.theirs]), theme.GUIDE),
        ]
    return _Account(reasons, best.in_brief, contrast, images, marks)


def _names(reasons: Reasons) -> str:
    name = capitalised(reasons.name) if reasons.species.common_name else reasons.name
    known = ", ".join(filter(None, (name, reasons.species.family)))
    return f"{known}: matches as a leaflet" if reasons.as_leaflet else known


def _wording(each: Finding) -> str:
    if each.fit is Fit.MISFIT:
        return f"{each.here}; does not fit (usually {each.usual})"
    return f"{each.here}; usually {each.usual}" if each.fit is Fit.UNCLEAR else each.here


def _origin(reference: Reference) -> str:
    member = reference.member
    if isinstance(member, Form):
        parts = "leaflets" if member.leaflet else "leaves"
        return f"Drawn from {member.count} {parts} from {member.source}"
    return f"Specimen {member.id}, from {member.source}"
