"""Rows as Simple Darwin Core occurrences. Only a name that a person gave is a scientificName."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from leafgui.core.collection.dates import event_date
from leafgui.core.collection.occurrence import occurrence_id
from leafgui.storage.species.scientific_names import scientific_name
from leafgui.storage.species.tables import look_up
from leafgui.workflows.pages.records import Record

_LINE_BREAKS = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_TERMS = {
    "catalogNumber": "id",
    "organismName": "plant",
    "recordedBy": "collector",
    "verbatimEventDate": "date",
    "locality": "place",
    "occurrenceRemarks": "notes",
    "bibliographicCitation": "credit",
    "associatedMedia": "file",
    "verbatimIdentification": "confirmed_name",
}


def occurrences(rows: Iterable[Record]) -> Iterator[Record]:
    """One for each row, which must be a leaf's. A leaf has the same ID in every export."""
    copies: Counter[str] = Counter()
    for row in rows:
        if not (identifier := row.get("occurrence_id")):
            leaf = None, row["sha256"], row["page"], [row[side] for side in "xywh"]
            copies[first := occurrence_id(*leaf)] += 1
            identifier = occurrence_id(*leaf, copies[first])
        yield {term: one_line(value) for term, value in _occurrence(row, identifier).items()}


def date_of(row: Record) -> str | None:
    """The date that was typed, if it can be read only one way; with none, the picture's own."""
    return event_date(row.get("date") or row.get("date_taken") or "")


def name_of(row: Record) -> str | None:
    return scientific_name(row["confirmed_name"] or "")


def one_line(value: object) -> object:
    return _LINE_BREAKS.sub(" ", value) if isinstance(value, str) else value


def _occurrence(row: Record, identifier: str) -> Record:
    is_named, name = bool(row["confirmed_name"]), name_of(row)
    # Text that loses its line breaks is also kept whole, so that an import can bring it back.
    placed = {column for column in _TERMS.values() if one_line(row.get(column)) == row.get(column)}
    placed.add("occurrence_id")
    rest = {key: value for key, value in row.items() if key not in placed and value is not None}
    return {
        "occurrenceID": identifier,
        "basisOfRecord": "MachineObservation",
        "occurrenceStatus": "present",
        "scientificName": name,
        "kingdom": "Plantae",
        "family": name and look_up(name).family,
        "identificationVerificationStatus": "confirmed by the user" if is_named else "unidentified",
        "identificationRemarks": None if is_named else _suggestion(row),
        "eventDate": date_of(row),
        **{term: row.get(column) for term, column in _TERMS.items()},
        "dynamicProperties": json.dumps(rest, ensure_ascii=False),
    }


def _suggestion(row: Record) -> str | None:
    if not row.get("species_1") or row["verdict"] == "unknown":
        return None
    return f"Not confirmed. Leafgui's automatic suggestion is {row['species_1']}."
