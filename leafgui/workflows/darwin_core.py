"""Rows as Simple Darwin Core occurrences. Only a name that a person gave is a scientificName."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from uuid import UUID, uuid5

from leafgui.storage.species import look_up
from leafgui.workflows.records import Record

_NAMESPACE = UUID("6f0c1d0e-52b7-4a53-9a0c-3f1e8d7b64a2")
_IDENTITY = ("key", "sha256", "page", "x", "y", "w", "h")
_ISO_DATE = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)
_TERMS = {
    "catalogNumber": "id",
    "organismName": "plant",
    "recordedBy": "collector",
    "verbatimEventDate": "date",
    "locality": "place",
    "occurrenceRemarks": "notes",
    "bibliographicCitation": "credit",
    "associatedMedia": "file",
}


def occurrences(rows: Iterable[Record]) -> Iterator[Record]:
    """One for each row, which must be a leaf's. A leaf has the same ID in every export."""
    copies: Counter[UUID] = Counter()
    for row in rows:
        identity = uuid5(_NAMESPACE, json.dumps([row.get(key) for key in _IDENTITY]))
        copies[identity] += 1
        yield _occurrence(row, uuid5(identity, str(copies[identity])))


def _occurrence(row: Record, identifier: UUID) -> Record:
    name = row["confirmed_name"]
    placed = {*_TERMS.values(), "confirmed_name"}
    rest = {key: value for key, value in row.items() if key not in placed and value is not None}
    return {
        "occurrenceID": identifier.urn,
        "basisOfRecord": "MachineObservation",
        "occurrenceStatus": "present",
        "scientificName": name,
        "kingdom": "Plantae",
        "family": name and look_up(name).family,
        "identificationVerificationStatus": "confirmed by the user" if name else "unidentified",
        "identificationRemarks": None if name else _suggestion(row),
        "eventDate": _iso_date(row.get("date") or ""),
        **{term: row.get(column) for term, column in _TERMS.items()},
        "dynamicProperties": json.dumps(rest, ensure_ascii=False),
    }


def _suggestion(row: Record) -> str | None:
    if not row.get("species_1") or row["verdict"] == "unknown":
        return None
    return f"Not confirmed. Leafgui's automatic suggestion is {row['species_1']}."


def _iso_date(text: str) -> str | None:
    """3/4/2020 is never guessed at, since it is March to some and April to others."""
    if _ISO_DATE.fullmatch(text):
        with suppress(ValueError):
            date.fromisoformat(f"{text}-01-01"[:10])
            return text
    return None
