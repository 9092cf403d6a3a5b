"""The first page: the teacher's choices, practice, and earlier quizzes."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.ordering import natural_key
from leafgui.core.quiz.contest import MOST_LEAVES, MOST_SEED, Rules
from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.collection.welcome import Welcome
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action_button,
    button,
    column,
    combo,
    holding,
    label,
    row,
    search_box,
)
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.theme import styled
from leafgui.storage.collection.collection import Collection
from leafgui.storage.quiz.saved import QuizSummary
from leafgui.storage.species.search import matches_search
from leafgui.workflows.quiz.setting import new_seed, practice_rules
from leafgui.workflows.wording import counted

_INTRODUCTION = (
    "In the study of Suk, Flusser and Novotný, students named 63% of the leaves, and the machine"
    " over 85%. Run the same contest here, or on a whole class’s phones: the same leaves,"
    " references and options for all."
)


class SpeciesChooser(QWidget):
    """Ticked species. None and All act on those that the search shows."""

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName("Species to ask")
        self.list.setSpacing(theme.TIGHT // 2)
        self.list.setFont(styled(self.font(), italic=True))
        self.search = search_box("Search the species…")
        self.search.textChanged.connect(self._filter)
        every = button("All", lambda: self.tick(Qt.CheckState.Checked), "Tick those listed")
        none = button("None", lambda: self.tick(Qt.CheckState.Unchecked), "Untick those listed")
        self.setLayout(column(row(self.search, every, none), self.list))

    def offer(self, names: list[str]) -> None:
        unticked = {item.text() for item in self._items()} - set(self.ticked())
        self.list.clear()
        for name in names:
            state = Qt.CheckState.Unchecked if name in unticked else Qt.CheckState.Checked
            item = QListWidgetItem(name)
            item.setCheckState(state)
            self.list.addItem(item)
        self._filter()

    def ticked(self) -> tuple[str, ...]:
        return tuple(i.text() for i in self._items() if i.checkState() == Qt.CheckState.Checked)

    def tick(self, state: Qt.CheckState) -> None:
        for item in self._items():
            if not item.isHidden():
                item.setCheckState(state)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _filter(self) -> None:
        for item in self._items():
            item.setHidden(not matches_search(item.text(), self.search.text()))


class SetupPage(QWidget):
    def __init__(self, state: QuizState, open_key: QAction) -> None:
        super().__init__()
        self._state, self._summaries = state, list[QuizSummary]()
        self.sources = CollectionMenu(self, state.context)
        self.species = SpeciesChooser()
        self.leaves = QSpinBox(minimum=1, maximum=MOST_LEAVES, value=Rules.leaves)
        self.leaves.setAccessibleName("Leaves")
        self.leaves.setToolTip("How many leaves each player names")
        self.options = combo(
            "Answers",
            [(False, "Open choice"), (True, "Four options")],
            "Choose among all the species, as in Suk, Flusser and Novotný, or among four",
        )
        self.colour = combo(
            "Show",
            [(True, "In colour"), (False, "Outline only")],
            "What the players and the machine both see",
        )
        self.descriptor = combo(
            "The machine",
            [(d.key, d.title) for d in DESCRIPTORS.values()],
            "The descriptor that it plays with; Combined is the hardest to beat",
        )
        self.feedback = combo(
            "Feedback",
            [(False, "At the end"), (True, "After each leaf")],
            "When a player at this computer sees the right answers",
        )
        self.seed = QSpinBox(minimum=-1, maximum=MOST_SEED, value=-1)
        self.seed.setSpecialValueText("A new one")
        self.seed.setAccessibleName("Deal number")
        self.seed.setToolTip(
            "Type an earlier quiz’s number, with the same choices, to get its leaves again"
        )
        self.start = button(
            "Set the quiz", self._start, "Pick the leaves, and let the machine answer", primary=True
        )
        self.practise = button(
            "Practise on drawn leaves",
            self._practise,
            "Four options, with feedback after each leaf",
            icon="play",
        )
        self.earlier = QListWidget()
        self.earlier.setSpacing(theme.TIGHT)
        self.earlier.setProperty("role", "bare")
        self.earlier.setAccessibleName("Earlier quizzes")
        self._none_yet = label(
            "None yet. Each quiz that you set is kept here, with its results.", role="quiet"
        )
        self._title, self._source = label(role="heading"), QStackedWidget()
        self._lay_out(open_key)

        self.earlier.itemClicked.connect(self._open_earlier)
        self.earlier.itemActivated.connect(self._open_earlier)
        self.species.list.itemChanged.connect(self._count)
        state.listed.connect(self._list)
        state.waiting_changed.connect(self.setDisabled)

    def reload(self) -> None:
        context, folder = self._state.context, self._state.context.collection
        self._source.setCurrentIndex(folder is not None)
        self.setFocusProxy(self.species.search if folder else self.practise)
        if folder:
            context.jobs.submit("quiz species", lambda _: _species_of(folder), self._offer)

    def _offer(self, names: list[str]) -> None:
        self.species.offer(names)
        self._count()

    def _count(self) -> None:
        folder, ticked = self._state.context.collection, len(self.species.ticked())
        self._title.setText(f"A new quiz on {ticked} species of {folder.name}" if folder else "")
        self.start.setEnabled(ticked > 0)

    def _start(self) -> None:
        rules = Rules(
            seed=new_seed() if self.seed.value() < 0 else self.seed.value(),
            species=self.species.ticked(),
            leaves=self.leaves.value(),
            four_options=self.options.currentData(),
            in_colour=self.colour.currentData(),
            machines=(self.descriptor.currentData(),),
            feedback_now=self.feedback.currentData(),
        )
        self._state.set_quiz(rules, self._state.context.collection)

    def _practise(self) -> None:
        self._state.set_quiz(practice_rules(), None)

    def _list(self, summaries: list[QuizSummary]) -> None:
        self._summaries = summaries
        self.earlier.clear()
        self._none_yet.setVisible(not summaries)
        for each in summaries:
            players = counted(len(each.sheets), "player")
            unfinished = f", {each.unfinished} to resume" if each.unfinished else ""
            self.earlier.addItem(f"{each.title}\n{each.saved.day}, {players}{unfinished}")

    def _open_earlier(self, item: QListWidgetItem) -> None:
        self._state.open_saved(self._summaries[self.earlier.row(item)].saved)

    def _lay_out(self, open_key: QAction) -> None:
        form = QFormLayout(verticalSpacing=theme.GAP, horizontalSpacing=theme.MARGIN)
        fields = self.leaves, self.options, self.colour, self.descriptor, self.feedback, self.seed
        for field in fields:
            form.addRow(field.accessibleName(), field)
        rules = column(form, self.start, STRETCH, spacing=theme.MARGIN)
        choices = row(self.species, rules, spacing=theme.WIDE)
        choices.setStretch(0, 1)
        choices.setStretch(1, 1)
        welcome = Welcome(
            "school-outline",
            "A quiz needs a collection of named leaves",
            "Its pictures become the questions and the references.",
            [self.sources.open, self.sources.add_folder],
            self.sources.downloads,
        )
        self._source.addWidget(welcome)
        self._source.addWidget(holding(column(self._title, choices, spacing=theme.GAP)))
        practice = Card(
            label("Try it first", role="heading"),
            label(
                "Ten leaves that Leafgui draws. It needs no collection or network.", role="quiet"
            ),
            self.practise,
        )
        earlier = Card(
            label("Earlier quizzes", role="heading"),
            self._none_yet,
            self.earlier,
            action_button(open_key),
        )
        side = column(practice, earlier, spacing=theme.MARGIN)
        halves = row(Card(self._source), side, spacing=theme.MARGIN)
        halves.setStretch(0, 2)
        halves.setStretch(1, 1)
        heading = label("Can you beat the machine?", role="display")
        introduction = label(_INTRODUCTION, role="quiet")
        page = column(heading, introduction, halves, margin=theme.WIDE, spacing=theme.MARGIN)
        page.setStretch(2, 1)
        self.setLayout(page)


def _species_of(folder: Path) -> list[str]:
    return sorted(
        {specimen.species for specimen in Collection(folder).specimens()}, key=natural_key
    )
