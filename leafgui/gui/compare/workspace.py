"""The Compare workspace: how well each descriptor tells a collection's species apart."""

from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStackedLayout, QStackedWidget, QTabWidget

from leafgui.core.cached import cached_property
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.collection.welcome import Welcome
from leafgui.gui.compare.saving import SaveActions
from leafgui.gui.compare.state import CompareState
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    action,
    button,
    column,
    combo,
    holding,
    label,
    row,
)
from leafgui.gui.widgets.menu_button import menu_button
from leafgui.gui.widgets.surfaces import EmptyState
from leafgui.storage.models import is_installed
from leafgui.workflows.evaluate.scores import Protocol
from leafgui.workflows.wording import counted

if TYPE_CHECKING:
    from leafgui.gui.compare.confusion_page import ConfusionPage
    from leafgui.gui.compare.keywords_page import KeywordsPage
    from leafgui.gui.compare.map_page import MapPage
    from leafgui.gui.compare.page import ResultPage
    from leafgui.gui.compare.scores_page import ScoresPage
    from leafgui.gui.compare.tuning_page import TuningPage

P = TypeVar("P", bound="ResultPage")

_TABS = {
    "Scores": "scores",
    "Keywords": "keywords",
    "Confusions": "confusions",
    "Map of shapes": "shapes",
    "Tuning": "tuning",
}
_TRAINING_LEAVES = 1, 2, 5, 10, 20
_REPEATS = 1, 5, 10, 20
_WHAT_IT_DOES = (
    "Compare trains on some of a collection’s leaves and tests on the rest, to show how well each"
    " descriptor does and which species it confuses. Open a collection, or make one from a folder"
    " with a subfolder for each species."
)
_WHILE_WAITING = "The first run describes every specimen, so it is the slowest."


class CompareWorkspace(Workspace):
    """A page is imported and built when first shown: all at once, they stall the window."""

    manual_page = "compare.md"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.state = state = CompareState(self, context)
        self.sources = CollectionMenu(self, context)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Results")
        self._holders = {name: column() for name in _TABS.values()}
        for title, name in _TABS.items():
            self.tabs.addTab(holding(self._holders[name]), title)
        self.saving = SaveActions(self, state, self._page, lambda: self.confusions.choice())
        self.tune = action(
            self, "&Tune for this collection", self._tune, tip="Fit the weights, and keep them"
        )
        self.forget = action(
            self, "&Forget the tuned weights", state.forget, tip="Go back to the usual weights"
        )

        sizes = ((n, f"Train on {counted(n, 'leaf', 'leaves')}") for n in _TRAINING_LEAVES)
        self.train = combo(
            "Training leaves",
            [(None, "Train on half"), *sizes],
            "How many leaves of each species are learned from; the rest are the test",
        )
        self.train.setMinimumContentsLength(15)
        self.repeats = combo(
            "Splits",
            ((n, counted(n, "split")) for n in _REPEATS),
            "How many times the leaves are dealt anew; the scores are the means",
        )
        self.repeats.setMinimumContentsLength(9)
        self.repeats.setCurrentIndex(self.repeats.findData(state.protocol.repeats))
        self.appearance = QCheckBox("With appearance")
        self._name = label(role="title", wrap=False)
        self.stop, self.again = button("Cancel", state.cancel), button("Compare again", state.run)
        self._waiting = EmptyState("chart-box-outline", "", "", self.stop, self.again)
        self.message = self._waiting.line
        self._lay_out()

        self.menu_actions = {"File": self.saving.actions, "Tools": [self.tune, self.forget]}
        for changed in (self.train.activated, self.repeats.activated, self.appearance.clicked):
            changed.connect(self._set_up)
        self.tabs.currentChanged.connect(self._refresh)
        state.changed.connect(self._refresh)
        state.tuning_changed.connect(self._refresh)
        context.collection_changed.connect(self._reload_if_shown)
        context.models_changed.connect(self._follow_models)
        self._offer_appearance()
        self._refresh()

    @cached_property
    def scores(self) -> "ScoresPage":
        from leafgui.gui.compare.scores_page import ScoresPage

        return self._adopt("scores", ScoresPage(self.state))

    @cached_property
    def keywords(self) -> "KeywordsPage":
        from leafgui.gui.compare.keywords_page import KeywordsPage

        page = self._adopt("keywords", KeywordsPage(self.state))
        page.scored.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        return page

    @cached_property
    def confusions(self) -> "ConfusionPage":
        from leafgui.gui.compare.confusion_page import ConfusionPage

        return self._adopt("confusions", ConfusionPage(self.state))

    @cached_property
    def shapes(self) -> "MapPage":
        from leafgui.gui.compare.map_page import MapPage

        return self._adopt("shapes", MapPage(self.state))

    @cached_property
    def tuning(self) -> "TuningPage":
        from leafgui.gui.compare.tuning_page import TuningPage

        return self._adopt("tuning", TuningPage(self.state, self.tune, self.forget))

    def take_focus(self) -> None:
        (self.tabs if self.tabs.isVisible() else self).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.state.reload()

    def _adopt(self, name: str, page: P) -> P:
        self._holders[name].addWidget(page)
        self.state.changed.connect(page.refresh)
        page.refresh()
        return page

    def _page(self) -> "ResultPage":
        page: ResultPage = getattr(self, _TABS[self.tabs.tabText(self.tabs.currentIndex())])
        return page

    def _tune(self) -> None:
        self.tabs.setCurrentIndex(list(_TABS).index("Tuning"))
        self.state.tune()

    def _reload_if_shown(self) -> None:
        if self.isVisible():
            self.state.reload()

    def _follow_models(self) -> None:
        self._offer_appearance()
        if self.state.appearance:
            self.state.start_afresh()
            self._reload_if_shown()

    def _offer_appearance(self) -> None:
        installed = is_installed(APPEARANCE_MODEL)
        self.appearance.setEnabled(installed)
        self.appearance.setChecked(installed and self.state.appearance)
        self.appearance.setToolTip(
            "Let the appearance model join Combined for leaves in colour; slow the first time"
            if installed
            else "Install the appearance model first, under Collection > Models"
        )

    def _set_up(self) -> None:
        protocol = Protocol(self.train.currentData(), self.repeats.currentData())
        declined = self.appearance.isEnabled() and not self.appearance.isChecked()
        self.state.set_up(protocol, appearance=not declined)

    def _refresh(self) -> None:
        state, folder = self.state, self.context.collection
        if state.comparison:
            self._page()
        self._pages.setCurrentIndex(folder is not None)
        self._results.setCurrentIndex(state.comparison is not None)
        self._name.setText(folder.name if folder else "")
        self._waiting.title.setText(
            "No comparison yet" if state.problem else "Comparing the descriptors…"
        )
        self.message.setText(state.problem or _WHILE_WAITING)
        self.stop.setVisible(not state.problem)
        self.again.setVisible(bool(state.problem))
        self.saving.refresh()
        self.tune.setEnabled(state.comparison is not None and not state.is_tuning)
        self.forget.setEnabled(state.kept is not None and not state.is_tuning)
        self.show_status(state.comparison.method() if state.comparison else "")

    def _lay_out(self) -> None:
        save = menu_button("Save", "content-save-outline", self.saving.actions)
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = row(self._name, self.appearance, self.train, self.repeats, save, spacing=theme.GAP)
        tools.setStretch(0, 1)
        tools.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, 0)
        self._results = QStackedWidget()
        self._results.addWidget(self._waiting)
        self._results.addWidget(self.tabs)
        self._pages = QStackedLayout(self)
        ways, title = [self.sources.open, self.sources.add_folder], "See which descriptor does best"
        self._pages.addWidget(
            Welcome("chart-box-outline", title, _WHAT_IT_DOES, ways, self.sources.downloads)
        )
        self._pages.addWidget(holding(column(tools, self._results, spacing=0)))
