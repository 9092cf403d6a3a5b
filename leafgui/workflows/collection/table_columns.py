"""What the columns of a user's table mean."""

import json
import re
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from leafgui import LeafguiError
from leafgui.core.collection.dates import event_date
from leafgui.storage.collection.specimens import EDITABLE
from leafgui.storage.species.scientific_names import is_binomial, scientific_name
from leafgui.storage.tables.reading import TextRow
from leafgui.workflows.export.darwin_core import one_line

# In lower case and without punctuation. Of two that a table has, the earlier is used.
_HEADINGS = {
    "id": "specimenid specimen id catalognumber occurrenceid",
    "occurrence": "occurrenceid",
    "sha256": "sha256",
    "file": "file filename filepath source path picture image imagefile imagename photo scan"
    " associatedmedia",
    "page": "page pagenumber",
    "species": "confirmedname scientificname latinname botanicalname species speciesname taxon"
    " taxonname name specificepithet",
    "name as written": "verbatimidentification",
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
    return bool(
        meanings & {"id", "file"} and meanings & {*EDITABLE, "date as written", "name as written"}
    )


class Columns:
    """The columns under one header."""

    def __init__(self, header: TextRow) -> None:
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

    def cell(self, row: TextRow, meaning: str) -> str:
        index = self._index.get(meaning, len(row.cells))
        text = row.cells[index] if index < len(row.cells) else ""
        if text in _MISSING or _SPREADSHEET_ERROR.fullmatch(text):
            return ""
        return _FORMULA_GUARD.sub("", text)

    def reference(self, row: TextRow) -> dict[str, str]:
        """What tells which leaves the row is about. Darwin Core keeps some of it as JSON."""
        cells = {key: self.cell(row, key) for key in ("id", "occurrence", "file", "leaf")}
        stored = self._properties(row)
        return cells | {
            key: self.cell(row, key) or str(stored.get(key, ""))
            for key in ("page", *"xywh", "sha256")
        }

    def check_names(self, rows: Sequence[TextRow], in_use: Container[str]) -> None:
        """A column headed just "Name" may as well hold people, so its names must show otherwise."""
        index = self._index.get("species")
        if index is None or _heading(self._header[index]) != "name":
            return
        for row in rows:
            name = self._name(row)
            if name and name not in in_use and not is_binomial(name):
                raise LeafguiError(
                    f"Nothing was imported: {row.place}: “{name}”, under “{self._header[index]}”,"
                    " may be a species or something else. Head the column species, collector or"
                    " plant."
                )

    def fields(self, row: TextRow) -> dict[str, str]:
        """The row's values for specimens, without the empty ones."""
        width = max(index for index, cell in enumerate(self._header, 1) if cell)
        if extra := next(filter(None, row.cells[width:]), None):
            raise LeafguiError(
                f"“{extra}” stands under no heading. Give its column a heading, or put quotation"
                " marks around text that holds the separator."
            )
        values = {field: self.cell(row, field) for field in EDITABLE}
        stored = self._properties(row)
        values["species"] = self._name(row)
        # What was written comes first, unless its standard form has been edited since.
        name, date = self.cell(row, "name as written"), self.cell(row, "date as written")
        if name and values["species"] in ("", scientific_name(name)):
            values["species"] = name
        if date and values["date"] in ("", event_date(date)):
            values["date"] = date
        elif values["date"] == stored.get("date_taken"):  # The picture's own, and never typed.
            values["date"] = ""
        for field, text in values.items():
            whole = stored.get("confirmed_name" if field == "species" else field)
            if isinstance(whole, str) and one_line(whole) == text:
                values[field] = whole
        return {field: text for field, text in values.items() if text}

    def _properties(self, row: TextRow) -> dict[str, Any]:
        with suppress(ValueError, TypeError):  # Others put anything in that column.
            return dict(json.loads(self.cell(row, "properties")))
        return {}

    def _name(self, row: TextRow) -> str:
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
