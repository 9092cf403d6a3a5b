"""The selected specimens' fields, and one specimen's picture and history of names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from leafgui import LeafguiError
from leafgui.gui.collection.grid import draw_mount
from leafgui.gui.collection.state import CollectionState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, holding, label, plain_tip
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.gui.widgets.rows import draw_fitted
from leafgui.gui.widgets.species_completer import species_field
from leafgui.gui.widgets.surfaces import EmptyState
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import EDITABLE, Specimen
from leafgui.workflows.collection.browse import file_name
from leafgui.workflows.collection.check import original_exists
from leafgui.workflows.collection.edit import Update
from leafgui.workflows.wording import counted

_PICTURE_PX = 180


@dataclass(frozen=True)
class _Details:
    """`texts` has only the fields that all the specimens agree on."""

    specimens: Sequence[Specimen]
    texts: dict[str, str]
    image: QImage | None = None
    about: str = ""
    history: str = ""


class DetailsPane(QWidget):
    """A field is saved, for all the selected specimens, when it is left or Enter is pressed."""

    def __init__(self, state: CollectionState) -> None:
        super().__init__()
        self._state = state
        self._shown = _Details((), {})
        self._typed_over: dict[str, str] = {}
        self.title = label(role="heading")
        self.about, self.history = label(role="quiet"), label(role="quiet", size=theme.SMALL)
        self._nothing = EmptyState(
            "leaf", "No specimen selected", "Select one or more to see and edit their details."
        )
        self._picture = _SpecimenView()
        self._names = QStringListModel(self)
        self.lines = {
            name: species_field(name, self._names) if name == "species" else QLineEdit()
            for name in EDITABLE
            if name != "notes"
        }
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setFixedHeight(4 * self.fontMetrics().height())
        self._fields: dict[str, QLineEdit | QPlainTextEdit] = {**self.lines, "notes": self.notes}
        form = QFormLayout()
        for name, field in self._fields.items():
            field.setAccessibleName(name.capitalize())
            field.installEventFilter(self)
            form.addRow(name.capitalize(), field)
        for line in self.lines.values():
            line.returnPressed.connect(self.save)
        self.lines["plant"].setToolTip("Leaves of one plant stay together when accuracy is tested.")
        parts = self.title, self._picture, form, self.about, self.history, STRETCH
        self._something = holding(column(*parts, spacing=theme.GAP))
        self.setLayout(column(self._nothing, self._something))
        self._fill(self._shown)

    def show_specimens(self, specimens: Sequence[Specimen]) -> None:
        if contents := self._state.contents:
            if list(contents.counts) != self._names.stringList():
                self._names.setStringList(list(contents.counts))
            self._state.context.jobs.submit(
                self, lambda _: _read(contents.collection, specimens), self._fill
            )

    def save(self) -> None:
        """Save whatever has been typed."""
        typed = {name: text for name, text in self._texts().items() if self._is_typed(name)}
        self._typed_over |= typed
        changes = {name: text.strip() for name, text in typed.items()}
        if changes.get("species") == "":
            del changes["species"]
            self._set_text("species", self._shown.texts.get("species", ""))
        if changes:
            title = f"Change {' and '.join(changes)}"
            self._state.edit_each(
                title, self._shown.specimens, lambda ids: Update(dict.fromkeys(ids, changes))
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Also watches the window, which stops taking work before its fields lose the focus."""
        opens_popup = (
            isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.PopupFocusReason
        )
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Close) and not opens_popup:
            self.save()
        return False

    def _fill(self, details: _Details) -> None:
        specimens, count = details.specimens, len(details.specimens)
        if _outline(specimens) != _outline(self._shown.specimens):
            self.save()
        self._shown = details
        for name, field in self._fields.items():
            field.setPlaceholderText("various" if count and name not in details.texts else "")
            if not self._is_typed(name):
                self._set_text(name, details.texts.get(name, ""))
        self._nothing.setVisible(not count)
        self._something.setVisible(count > 0)
        several = counted(count, "specimen")
        self.title.setText(f"Specimen {specimens[0].id}" if count == 1 else several)
        self.about.setText(details.about)
        self.about.setToolTip(plain_tip(specimens[0].source if count == 1 else ""))
        self.history.setText(details.history)
        self._picture.show_image(details.image)

    def _texts(self) -> dict[str, str]:
        texts = {name: line.text() for name, line in self.lines.items()}
        return texts | {"notes": self.notes.toPlainText()}

    def _is_typed(self, name: str) -> bool:
        return self._texts()[name] != self._typed_over.get(name, "")

    def _set_text(self, name: str, text: str) -> None:
        if text != self._texts()[name]:
            (self.lines[name].setText if name in self.lines else self.notes.setPlainText)(text)
        self._typed_over[name] = self._texts()[name]


class _SpecimenView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_PICTURE_PX)
        self._image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self._image = image
        self.setVisible(image is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_mount(painter, self.rect())
            if self._image:
                draw_fitted(painter, self.rect().adjusted(6, 6, -6, -6), self._image)


def _outline(specimens: Sequence[Specimen]) -> tuple[int, ...]:
    """Enough to tell that the selection has moved."""
    return (len(specimens), specimens[0].id, specimens[-1].id) if specimens else ()


def _read(collection: Collection, specimens: Sequence[Specimen]) -> _Details:
    values = {name: {getattr(specimen, name) for specimen in specimens} for name in EDITABLE}
    texts = {name: min(found) for name, found in values.items() if len(found) == 1}
    if len(specimens) != 1:
        advice = "What you type here is given to all of them." if specimens else ""
        return _Details(specimens, texts, about=advice)
    (specimen,) = specimens
    size = f"{specimen.diameter_mm:.0f} mm across" if specimen.diameter_mm else "no scale"
    about = [f"{file_name(specimen)}, page {specimen.page}, {size}"]
    if not original_exists(specimen.source):
        about.append("The original has been moved or deleted. The specimen does not need it.")
    image = None
    try:
        image = cutout_image(collection.pressed(specimen), 4 * _PICTURE_PX)
    except LeafguiError as error:
        about.append(str(error))
    names = [
        f"{datetime.fromisoformat(naming.given).astimezone():%Y-%m-%d %H:%M}   {naming.species}"
        for naming in reversed(collection.history(specimen))
    ]
    return _Details(
        specimens, texts, image, "\n".join(about), "\n".join(["History of names", *names])
    )
