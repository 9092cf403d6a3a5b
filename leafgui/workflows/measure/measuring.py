"""Measuring pages, with no guide and no naming."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.cached import cached_property
from leafgui.core.calibration.codes import codes_on
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.work.work import Work
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import PageKey
from leafgui.storage.work.results import read_result, write_result
from leafgui.workflows.measure.shapes import NO_SHAPES, LeafShapes, ShapeFields
from leafgui.workflows.pages.pages import Outcome, Page, each_page
from leafgui.workflows.pages.records import Record, measured_record, table_rows
from leafgui.workflows.pages.saved_work import WorkOf, key_of, names_of, saved_work
from leafgui.workflows.pages.staleness import finding_models, made_with

NO_SCALE, FAILED, WAITING = "no scale", "failed", "not measured yet"


@dataclass(frozen=True, eq=False)
class MeasuredPage:
    """The `sample` of its `record` is the id that the user typed, if any.

    While it is `waiting` to be measured, the record is empty or out of date.
    """

    page: Page
    record: Record
    waiting: bool = False
    shapes: LeafShapes = NO_SHAPES
    made_from: tuple[PageKey | None, Work] | None = None

    @classmethod
    def without_result(cls, page: Page, error: str | None = None) -> "MeasuredPage":
        """One that has failed, or else is waiting."""
        record = measured_record(str(page.file), Outcome(page, error=error))
        return cls(
            page, record | {"sample": None, "codes": None, "on_sheet": False}, waiting=not error
        )

    def with_fields(self, kinds: Collection[ShapeFields]) -> "MeasuredPage":
        """With these fields added to the record of each leaf."""
        if not kinds:
            return self
        leaves = enumerate(self.record["leaves"])
        fuller = [leaf | self.shapes.fields(place, kinds) for place, leaf in leaves]
        return replace(self, record=self.record | {"leaves": fuller})

    @cached_property
    def rows(self) -> list[Record]:
        return table_rows(self.record | {"codes": "; ".join(self.record["codes"] or ()) or None})

    @cached_property
    def is_flagged(self) -> bool:
        return any(each["flags"] for each in (self.record, *self.record["leaves"]))

    @property
    def has_no_leaf(self) -> bool:
        return not (self.waiting or self.record["error"] or self.record["leaves"])

    @property
    def lack(self) -> str | None:
        """Why its leaves cannot be added to a total."""
        if self.waiting:
            return WAITING
        if self.record["error"]:
            return FAILED
        return None if self.record["mm_per_px"] else NO_SCALE


@dataclass(frozen=True)
class Measurer:
    """Measures pages by `work_of` each. With `remember`, records are cached between runs."""

    work_of: WorkOf = saved_work
    remember: bool = False
    reads_codes: bool = True
    """Those of a photo sheet are read in any case."""
    models: tuple[str, ...] = field(default_factory=finding_models)

    def measure_all(
        self, pages: Iterable[Page], task: Task, *, apart: bool = False
    ) -> Iterator[MeasuredPage]:
        for outcome in each_page(list(pages), self.measure, "Measuring", task, apart=apart):
            yield outcome.value or MeasuredPage.without_result(outcome.page, outcome.error)

    def measure(self, page: Page) -> MeasuredPage:
        load = cache(page.load)
        work = self.work_of(page, load)
        key = key_of(page) if self.remember else None
        if key and (known := read_result(*self._entry(key, work))):
            shapes = LeafShapes.unpacked(known.pop("shapes"))
            return MeasuredPage(
                page, known | {"file": str(page.file)}, shapes=shapes, made_from=(key, work)
            )
        analysis = analyse(load(), work.recipe, None, installed_network)
        return self.keep(page, key, work, load(), analysis)

    def keep(
        self, page: Page, key: PageKey | None, work: Work, picture: Picture, analysis: Analysis
    ) -> MeasuredPage:
        """What was found with this work. It is cached under the `key`, if there is one."""
        record = measured_record(str(page.file), Outcome(page, analysis), names_of(analysis, work))
        on_sheet = analysis.reading.sheet is not None
        codes = list(codes_on(picture)) if self.reads_codes or on_sheet else None
        record |= {"sample": work.sample or None, "codes": codes, "on_sheet": on_sheet}
        shapes = LeafShapes.of(analysis.leaves)
        if key:
            write_result(*self._entry(key, work), record | {"shapes": shapes.packed()})
        return MeasuredPage(page, record, shapes=shapes, made_from=(key, work))

    def _entry(self, key: PageKey, work: Work) -> tuple[str, str]:
        return f"{key.name}-measured", made_with(work, self.reads_codes, self.models)
