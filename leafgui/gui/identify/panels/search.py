"""What leaves are matched against, and how."""

from PySide6.QtWidgets import QToolButton

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.parameters import Value
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.panels.method import MethodPart
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import captioned, column, combo, holding, label
from leafgui.gui.widgets.forms import ParameterForm
from leafgui.gui.widgets.icons import icon

_GUIDE, _COLLECTION, _BOTH = "guide", "collection", "both"


class SearchPanel(MethodPart):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.descriptor = combo("Descriptor", ((key, d.title) for key, d in DESCRIPTORS.items()))
        self.descriptor.activated.connect(
            lambda: state.set_search(descriptor=DESCRIPTORS[self.descriptor.currentData()])
        )
        self.references = combo("References", (), "The Collection menu adds your own species")
        self.references.activated.connect(self._choose_references)
        self.leaf_type = combo(
            "Leaf type",
            ((None, "Any"), ("simple", "Simple"), ("compound", "Compound")),
            "Search only species with simple leaves, or only those with leaflets",
        )
        self.leaf_type.activated.connect(
            lambda: state.set_search(leaf_type=self.leaf_type.currentData())
        )
        self._form = ParameterForm()
        self._form.changed.connect(self._tune)
        more = holding(column(captioned(self.leaf_type), self._form))
        more.hide()
        toggle = QToolButton()
        toggle.setIcon(icon("tune-variant"))
        toggle.setAccessibleName("More settings")
        toggle.setToolTip("Leaf type, orders and weights")
        toggle.setCheckable(True)
        toggle.toggled.connect(more.setVisible)
        self.summary = label(role="quiet", size=theme.SMALL)
        choices = captioned(self.references), captioned(self.descriptor, toggle)
        self.setLayout(column(*choices, self.summary, more))
        state.context.collection_changed.connect(self._list_references)
        state.changed.connect(self._refresh)
        self._list_references()

    def _list_references(self) -> None:
        self.references.clear()
        self.references.addItem("Built-in guide", _GUIDE)
        if folder := self._state.context.collection:
            self.references.addItem(folder.name, _COLLECTION)
            self.references.addItem(f"{folder.name} and the guide", _BOTH)
        self._refresh()

    def _refresh(self) -> None:
        search = self._state.search
        self.descriptor.setCurrentIndex(self.descriptor.findData(search.descriptor.key))
        self.summary.setText(search.descriptor.summary)
        # The identifier has any weights that were tuned for the collection.
        in_use = self._state.identifier.search if self._state.identifier else search
        self._form.show_parameters(in_use.descriptor.parameters)
        chosen = _GUIDE if not search.collection else _BOTH if search.with_guide else _COLLECTION
        self.references.setCurrentIndex(self.references.findData(chosen))
        references = "" if chosen == _GUIDE else self.references.currentText()
        leaf_type = f"{search.leaf_type} leaves only" if search.leaf_type else ""
        self.set_choice(search.descriptor.title, references, leaf_type)

    def _choose_references(self) -> None:
        chosen = self.references.currentData()
        collection = None if chosen == _GUIDE else self._state.context.collection
        self._state.set_search(collection=collection, with_guide=chosen != _COLLECTION)

    def _tune(self, key: str, value: Value) -> None:
        self._state.set_search(descriptor=self._state.search.descriptor.with_settings({key: value}))
