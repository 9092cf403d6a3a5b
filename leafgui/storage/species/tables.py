"""The built-in tables of species and genera."""

import csv
import re
from dataclasses import replace
from functools import cache

from leafgui.core.species import Species, genus_of, name_key
from leafgui.storage.resources import resource

CHARACTERS = ("shape", "margin", "lobing", "base", "tip")


def look_up(name: str) -> Species:
    """The record for a correct name or a known spelling.

    Any other name is kept exactly as given, with what its genus tells of it.
    """
    return _species_by_key().get(name_key(name)) or _from_genus(name)


def known_species() -> list[Species]:
    return list(dict.fromkeys(_species_by_key().values()))


@cache
def english_words() -> frozenset[str]:
    """The words of English plant names, in lower case, but for those that are also Latin."""
    known = known_species()
    english = " ".join(f"{each.common_name} {each.genus_word}" for each in known)
    latin = " ".join(each.name for each in known)
    return frozenset(re.findall("[a-z]+", english.lower())) - set(latin.lower().split())


def _from_genus(name: str) -> Species:
    genus = _genera().get(genus_of(name).capitalize())
    if genus is None:
        return Species(name)
    return Species(name, family=genus["family"], genus_word=genus["word"])


@cache
def _species_by_key() -> dict[str, Species]:
    table = {}
    for row in _rows("species.csv"):
        species = replace(
            _from_genus(row["name"]),
            common_name=row["common_name"],
            family=row["family"],
            compound=row["leaf_type"] == "compound",
            other_names=_listed(row["other_names"]),
            spellings=_listed(row["spellings"]),
            floras=_listed(row["floras"]),
            note=row["note"],
            characters={key: _listed(row[key]) for key in CHARACTERS if row[key]},
        )
        for spelling in (species.name, *species.spellings):
            table[name_key(spelling)] = species
    return table


@cache
def _genera() -> dict[str, dict[str, str]]:
    return {row["genus"]: row for row in _rows("genera.csv")}


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("|")))


def _rows(file_name: str) -> list[dict[str, str]]:
    with resource(file_name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
