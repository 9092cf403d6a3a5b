"""Reviewing the correct names that are offered for what is being added."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QHeaderView, QTableWidgetItem, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, label, row
from leafgui.gui.widgets.table import ReadOnlyTable
from leafgui.storage.species.tables import look_up
from leafgui.workflows.wording import counted

_WRITTEN, _CORRECT, _ENGLISH = range(3)
_ADVICE = (
    "Untick a name to keep it as written, or double-click a correct name to change it. Your"
    " folders and files are not renamed."
)


class NameReview(QDialog):
    chosen = Signal(object)
    """The new name for each that is to change. Cancelling chooses nothing, and adds nothing."""

    def __init__(self, parent: QWidget, corrections: Mapping[str, str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Correct the names")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(700, 500)
        self._written = list(corrections)
        self.table = table = ReadOnlyTable("Names to correct")
        table.show_rows(
            ("As written", "Correct name", "English name"),
            [(name, right, look_up(right).common_name) for name, right in corrections.items()],
        )
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.setEditTriggers(table.EditTrigger.DoubleClicked | table.EditTrigger.EditKeyPressed)
        for line in range(len(corrections)):
            self._cell(line, _WRITTEN).setCheckState(Qt.CheckState.Checked)
            self._cell(line, _CORRECT).setFont(theme.styled(table.font(), italic=True))
            for fixed in (self._cell(line, _WRITTEN), self._cell(line, _ENGLISH)):
                fixed.setFlags(fixed.flags() & ~Qt.ItemFlag.ItemIsEditable)
        self.correct = button("", lambda: self._choose(self._ticked()), primary=True)
        self.correct.setDefault(True)
        self.keep = button("Keep all as written", lambda: self._choose({}))
        title = label(
            f"{counted(len(corrections), 'name')} can be corrected",
            role="title",
        )
        ending = row(button("Cancel", self.reject), STRETCH, self.keep, self.correct)
        self.setLayout(
            column(
                title,
                label(_ADVICE, role="quiet"),
                table,
                ending,
                margin=theme.WIDE,
                spacing=theme.MARGIN,
            )
        )
        table.itemChanged.connect(self._follow)
        self._count()

    def _cell(self, line: int, place: int) -> QTableWidgetItem:
        item = self.table.item(line, place)
        assert item
        return item

    def _ticked(self) -> dict[str, str]:
        return {
            name: self._cell(line, _CORRECT).text().strip() or name
            for line, name in enumerate(self._written)
            if self._cell(line, _WRITTEN).checkState() == Qt.CheckState.Checked
        }

    def _follow(self, item: QTableWidgetItem) -> None:
        if item.column() == _CORRECT:
            self._cell(item.row(), _ENGLISH).setText(look_up(item.text()).common_name)
        self._count()

    def _count(self) -> None:
        ticked = len(self._ticked())
        self.correct.setText(f"Correct {'all' if ticked == len(self._written) else ticked} and add")
        self.correct.setEnabled(ticked > 0)

    def _choose(self, renamed: dict[str, str]) -> None:
        self.chosen.emit(renamed)
        self.accept()
