"""The Compare workspace: how well each descriptor tells a collection's species apart."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QStackedLayout, QTabWidget, QWidget

from leafgui.gui.collection_menu import CollectionMenu
from leafgui.gui.compare.confusion_page import ConfusionPage
from leafgui.gui.compare.map_page import MapPage
from leafgui.gui.compare.saving import Saving
from leafgui.gui.compare.scores_page import ScoresPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.compare.tuning_page import TuningPage
from leafgui.gui.desk import Desk, Workspace
from leafgui.gui.widgets import STRETCH, action_button, button, column, combo, holding, label, row
from leafgui.storage.appearance import is_installed
from leafgui.workflows.evaluate import Protocol
from leafgui.workflows.wording import counted

_TRAINING_LEAVES = 1, 2, 5, 10, 20
_REPEATS = 1, 5, 10, 20
_WHAT_IT_DOES = (
    "Compare trains on some of a collection’s leaves and tests on the rest, to show how well each"
    " descriptor does and which species it confuses. Open a collection, or make one from a folder"
    " with a subfolder for each species."
)


class CompareWorkspace(Workspace):
    manual_page = "classroom.md"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.state = state = CompareState(self, desk)
        self.sources = CollectionMenu(self, desk)
        self.scores, self.confusions = ScoresPage(state), ConfusionPage(state)
        self.shapes, self.tuning = MapPage(state), TuningPage(state)
        pages = self.scores, self.confusions, self.shapes, self.tuning
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Results")
        for page in pages:
            self.tabs.addTab(page, page.title)
        self.saving = Saving(self, lambda: pages[self.tabs.currentIndex()], self.confusions)

        sizes = ((n, f"Train on {counted(n, 'leaf', 'leaves')}") for n in _TRAINING_LEAVES)
        self.train = combo("Training leaves", [(None, "Train on half"), *sizes], "Of each species")
        self.train.setMinimumContentsLength(15)
        self.repeats = combo("Splits", ((n, counted(n, "split")) for n in _REPEATS))
        self.repeats.setCurrentIndex(self.repeats.findData(state.protocol.repeats))
        self.appearance = QCheckBox("With appearance (slow)")
        self.message, self._name = label(), label(wrap=False, bold=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stop, self.again = button("Cancel", state.cancel), button("Compare again", state.run)
        self._lay_out()

        self.menu_actions = {
            "File": self.saving.actions,
            "Tools": [self.tuning.tune, self.tuning.forget],
        }
        for changed in (self.train.activated, self.repeats.activated, self.appearance.toggled):
            changed.connect(self._set_up)
        self.tuning.tune.triggered.connect(lambda: self.tabs.setCurrentWidget(self.tuning))
        self.tabs.currentChanged.connect(lambda: self.saving.refresh())
        state.changed.connect(self._refresh)
        state.tuning_changed.connect(self.saving.refresh)
        desk.collection_changed.connect(self._reload_if_shown)
        desk.appearance_changed.connect(self._offer_appearance)
        self._offer_appearance()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.state.reload()

    def _reload_if_shown(self) -> None:
        if self.isVisible():
            self.state.reload()

    def _offer_appearance(self) -> None:
        installed = is_installed()
        self.appearance.setEnabled(installed)
        self.appearance.setChecked(installed and self.appearance.isChecked())
        self.appearance.setToolTip(
            "Score the appearance model too, and let it join Combined"
            if installed
            else "Install the appearance model from the Collection menu first"
        )

    def _set_up(self) -> None:
        protocol = Protocol(self.train.currentData(), self.repeats.currentData())
        self.state.set_up(protocol, self.appearance.isChecked())

    def _refresh(self) -> None:
        state, folder = self.state, self.desk.collection
        self._pages.setCurrentIndex(folder is not None)
        self._results.setCurrentIndex(state.comparison is not None)
        self._name.setText(folder.name if folder else "")
        self.message.setText(state.problem or "Comparing the descriptors…")
        self.stop.setVisible(not state.problem)
        self.again.setVisible(bool(state.problem))
        self.saving.refresh()
        self.show_status(state.comparison.method() if state.comparison else "")

    def _lay_out(self) -> None:
        saves = map(action_button, self.saving.actions)
        tools = row(self._name, self.train, self.repeats, self.appearance, STRETCH, *saves)
        waiting = column(self.message, row(STRETCH, self.stop, self.again, STRETCH), spacing=12)
        self._results = QStackedLayout()
        self._results.addWidget(_in_the_middle(waiting))
        self._results.addWidget(self.tabs)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._welcome())
        self._pages.addWidget(holding(column(tools, self._results, margin=6)))

    def _welcome(self) -> QWidget:
        sources = self.sources
        offers = column(
            label("See which descriptor does best", size=1.5, bold=True),
            label(_WHAT_IT_DOES),
            row(action_button(sources.open), action_button(sources.add_folder), STRETCH),
            label(),
            label("Or start from an open collection", bold=True),
            spacing=10,
        )
        for download in sources.downloads:
            offers.addLayout(row(action_button(download), STRETCH))
            offers.addWidget(label(download.toolTip()))
        return _in_the_middle(offers)


def _in_the_middle(layout: QLayout) -> QWidget:
    middle = holding(layout)
    middle.setFixedWidth(560)
    return holding(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
