"""The guide's species, to browse and search."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QSizePolicy, QWidget

from leafgui.core.guide.guide import Form
from leafgui.core.species import FLORAS, Species, genus_of
from leafgui.gui.identify.shapes import shape_image
from leafgui.gui.jobs import Jobs, Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    column,
    combo,
    holding,
    label,
    row,
    search_box,
    side_panel,
)
from leafgui.gui.widgets.rows import Index, ListRow, RowList
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.guide import built_in_guide
from leafgui.storage.species.tables import CHARACTERS, look_up
from leafgui.workflows.identify.species_list import (
    EITHER,
    GuideSpecies,
    SpeciesFilter,
    narrowed,
    species_of,
)
from leafgui.workflows.wording import capitalised, counted

_FILTERS_IN_A_ROW = 4
_SHAPE_PX = 96
_CAVEAT = (
    "Each shape is a mean or, for a compound leaf, a diagram."
    " English names, families, floras, characters and notes are"
    " model-labelled: no botanist has checked them. Help > About credits the sources."
)
_FACTS: dict[str, Callable[[GuideSpecies], str]] = {
    "Family": lambda entry: entry.species.family,
    "Also called": lambda entry: ", ".join(entry.species.other_names),
    "Leaf": lambda entry: _characters(entry.species),
    "To tell it from its lookalikes": lambda entry: entry.species.note,
    "Wild or planted in": lambda entry: _floras(entry.species),
    "Sources": lambda entry: "; ".join(entry.sources),
}


class _SpeciesRows(QAbstractListModel):
    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self.forms: Sequence[Form] = ()
        """The one that stands for each species."""
        self.thumbnails = Thumbnails(
            self, jobs, lambda form: shape_image(form, 128, built_in_guide().forms)
        )

    def show_forms(self, forms: Sequence[Form]) -> None:
        self.beginResetModel()
        self.forms = forms
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.forms)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        form = self.forms[index.row()]
        species = look_up(form.species)
        facts = ", ".join(filter(None, (species.common_name, species.family)))
        image = self.thumbnails.get(form)
        return ListRow(form.species, facts, _floras(species), image, True).data(role)


class _SpeciesCard(QWidget):
    """All that is known of one species."""

    def __init__(self) -> None:
        super().__init__()
        self.english, self.latin = label(role="title"), label(italic=True, size=theme.HEADING)
        self.facts = {title: label() for title in _FACTS}
        self._blocks = {
            title: holding(column(label(title, role="caption"), fact, spacing=0))
            for title, fact in self.facts.items()
        }
        self._shape = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._shape.setFixedSize(_SHAPE_PX, _SHAPE_PX)
        words = column(STRETCH, self.english, self.latin, STRETCH, spacing=0)
        names = holding(row(self._shape, words, spacing=theme.MARGIN))
        names.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setLayout(column(names, *self._blocks.values(), STRETCH, spacing=theme.MARGIN))

    def show_species(self, entry: GuideSpecies | None) -> None:
        self._shape.clear()
        if entry:
            density = self.devicePixelRatioF()
            image = shape_image(entry.typical, round(_SHAPE_PX * density), built_in_guide().forms)
            image.setDevicePixelRatio(density)
            self._shape.setPixmap(QPixmap.fromImage(image))
        english = entry.species.common_name if entry else ""
        self.english.setText(capitalised(english))
        self.english.setVisible(bool(english))
        self.latin.setText(entry.species.name if entry else "")
        for title, fact in _FACTS.items():
            text = capitalised(fact(entry)) if entry else ""
            self.facts[title].setText(text)
            self._blocks[title].setVisible(bool(text))


class SpeciesBrowser(QDialog):
    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent)
        self.setWindowTitle("Species of the built-in guide")
        self.resize(920, 620)
        self._entries: Mapping[str, GuideSpecies] = {}
        self.search = search_box("Search by English name, Latin name or family")
        self.search.textChanged.connect(self._filter)
        self.flora = combo("Flora", [(None, "Any flora"), *FLORAS.items()])
        self.genus = combo("Genus", [(None, "Any genus")])
        self.leaf_type = combo(
            "Leaf type", [(None, "Any leaf type"), (False, "simple"), (True, "compound")]
        )
        tip = "For a compound leaf, that of its leaflets"
        self.characters = {
            key: combo(key.capitalize(), [(None, f"Any {key}")], tip) for key in CHARACTERS
        }
        filters = QGridLayout()
        for place, each in enumerate(
            (self.flora, self.genus, self.leaf_type, *self.characters.values())
        ):
            filters.addWidget(each, *divmod(place, _FILTERS_IN_A_ROW))
            each.currentIndexChanged.connect(self._filter)
        self.model = _SpeciesRows(self, jobs)
        self.list = RowList("Species", thumbnail_px=48)
        self.list.setModel(self.model)
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.model.thumbnails.arrived.connect(self.list.viewport().update)
        self.card, self.count = _SpeciesCard(), label(role="quiet", wrap=False)
        halves = row(self.list, side_panel(column(self.card, margin=theme.MARGIN)))
        halves.setStretch(0, 1)
        caveat = label(_CAVEAT, role="quiet", size=theme.SMALL)
        parts = row(self.search, self.count, spacing=theme.MARGIN), filters, halves, caveat
        self.setLayout(column(*parts, margin=theme.MARGIN, spacing=theme.GAP))
        jobs.submit("browse", lambda _: species_of(built_in_guide()), self._load, lane=Lane.ANSWERS)

    def _load(self, entries: Mapping[str, GuideSpecies]) -> None:
        self._entries = entries
        self.list.when_empty = "No species of the guide fits the search and the filters."
        for genus in sorted(set(map(genus_of, entries))):
            english = look_up(genus).genus_word.partition(" ")[2]
            self.genus.addItem(f"{genus} ({english})" if english else genus, genus)
        for key, choice in self.characters.items():
            words = {w for each in entries.values() for w in each.species.characters.get(key, ())}
            for word in sorted(words - {EITHER}):
                choice.addItem(f"{word} {key}" if key in ("base", "tip", "margin") else word, word)
        self._filter()

    def _filter(self) -> None:
        wanted = SpeciesFilter(
            self.flora.currentData(),
            self.genus.currentData(),
            self.leaf_type.currentData(),
            {key: word for key, each in self.characters.items() if (word := each.currentData())},
        )
        found = narrowed(self._entries, self.search.text(), wanted)
        self.model.show_forms([entry.typical for entry in found])
        self.count.setText(counted(len(found), "species", "species"))
        self.card.show_species(None)
        self.list.setCurrentIndex(self.model.index(0))

    def _describe(self, index: QModelIndex) -> None:
        if index.isValid():
            self.card.show_species(self._entries[self.model.forms[index.row()].species])


def _floras(species: Species) -> str:
    return ", ".join(FLORAS[key] for key in species.floras or ())


def _characters(species: Species) -> str:
    characters = "; ".join(
        f"{key} {' or '.join(words).replace(EITHER, 'toothed or entire')}"
        if key in ("margin", "base", "tip")
        else " or ".join(words)
        for key, words in species.characters.items()
    )
    return f"Compound. Leaflets {characters}" if species.compound else characters
