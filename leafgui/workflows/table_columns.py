"""What the columns of a user's table mean."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from leafgui.core.errors import LeafguiError
from leafgui.storage.collection import EDITABLE
from leafgui.storage.table_reading import Row

# In lower case and without punctuation. Of two that a table has, the earlier is used.
_HEADINGS = {
    "id": "specimenid specimen id catalognumber occurrenceid",
    "file": "file filename filepath source path picture image imagefile imagename photo scan"
    " associatedmedia",
    "page": "page pagenumber",
    "species": "confirmedname scientificname latinname botanicalname species speciesname taxon"
    " taxonname name specificepithet",
    "genus": "genus",
    "author": "scientificnameauthorship",
    "plant": "plant plantid organismname organismid individual tree treeid",
    "collector": "collector collectors collectedby recordedby leg",
    "date": "date eventdate collectiondate datecollected collected",
    "date as written": "verbatimeventdate",
    "place": "place locality location site verbatimlocality",
    "notes": "notes note occurrenceremarks remarks comments comment",
    "leaf": "leaf leafnumber",
    "properties": "dynamicproperties",
    **{side: side for side in "xywh"},
}
_MISSING = frozenset({"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "-", "–", "—"})
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


def is_header(cells: Sequence[str]) -> bool:
    meanings = _columns(cells).keys()
    return bool(meanings & {"id", "file"} and meanings & {*EDITABLE, "date as written"})


class Columns:
    """The columns under one header."""

    def __init__(self, header: Row) -> None:
        self._header = header.cells
        self._index = _columns(header.cells)
        headings = [*map(_heading, header.cells)]
        if "confirmedname" in headings:  # In Leafgui's own tables the genus is only a guess.
            self._index.pop("genus", None)
        for index in self._index.values():
            if headings.count(headings[index]) > 1:
                raise LeafguiError(
                    f"{header.place}: two columns are headed “{header.cells[index]}”."
                    " Rename or remove one."
                )

    @property
    def unused(self) -> list[str]:
        used = self._index.values()
        return [cell for index, cell in enumerate(self._header) if cell and index not in used]

    def cell(self, row: Row, meaning: str) -> str:
        index = self._index.get(meaning, len(row.cells))
        text = row.cells[index] if index < len(row.cells) else ""
        if text in _MISSING or _SPREADSHEET_ERROR.fullmatch(text):
            return ""
        return _FORMULA_GUARD.sub("", text)

    def reference(self, row: Row) -> dict[str, str]:
        """What tells which leaves the row is about. Darwin Core keeps some of it as JSON."""
        cells = {key: self.cell(row, key) for key in ("id", "file", "page", "leaf", *"xywh")}
        with suppress(ValueError, AttributeError):  # Others put anything in that column.
            stored = json.loads(self.cell(row, "properties"))
            cells |= {key: str(stored.get(key, "")) for key in ("page", *"xywh") if not cells[key]}
        return cells

    def fields(self, row: Row) -> dict[str, str]:
        """The row's values for specimens, without the empty ones."""
        width = max(index for index, cell in enumerate(self._header, 1) if cell)
        if extra := next(filter(None, row.cells[width:]), None):
            raise LeafguiError(
                f"“{extra}” stands under no heading. Give its column a heading, or put quotation"
                " marks around text that holds the separator."
            )
        values = {field: self.cell(row, field) for field in EDITABLE}
        values["species"] = self._name(row)
        values["date"] = values["date"] or self.cell(row, "date as written")
        return {field: text for field, text in values.items() if text}

    def _name(self, row: Row) -> str:
        name = " ".join(self.cell(row, "species").split())
        name = name.removesuffix(f" {self.cell(row, 'author')}")
        genus = self.cell(row, "genus")
        is_epithet = name.islower() and name.split()[0] != genus.lower()
        return f"{genus} {name}" if genus and is_epithet else name


def _columns(cells: Sequence[str]) -> dict[str, int]:
    headings = {_heading(cell): index for index, cell in enumerate(cells)}
    return {
        meaning: headings[heading]
        for meaning, known in _HEADINGS.items()
        for heading in reversed(known.split())
        if heading in headings
    }


def _heading(cell: str) -> str:
    """The same for "Event date (ISO)", "event_date" and "dwc:eventDate"."""
    return re.sub(r"^\W*dwc:|\(.*\)|[\W_]", "", cell.casefold())
