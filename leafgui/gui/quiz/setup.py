"""The first page: the teacher's choices, practice, and earlier quizzes."""

from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from leafgui.core.ordering import natural_key
from leafgui.core.quiz.contest import MOST_LEAVES, MOST_SEED, Rules
from leafgui.gui.collection.menu import CollectionMenu
from leafgui.gui.collection.welcome import Welcome
from leafgui.gui.quiz.choosers import MachineChooser, SpeciesChooser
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
)
from leafgui.gui.widgets.surfaces import Card
from leafgui.storage.collection.collection import Collection
from leafgui.storage.quiz.saved import QuizSummary
from leafgui.workflows.quiz.setting import new_seed, practice_rules
from leafgui.workflows.wording import counted

_INTRODUCTION = (
    "In the study of Suk, Flusser and Novotný, students named 63% of the leaves, and the machine"
    " over 85%. Run the same contest here, or on a whole class’s phones: the same leaves,"
    " references and options for all."
)
_OWN_LEAVES = (
    "Play with leaves from your own yard. Open their pictures in Identify, and name the leaves"
    " there: press 1 to 5, or type a name.\n\nA quiz needs two species, or four with four options."
    " Each must be named in two or more pictures, since the references never come from the picture"
    " of a leaf that is asked. Leaves with no confirmed name are left out."
)


class SetupPage(QWidget):
    def __init__(self, state: QuizState, open_key: QAction) -> None:
        super().__init__()
        self._state, self._summaries = state, list[QuizSummary]()
        self.sources = CollectionMenu(self, state.context)
        self.source = combo(
            "Leaves from",
            [(False, "A collection"), (True, "The pictures open in Identify")],
            "Where the questions and the references come from",
        )
        self.species, self.machines = SpeciesChooser(), MachineChooser()
        self.shuffled = QCheckBox("Shuffle the order for each player")
        self.shuffled.setChecked(Rules.shuffled)
        self.ask_confidence = QCheckBox("Ask how sure each answer is")
        self.ask_group = QCheckBox("Ask for each player’s group")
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
            "Against the easiest machine, with feedback after each leaf",
            icon="play",
        )
        self.earlier = QListWidget()
        self.earlier.setSpacing(theme.TIGHT)
        self.earlier.setProperty("role", "bare")
        self.earlier.setAccessibleName("Earlier quizzes")
        self._none_yet = label(
            "None yet. Each quiz that you set is kept here, with its results.", role="quiet"
        )
        self._title = label(role="heading", wrap=False)
        self._body, self._pool = QStackedWidget(), QStackedWidget()
        self._lay_out(open_key)

        self.earlier.itemClicked.connect(self._open_earlier)
        self.earlier.itemActivated.connect(self._open_earlier)
        self.species.list.itemChanged.connect(self._count)
        self.machines.itemChanged.connect(self._count)
        self.source.currentIndexChanged.connect(self._count)
        self.colour.currentIndexChanged.connect(self._offer_machines)
        state.context.models_changed.connect(self._offer_machines)
        state.listed.connect(self._list)
        state.waiting_changed.connect(self.setDisabled)

    def reload(self) -> None:
        context, folder = self._state.context, self._state.context.collection
        enough_pictures = len(context.pictures.pages) > 1  # Each species must be in two.
        if not (folder and enough_pictures):
            self.source.setCurrentIndex(enough_pictures)
        self._offer_machines()
        self._count()
        self.setFocusProxy(self.species.search if folder else self.practise)
        if folder:
            context.jobs.submit("quiz species", lambda _: _species_of(folder), self._offer)

    def _offer(self, names: list[str]) -> None:
        self.species.offer(names)
        self._count()

    def _offer_machines(self) -> None:
        self.machines.offer(self.colour.currentData())

    def _count(self) -> None:
        context, own = self._state.context, self.source.currentData()
        folder, ticked = context.collection, len(self.species.ticked())
        if own:
            self._title.setText(f"A new quiz on {counted(len(context.pictures.pages), 'picture')}")
        else:
            self._title.setText(
                f"A new quiz on {ticked} species of {folder.name}" if folder else ""
            )
        self._body.setCurrentIndex(bool(own or folder))
        self._pool.setCurrentIndex(own)
        self.start.setEnabled(bool((own or ticked) and self.machines.ticked()))

    def _start(self) -> None:
        rules = Rules(
            seed=new_seed() if self.seed.value() < 0 else self.seed.value(),
            species=self.species.ticked(),
            leaves=self.leaves.value(),
            four_options=self.options.currentData(),
            in_colour=self.colour.currentData(),
            machines=self.machines.ticked(),
            feedback_now=self.feedback.currentData(),
            shuffled=self.shuffled.isChecked(),
            ask_confidence=self.ask_confidence.isChecked(),
            ask_group=self.ask_group.isChecked(),
        )
        if self.source.currentData():
            self._state.set_from_open_leaves(rules)
        else:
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
        fields = self.leaves, self.options, self.colour, self.feedback, self.seed
        for field in fields:
            form.addRow(field.accessibleName(), field)
        self._pool.addWidget(self.species)
        self._pool.addWidget(holding(column(label(_OWN_LEAVES, role="quiet"), STRETCH)))
        study = label("For a study", role="caption"), self.shuffled, self.ask_confidence
        left = column(self._pool, *study, self.ask_group)
        left.setStretch(0, 1)
        against = column(label("Play against", role="caption"), self.machines)
        choices = row(
            left, column(against, form, self.start, spacing=theme.GAP), spacing=theme.WIDE
        )
        choices.setStretch(0, 1)
        choices.setStretch(1, 1)
        welcome = Welcome(
            "school-outline",
            "A quiz needs a collection of named leaves",
            "Its pictures become the questions and the references.",
            [self.sources.open, self.sources.add_folder],
            self.sources.downloads,
        )
        self._body.addWidget(welcome)
        self._body.addWidget(holding(choices))
        self.source.setSizeAdjustPolicy(self.source.SizeAdjustPolicy.AdjustToContents)
        self._title.setMinimumWidth(1)  # A long name must not widen the page.
        top = row(self._title, label("Leaves from", wrap=False), self.source)
        top.setStretch(0, 1)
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
        halves = row(Card(top, self._body), side, spacing=theme.MARGIN)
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
