"""A guide's species, one entry for each, to search and filter."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from leafgui.core.guide.guide import Form, Guide
from leafgui.core.species import Species, genus_of
from leafgui.storage.species.search import search_species
from leafgui.storage.species.tables import look_up

EITHER = "either"
"""The table's word for a margin that may be toothed or entire."""


@dataclass(frozen=True)
class GuideSpecies:
    species: Species
    forms: tuple[Form, ...]

    @property
    def typical(self) -> Form:
        """The whole leaf, as the source with the most leaves shows it."""
        return max(self.forms, key=lambda form: (not form.leaflet, form.count))

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(form.source for form in self.forms))


@dataclass(frozen=True)
class SpeciesFilter:
    """What is None or left out may be anything."""

    flora: str | None = None
    genus: str | None = None
    compound: bool | None = None
    characters: Mapping[str, str] = field(default_factory=dict)

    def admits(self, species: Species) -> bool:
        return (
            not species.is_outside(self.flora)
            and self.genus in (None, genus_of(species.name))
            and self.compound in (None, species.compound)
            and all(
                {word, EITHER}.intersection(species.characters.get(key, ()))
                for key, word in self.characters.items()
            )
        )


def species_of(guide: Guide) -> dict[str, GuideSpecies]:
    """Under their names, in alphabetical order."""
    forms = defaultdict(list)
    for form in guide.forms:
        forms[form.species].append(form)
    return {name: GuideSpecies(look_up(name), tuple(forms[name])) for name in sorted(forms)}


def narrowed(
    entries: Mapping[str, GuideSpecies], search: str, wanted: SpeciesFilter
) -> list[GuideSpecies]:
    """The best fit to the search comes first."""
    admitted = (name for name, entry in entries.items() if wanted.admits(entry.species))
    return [entries[name] for name in search_species(admitted, search)]
