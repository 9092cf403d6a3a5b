"""Measured pages and dry masses, as rows for each leaf, page or sample."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import fsum

from leafgui.core.cached import cached_property
from leafgui.core.ordering import natural_key
from leafgui.core.shape.measure import QUANTITIES
from leafgui.workflows.export.short_paths import short_message, short_paths
from leafgui.workflows.measure.masses import Masses, Weighing
from leafgui.workflows.measure.measuring import FAILED, NO_SCALE, WAITING, MeasuredPage
from leafgui.workflows.measure.samples import SampleRule, best_rule
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.records import Record
from leafgui.workflows.wording import counted

BY_MASS = ("dry_mass_mg", "sla_mm2_per_mg", "lma_g_per_m2")
NO_ID = "no sample id"

_G_PER_M2 = 1000  # In a milligram per square millimetre.
_AREAS = tuple(quantity.key for quantity in QUANTITIES if quantity.dimension == 2)
_LACKS = {NO_SCALE: "has no scale", FAILED: "failed", WAITING: "is not measured yet"}


class Per(StrEnum):
    LEAF = "leaf"
    PAGE = "page"
    SAMPLE = "sample"


@dataclass(frozen=True, slots=True)
class StudyRow:
    """`page` is the first of those that it is about. `flags` are all that bear on it."""

    page: Page
    cells: Record
    flags: tuple[str, ...]
    unscaled: bool


@dataclass(frozen=True, eq=False)
class Study:
    pages: Sequence[MeasuredPage] = ()
    rule: SampleRule = SampleRule()  # noqa: RUF009 (it is frozen)
    masses: Masses | None = None

    @cached_property
    def ids(self) -> dict[Page, str | None]:
        return {each.page: self.rule.sample_of(each) for each in self.pages}

    def rows(self, per: Per) -> list[StudyRow]:
        """A page with no leaf has a row among the leaves too, and one with no id among samples."""
        if per is Per.SAMPLE:
            return self._sample_rows
        return self._leaf_rows if per is Per.LEAF else self._page_rows

    def sample_fields(self, page: Page) -> Record:
        """What a page and its leaves tell of their sample."""
        sample = self.ids[page]
        cells = self._cells_by_id.get(sample, {}) if self.masses else None
        by_mass = {} if cells is None else {f"sample_{key}": cells.get(key) for key in BY_MASS}
        return {"sample": sample} | by_mass

    @cached_property
    def unmatched(self) -> tuple[list[str], list[str]]:
        """The samples that have no row in the table of masses, and its rows with no sample."""
        if not self.masses:
            return [], []
        used = {row for rows in self._weighings.values() for row in rows}
        return (
            [sample for sample in self._samples if sample not in self._weighings],
            [f"{r.sample or 'no id'} ({r.place})" for r in self.masses.rows if r not in used],
        )

    def notes(self) -> list[str]:
        """Sentences on what could not be paired."""
        headings = "Samples with no row in the table of masses", "Masses with no sample"
        lists = dict(zip(headings, self.unmatched, strict=True))
        lists["Pages with no sample id"] = [page.title for page, id_ in self.ids.items() if not id_]
        return [f"{heading}: {', '.join(names)}." for heading, names in lists.items() if names]

    @cached_property
    def _samples(self) -> dict[str, list[MeasuredPage]]:
        samples = defaultdict(list)
        for each in self.pages:
            if sample := self.ids[each.page]:
                samples[sample].append(each)
        return {sample: samples[sample] for sample in sorted(samples, key=natural_key)}

    @cached_property
    def _weighings(self) -> dict[str, list[Weighing]]:
        return self.masses.rows_for(self._samples) if self.masses else {}

    @cached_property
    def _cells_by_id(self) -> dict[str | None, Record]:
        return {row.cells["sample"]: row.cells for row in self._sample_rows if row.cells["sample"]}

    @cached_property
    def _places(self) -> dict[Page, Record]:
        """Each page's file and error, with no user's name in them."""
        files, places = short_paths(each.page.file for each in self.pages), {}
        for each in self.pages:
            file, error = each.page.file, each.record["error"]
            error = error and short_message(error, {str(file): files[file]})
            places[each.page] = {"file": files[file], "page": each.page.number, "error": error}
        return places

    def _flags_of(self, measured: MeasuredPage) -> tuple[str, ...]:
        lack = self._places[measured.page]["error"] or measured.lack
        return tuple(filter(None, (lack, *measured.record["flags"])))

    @cached_property
    def _leaf_rows(self) -> list[StudyRow]:
        rows = []
        for each in self.pages:
            shared = self._places[each.page] | self.sample_fields(each.page)
            flags, leaves = self._flags_of(each), each.record["leaves"]
            own = [leaf["flags"] for leaf in leaves] or [()]
            its = [
                StudyRow(each.page, cells | shared, (*flags, *more), each.lack == NO_SCALE)
                for cells, more in zip(each.rows, own, strict=True)
            ]
            rows += sorted(its, key=lambda row: row.cells.get("number", 0))
        return rows

    @cached_property
    def _page_rows(self) -> list[StudyRow]:
        rows = []
        for each in self.pages:
            cells = self._places[each.page] | self.sample_fields(each.page)
            cells |= {key: each.record[key] for key in ("mm_per_px", "scale_source")}
            cells |= _totals([each]) | _sums([each], "px", each.lack in (None, NO_SCALE))
            flags = (*self._flags_of(each), *_leaf_flags([each]))
            rows.append(StudyRow(each.page, cells, flags, each.lack == NO_SCALE))
        return rows

    @cached_property
    def _sample_rows(self) -> list[StudyRow]:
        strays = [each for each in self.pages if not self.ids[each.page]]
        # A code cannot be read from a page that failed, so any sample may be short of it.
        unread = sum(each.lack in (FAILED, WAITING) for each in strays)
        doubts = [f"{counted(unread, 'unread page')} may belong to it"] * bool(unread)
        doubts = doubts if self.rule.source == "code" else []
        return [
            *(self._sample_row(sample, pages, doubts) for sample, pages in self._samples.items()),
            *(self._sample_row(None, [each], [f"{NO_ID}: {each.page.title}"]) for each in strays),
        ]

    def _sample_row(
        self, sample: str | None, pages: Sequence[MeasuredPage], doubts: Sequence[str]
    ) -> StudyRow:
        cells: Record = {"sample": sample, "pages": len(pages)} | _totals(pages)
        mg, mass_flags = self._mass_of(sample) if sample and self.masses else (None, [])
        area = cells["area_mm2"]
        ratios = (area / mg, _G_PER_M2 * mg / area) if area and mg else (None, None)
        cells |= dict(zip(BY_MASS, (mg, *ratios), strict=True))
        flags = [
            *(f"no total: {each.page.title} {_LACKS[each.lack]}" for each in pages if each.lack),
            *doubts,
            *self._doubtful_joins(pages),
            *mass_flags,
            *dict.fromkeys(flag for each in pages for flag in each.record["flags"]),
            *_leaf_flags(pages),
        ]
        unscaled = any(each.lack == NO_SCALE for each in pages)
        return StudyRow(pages[0].page, cells, tuple(flags), unscaled)

    def _doubtful_joins(self, pages: Sequence[MeasuredPage]) -> Iterator[str]:
        names = {(each.page.file.name, each.page.number) for each in pages}
        if self.rule.source == "name" and len(names) < len(pages):
            yield "joins files of one name from different folders"
        seen: dict[object, Page] = {}
        for each in pages:
            layout = tuple((*leaf["bbox"], leaf["area_px"]) for leaf in each.record["leaves"])
            if layout and (first := seen.setdefault(layout, each.page)) != each.page:
                yield f"{each.page.title} seems to be a copy of {first.title}"

    def _mass_of(self, sample: str) -> tuple[float | None, list[str]]:
        match self._weighings.get(sample, []):
            case []:
                return None, ["no row in the table of masses"]
            case [row] if not row.mg:
                return None, [f"its mass is empty ({row.place})"]
            case [row] if row.sample != sample:
                return row.mg, [f"mass taken from the row for “{row.sample}”"]
            case [row] if twin := self._shortened_to.get(sample):
                return None, [f"the mass in {row.place} may be that of “{twin}”"]
            case [row]:
                return row.mg, []
            case rows:
                return None, [f"several masses ({'; '.join(row.place for row in rows)})"]

    @cached_property
    def _shortened_to(self) -> dict[str, str]:
        """What a spreadsheet would have made of each id such as 1.10 or 007 that has no row."""
        return {
            f"{float(sample):.15g}": sample
            for sample in self.unmatched[0]
            if sample.replace(".", "", 1).isdecimal()
        }


def study_of(
    pages: Sequence[MeasuredPage], rule: SampleRule | None, masses: Masses | None
) -> Study:
    """With no rule, it takes the one that fits the masses best."""
    return Study(pages, rule or best_rule(pages, masses), masses)


def _totals(pages: Sequence[MeasuredPage]) -> Record:
    lacks = {each.lack for each in pages} - {None}
    count = sum(len(each.record["leaves"]) for each in pages)
    return {"leaf_count": count if lacks <= {NO_SCALE} else None} | _sums(pages, "mm2", not lacks)


def _sums(pages: Sequence[MeasuredPage], unit: str, are_known: bool) -> Record:
    leaves = [leaf for each in pages for leaf in each.record["leaves"]] if are_known else []
    fields = (f"{area}_{unit}" for area in _AREAS)
    return {key: _sum(leaf.get(key) for leaf in leaves) if are_known else None for key in fields}


def _sum(values: Iterable[float | None]) -> float | None:
    values = list(values)
    return None if None in values else fsum(filter(None, values))


def _leaf_flags(pages: Sequence[MeasuredPage]) -> Iterator[str]:
    leaves = (leaf for each in pages for leaf in each.record["leaves"])
    for flag, count in Counter(flag for leaf in leaves for flag in leaf["flags"]).items():
        yield f"{flag} ({counted(count, 'leaf', 'leaves')})"
