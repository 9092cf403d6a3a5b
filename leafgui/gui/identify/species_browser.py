"""The guide's species, to browse and search."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt
from PySide6.QtWidgets import QDialog, QWidget

from leafgui.core.guide.guide import Form, Guide
from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets.basic import column, label, search_box
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.gui.widgets.rows import Index, ListRow, RowList
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.guide import built_in_guide
from leafgui.storage.species.tables import look_up, matches_search
from leafgui.workflows.wording import counted


class _Forms(QAbstractListModel):
    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self.forms: Sequence[Form] = ()
        self.thumbnails = Thumbnails(self, jobs, lambda form: cutout_image(form.silhouette(), 128))

    def show_forms(self, forms: Sequence[Form]) -> None:
        self.beginResetModel()
        self.forms = forms
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.forms)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        form = self.forms[index.row()]
        species = look_up(form.species)
        facts = species.common_name, species.family, "compound" if species.compound else ""
        basis = f"{form.count} leaves, {form.source.capitalize()}"
        image = self.thumbnails.get(form)
        return ListRow(form.species, ", ".join(filter(None, facts)), basis, image, True).data(role)


class SpeciesBrowser(QDialog):
    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent)
        self.setWindowTitle("Species of the built-in guide")
        self.resize(600, 620)
        self._forms: Sequence[Form] = ()
        self.search = search_box("Search by Latin name, English name or family")
        self.search.textChanged.connect(self._filter)
        self.model = _Forms(self, jobs)
        listed = RowList("Species", thumbnail_px=64)
        listed.when_empty = "No species of the guide fits the search."
        listed.setModel(self.model)
        self.model.thumbnails.arrived.connect(listed.viewport().update)
        self.count, self._credit = label(), label(size=0.9)
        self.setLayout(column(self.search, listed, self.count, self._credit, margin=10))
        jobs.submit("browse", lambda _: built_in_guide(), self._load)

    def _load(self, guide: Guide) -> None:
        self._forms = guide.forms
        self._credit.setText(f"Each shape is a mean. {guide.credit}")
        self._filter()

    def _filter(self) -> None:
        forms = [form for form in self._forms if matches_search(form.species, self.search.text())]
        self.model.show_forms(forms)
        self.count.setText(counted(len({form.species for form in forms}), "species", "species"))
