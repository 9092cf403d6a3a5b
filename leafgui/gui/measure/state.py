"""What Measure knows: the current picture's leaves, and the table of all the open ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from leafgui.core.analysis import Analysis
from leafgui.core.leaf import Leaf
from leafgui.core.task import Task
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.context import AppContext
from leafgui.gui.correcting.overlay import Overlay, overlay_of
from leafgui.gui.correcting.state import PageState
from leafgui.gui.jobs import Lane
from leafgui.gui.measure.batch import MeasureBatch
from leafgui.gui.measure.lesions import lesion_marks
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.measure.columns import MM_PER_UNIT
from leafgui.workflows.measure.masses import Masses, read_masses
from leafgui.workflows.measure.pairing import Pairing
from leafgui.workflows.measure.samples import SampleRule
from leafgui.workflows.measure.study import Per, Study, StudyRow, study_of
from leafgui.workflows.measure.table import StudyTable, TableChoices
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import capitalised, counted

_GATHERING_MS = 250
_ROWS_PER_MS = 10
_PAIRING = "measure/pairing"


class MeasureState(PageState):
    table_changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent, context)
        self.resting = True
        self.batch = MeasureBatch(self)
        self.masses: Masses | None = None
        self.rule: SampleRule | None = None
        """Until the user chooses one, it is whichever fits the masses best."""
        unit = context.recall("measure/unit")
        self.choices = TableChoices(
            unit=unit if unit in MM_PER_UNIT else TableChoices.unit,
            columns=self._columns_for(Per.LEAF),
        )
        self.table = StudyTable.of(Study(), self.choices)
        self._made_from: object = None
        self._wanted: tuple[Page, int | None] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._soon.timeout.connect(self._tabulate_when_free)
        for signal in (self.changed, self.batch.changed, context.pictures.notes_changed):
            signal.connect(self._tabulate_soon)
        self.traced.connect(self._select_wanted)
        self._earlier: Pairing | None = Pairing.from_text(context.recall(_PAIRING))
        """The last run's, until its pictures are open or the user chooses anew."""
        context.pictures.pages_changed.connect(self._follow_pages)
        if context.pictures.pages:
            self._follow_pages()

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.shown.analysis.numbers if self.shown.analysis else ()

    @property
    def focus(self) -> tuple[Page | None, int | None]:
        """The current page, and the number of its leaf that is selected or is about to be."""
        if self._wanted and self._wanted[0] == self.page:
            return self._wanted
        return self.page, self.numbers[self.shown.selected] if self.numbers else None

    def open_row(self, row: StudyRow) -> None:
        self._wanted = row.page, row.cells.get("number")
        if row.page != self.page:
            self.context.pictures.show(row.page)
        elif self.shown.analysis:
            self._select_wanted()

    def step(self, leaves: int) -> None:
        if numbers := self.numbers:
            order = sorted(range(len(numbers)), key=numbers.__getitem__)
            self.select(order[(order.index(self.shown.selected) + leaves) % len(order)])

    def choose(self, **changes: Any) -> None:
        """Change how the table is seen. Each kind of row remembers its own columns."""
        if per := changes.get("per"):
            changes = {"columns": self._columns_for(per), "sort_by": None} | changes
        choices = self.choices = replace(self.choices, **changes)
        self.context.preferences.setValue("measure/unit", choices.unit)
        self.context.preferences.setValue(f"measure/{choices.per}", " ".join(choices.columns))
        self._tabulate()

    def set_rule(self, rule: SampleRule) -> None:
        self.rule = rule
        self._remember_pairing()
        self._tabulate()

    def set_masses(self, masses: Masses | None) -> None:
        self.masses = masses
        self._remember_pairing()
        self.choose(per=Per.SAMPLE if masses else self.choices.per)

    def type_sample(self, pages: Sequence[Page], sample: str) -> None:
        """Give pages an id that overrules the rule, or with an empty one take it back."""
        page, log = self.page, self.context.worklog
        if not page:
            return

        def edit(known: Mapping[Page, object]) -> None:
            changing = [each for each in known if log[each].sample != sample]
            log.edit(page, "sample", {each: replace(log[each], sample=sample) for each in changing})
            if len(changing) > 1:
                news = f"Changed the sample of {counted(len(changing), 'picture')}."
                self.context.notify(news, Tone.SUCCESS, ("Undo", log.undoer(page)))

        log.once_known(pages, page, edit)

    @staticmethod
    def _draw(analysis: Analysis) -> Overlay:
        overlay = overlay_of(analysis, analysis.numbers)
        leaves = tuple(map(_with_doubts, overlay.leaves, analysis.leaves))
        return replace(overlay, leaves=leaves, others=(*overlay.others, *lesion_marks(analysis)))

    def _columns_for(self, per: Per) -> tuple[str, ...]:
        return tuple(self.context.recall(f"measure/{per}").split())

    def _select_wanted(self) -> None:
        (page, number), self._wanted = self._wanted or (None, None), None
        if page == self.page and number in self.numbers:
            self.select(self.numbers.index(number))

    def _follow_pages(self) -> None:
        pages, earlier = self.context.pictures.pages, self._earlier
        if earlier and earlier.is_for(pages):
            self._pair_again(earlier)
        elif not earlier:
            if not pages:  # The next study's samples may have the same ids as this one's.
                self.masses = self.rule = None
                self._tabulate()
            self._remember_pairing()

    def _pair_again(self, earlier: Pairing) -> None:
        self._earlier, self.rule = None, earlier.rule
        if table := earlier.table:

            def take(masses: Masses) -> None:
                if earlier.is_for(self.context.pictures.pages):
                    self.set_masses(masses)

            self.context.jobs.submit(
                "masses", lambda _: read_masses(table, dict(earlier.answers)), take
            )

    def _remember_pairing(self) -> None:
        self._earlier = None
        pairing = Pairing.of(self.context.pictures.pages, self.rule, self.masses)
        self.context.preferences.setValue(_PAIRING, pairing.to_text())

    def _tabulate_soon(self) -> None:
        """A long table is made less often during a batch, which it would otherwise slow."""
        if not (self.resting or self._soon.isActive()):
            rows = len(self.table.rows) if self.context.jobs.busy(self.batch.purpose) else 0
            self._soon.start(_GATHERING_MS + rows // _ROWS_PER_MS)

    def _tabulate_when_free(self) -> None:
        """Results come in floods, and replacing each table with the next would show none."""
        if self.context.jobs.busy("tabulate"):
            self._soon.start()
        elif self._sources() != self._made_from:
            self._tabulate()

    def _sources(self) -> object:
        pictures, batch = self.context.pictures, self.batch
        pages = [(p, batch.summary(p), batch.is_overtaken(p)) for p in pictures.pages]
        return pages, dict(pictures.errors), self.rule, id(self.masses)

    def _tabulate(self) -> None:
        sources, rule, masses, choices = self._sources(), self.rule, self.masses, self.choices
        study = self.table.study if sources == self._made_from else None
        pages = [] if study else list(map(self.batch.so_far, self.context.pictures.pages))

        def work(_: Task) -> StudyTable:
            return StudyTable.of(study or study_of(pages, rule, masses), choices)

        def take(table: StudyTable) -> None:
            self.table, self._made_from = table, sources
            self.table_changed.emit()

        self.context.jobs.submit("tabulate", work, take, lane=Lane.POOLING)


def _with_doubts(mark: Mark, leaf: Leaf) -> Mark:
    """Only here do doubts about its measurements mark a leaf."""
    if not (flags := leaf.measuring_flags):
        return mark
    label = mark.label if mark.doubtful else f"{mark.label} !"
    return replace(mark, label=label, doubtful=True, tip="\n".join(map(capitalised, flags)))
