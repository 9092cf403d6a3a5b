"""Why the selected match was offered."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from leafgui.core.guide.guide import Form
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Match
from leafgui.core.task import Task
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, label, plain_tip, row
from leafgui.gui.widgets.bridge import cutout_image, to_path
from leafgui.workflows.identify.identify import Reference
from leafgui.workflows.identify.reasons import Reasons, reasons_for

_SPECIMEN_PX = 52
_INVITATION = "Click a match to lay its outline over the leaf."


class ReasonsPanel(QWidget):
    marks_changed = Signal()

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.marks: list[Mark] = []
        self.names = label(_INVITATION)
        self.differences = label()
        self.specimens = [QLabel() for _ in range(4)]
        for specimen in self.specimens:
            specimen.setFixedSize(_SPECIMEN_PX, _SPECIMEN_PX)
            specimen.setAlignment(Qt.AlignmentFlag.AlignCenter)
            specimen.setStyleSheet("QLabel { background: white }")
            specimen.hide()
        nearest = row(*self.specimens, STRETCH)
        self.setLayout(column(self.names, nearest, self.differences, STRETCH, margin=6, spacing=4))

    def explain(self, match: Match | None) -> None:
        leaf, identifier, jobs = (
            self._state.shown.leaf,
            self._state.identifier,
            self._state.context.jobs,
        )
        jobs.cancel("reasons")
        self._show(None, [], [])
        if not (match and leaf and identifier):
            return
        side_px = round(_SPECIMEN_PX * self.devicePixelRatioF())

        def work(_: Task) -> tuple[Reasons, list[QImage], list[Mark]]:
            reasons = reasons_for(leaf, match, identifier)
            images = [cutout_image(each.cutout(), side_px) for each in reasons.nearest]
            return reasons, images, _marks(leaf, reasons)

        jobs.submit("reasons", work, lambda result: self._show(*result))

    def _show(self, reasons: Reasons | None, images: list[QImage], marks: list[Mark]) -> None:
        self.marks = marks
        self.marks_changed.emit()
        self.names.setText(_names(reasons) if reasons else _INVITATION)
        self.differences.setText(_differences(reasons) if reasons else "")
        for place, specimen in enumerate(self.specimens):
            specimen.setVisible(place < len(images))
            if reasons and place < len(images):
                images[place].setDevicePixelRatio(self.devicePixelRatioF())
                specimen.setPixmap(QPixmap.fromImage(images[place]))
                specimen.setToolTip(plain_tip(_origin(reasons.nearest[place])))


def _marks(leaf: Leaf, reasons: Reasons) -> list[Mark]:
    """One path with both outlines is filled where just one of them reaches."""
    return [
        Mark(to_path([leaf.blade.outline, reasons.aligned]), theme.GUIDE, tint=0.6, edge=False),
        Mark(to_path([reasons.aligned]), theme.GUIDE, tint=0),
    ]


def _names(reasons: Reasons) -> str:
    species = reasons.species
    known = ", ".join(filter(None, (species.common_name, species.family))) or species.name
    return f"{known[:1].upper()}{known[1:]}. Pink marks where the outlines differ."


def _differences(reasons: Reasons) -> str:
    return "\n".join(f"{d.title}: {d.mine} here, {d.theirs} there" for d in reasons.differences)


def _origin(reference: Reference) -> str:
    member = reference.member
    if isinstance(member, Form):
        return f"The mean of {member.count} leaves from {member.source}"
    return f"Specimen {member.id}, from {member.source}"
