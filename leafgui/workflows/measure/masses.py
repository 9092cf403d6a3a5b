"""The table of dry masses. What it leaves open is asked, and never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from leafgui import LeafguiError
from leafgui.storage.images.sources import looks_like_picture
from leafgui.storage.tables.reading import TextRow, TextTable, read_tables
from leafgui.workflows.measure import mass_numbers as numbers

ID_COLUMN, MASS_COLUMN, UNIT, DECIMAL = "id-column", "mass-column", "mass-unit", "decimal"

_ID_WORD = "(?:id|name|code|label|no|nr|number)"
# Best first.
_ID_HEADINGS = (
    re.compile(rf"(?:leaf )?sample ?{_ID_WORD}?"),
    re.compile(
        r"id|code|label|(?:bar|qr) ?code|probe|muestra|amostra|[eé]chantillon"
        rf"|(?:specimen|plant|tree|leaf|bag|envelope|file|image|scan) ?{_ID_WORD}?"
    ),
)
_MASS = re.compile(r"mass|weight|gewicht|\b(?:wt|l?d[wm]|peso|masa|poids)\b")
_DRY = re.compile(r"dry|dried|trocken|\b(?:l?d[wm]|sec[ao]?|sèche)\b")
_OTHER_MASS = re.compile(
    r"fresh|frisch|fresc|frais|saturated|turgid|tare|gross|area|content|date|ratio|%"
    r"|\b(?:wet|per|[cm]?m[2²]|bag|envelope|root|stem|seed|lma|sla)\b"
)


class MassQuestionError(LeafguiError):
    """The table can be read once one of the `choices` is given as the answer on this `topic`."""

    def __init__(self, message: str, topic: str, choices: Iterable[str]) -> None:
        super().__init__(message)
        self.topic, self.choices = topic, tuple(choices)


@dataclass(frozen=True)
class Weighing:
    """A row of the table. `mg` is None if its cell is empty."""

    sample: str
    mg: float | None
    place: str


@dataclass(frozen=True)
class Masses:
    path: Path
    rows: tuple[Weighing, ...]
    remarks: tuple[str, ...] = ()
    answers: tuple[tuple[str, str], ...] = ()
    """Those with which it was read."""

    def rows_for(self, samples: Iterable[str]) -> dict[str, list[Weighing]]:
        """By their exact id; or else by one that differs only in a way that no other id does."""
        rows, alike = defaultdict(list), defaultdict(set)
        for row in self.rows:
            rows[_loosely(row.sample)].append(row)
        for sample in samples:
            alike[_loosely(sample)].add(sample)
        found = {}
        for key, ids in alike.items():
            is_clear = len(ids) == len({row.sample for row in rows[key]}) == 1
            for sample in ids:
                found[sample] = [row for row in rows[key] if is_clear or row.sample == sample]
        return {sample: its for sample, its in found.items() if its}


def read_masses(path: Path, answers: Mapping[str, str] = {}) -> Masses:
    """`answers` are by the topic of each `MassQuestionError`."""

    def is_header(cells: Sequence[str]) -> bool:
        ids, masses = _id_columns(cells, answers), _mass_columns(cells, answers)
        return bool(ids and masses and ids != masses)

    if not (tables := read_tables(path, is_header)):
        wanted = answers.get(ID_COLUMN, "sample"), answers.get(MASS_COLUMN, "dry mass (g)")
        raise LeafguiError(
            f"{path} has no header that names a column of ids and one of dry masses."
            f" Head them “{wanted[0]}” and “{wanted[1]}”."
        )
    rows = tuple(row for table in tables for row in _weighings(path, table, answers))
    if not any(row.mg for row in rows):
        raise LeafguiError(f"{path} has no masses below its header.")
    return Masses(path, rows, tables[0].remarks, tuple(answers.items()))


def _loosely(sample: str) -> str:
    """Without letter case, a picture's suffix, or the leading zeros that a spreadsheet drops."""
    sample = PurePath(sample).stem if looks_like_picture(sample) else sample
    return sample.lstrip("0") or "0" if sample.isdecimal() else sample.casefold()


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+|%", spaced.casefold()))


def _named(cells: Sequence[str], heading: str) -> list[int]:
    return [at for at, cell in enumerate(cells) if _words(cell) == _words(heading)]


def _id_columns(cells: Sequence[str], answers: Mapping[str, str]) -> list[int]:
    if ID_COLUMN in answers:
        return _named(cells, answers[ID_COLUMN])
    words = list(map(_words, cells))
    found = ([at for at, w in enumerate(words) if kind.fullmatch(w)] for kind in _ID_HEADINGS)
    return next(filter(None, found), [])


def _mass_columns(cells: Sequence[str], answers: Mapping[str, str]) -> list[int]:
    if MASS_COLUMN in answers:
        return _named(cells, answers[MASS_COLUMN])
    words = dict(enumerate(map(_words, cells)))
    masses = [at for at, w in words.items() if _MASS.search(w) and not _OTHER_MASS.search(w)]
    return [at for at in masses if _DRY.search(words[at])] or masses


def _only(path: Path, header: TextRow, columns: Sequence[int], topic: str, what: str) -> int:
    headings = [header.cells[at] for at in columns]
    if len(set(map(_words, headings))) < len(headings):
        raise LeafguiError(f"{path}, {header.place}: two columns of {what} share a heading.")
    if len(headings) > 1:
        question = f"{path}, {header.place}: which column holds the {what}?"
        raise MassQuestionError(question, topic, headings)
    return columns[0]


def _weighings(path: Path, table: TextTable, answers: Mapping[str, str]) -> Iterator[Weighing]:
    header, rows = table.header, list(table.rows)
    id_at = _only(path, header, _id_columns(header.cells, answers), ID_COLUMN, "ids")
    mass_at = _only(path, header, _mass_columns(header.cells, answers), MASS_COLUMN, "dry masses")
    heading = header.cells[mass_at]
    if rows and numbers.unit_named(_words(_cell(rows[0], mass_at))):  # A row of units.
        heading = f"{heading} {_cell(rows.pop(0), mass_at)}"
    unit = _unit(path, heading, answers.get(UNIT))
    marks = numbers.decimal_marks(numbers.parted(_cell(row, mass_at))[0] for row in rows)
    if not marks and table.delimiter in ("", ","):  # No one parts thousands by a point there.
        marks = {"."}

    for row in rows:
        sample, cell, where = _cell(row, id_at), _cell(row, mass_at), f"{path}, {row.place}"
        if _is_shifted(row, header, mass_at):
            raise LeafguiError(
                f"{where} has more cells than the header. If a mass has a decimal comma, put it in"
                " quotation marks or save the table as xlsx."
            )
        if not numbers.is_blank(cell):
            number, own_unit = numbers.parted(cell)
            value = _value(where, cell, number, marks, answers.get(DECIMAL))
            if not (its_unit := own_unit or unit):
                question = f"{path}: the heading “{heading}” gives no unit. Which is it?"
                raise MassQuestionError(question, UNIT, numbers.MG_PER_UNIT)
            mg = float(f"{value * numbers.MG_PER_UNIT[its_unit]:.12g}")
            yield Weighing(sample, mg, row.place)
        elif sample:
            yield Weighing(sample, None, row.place)


def _cell(row: TextRow, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def _is_shifted(row: TextRow, header: TextRow, mass_at: int) -> bool:
    """Whether a delimiter within a cell seems to have moved the rest along."""
    beyond = row.cells[len(header.cells) :]
    is_split = _cell(row, mass_at).isdecimal() and _cell(row, mass_at + 1).isdecimal()
    return any(beyond) or (is_split and (bool(beyond) or not _cell(header, mass_at + 1)))


def _unit(path: Path, heading: str, given: str | None) -> str | None:
    units = set(filter(None, map(numbers.unit_named, _words(heading).split())))
    # A factor, as in "g x 100" or "10^-3 g", makes the unit another.
    if len(units) != 1 or re.search(r"(?<!\d)10+(?!\d)(?!\s*°?\s*[Cc])", heading):
        return given
    if given and given not in units:
        raise LeafguiError(f"{path}: the heading “{heading}” says that the unit is not {given}.")
    return units.pop()


def _value(where: str, cell: str, number: str, marks: set[str], decimal: str | None) -> float:
    if mark := numbers.doubtful_mark(number):
        if not decimal and marks != {mark}:
            question = f"{where}: “{cell}” can be read in two ways. Which mark parts the decimals?"
            raise MassQuestionError(question, DECIMAL, numbers.MARKS)
        value = numbers.value_of(number, numbers.MARKS[decimal] if decimal else mark)
    else:
        value = numbers.value_of(number, ".") or numbers.value_of(number, ",")
    if not value:
        raise LeafguiError(f"{where}: “{cell}” is not a mass above zero. Correct or empty it.")
    return value
