"""Telling scientific names from whatever else people call their leaves."""

import re

from leafgui.storage.species.tables import english_words, look_up

_NOT_LATIN = re.compile(
    "unknown|unidentified|unnamed|unsure|other|mystery|sample|specimen|species|morphospecies"
    "|morphotype|plant|tree|shrub|herb|vine|liana|leaf|leaves|seedling|indet|spp|spec|aff|hybrid"
    "|cultivar|van|von|der|den|del|della|dos|das"
)
_LATIN_GENUS = re.compile(r".*(a|ae|us|um|is|on|[aeiy]x|[aeoy]s|ps|ns|go|[cehlmnoprs]e|er)")
_EPITHET = r"[a-z][a-z-]{2,}"
# Authors, perhaps with a year; or a cultivar.
_AUTHORS = r"(?: [(A-Z'\u2018][^\d?×]*?(?:, \d{4}\)?)?)?"
_NAME = re.compile(
    rf"(?:× ?)?[A-Z][a-z]+ (?:x |× ?)?(?P<epithet>{_EPITHET}){_AUTHORS}"
    rf"(?: (?:subsp|ssp|var|f)\.? {_EPITHET}{_AUTHORS})*"
)
_NUMBERING = re.compile(r"^\d+\.? | \d{1,3}$")
_QUALIFIER = re.compile(r"(sp|spp|spec|cf|aff|indet)\b")


def scientific_name(text: str) -> str | None:
    """As much of a scientific name as the text is sure to give: "Acer" for "Acer sp. 2".

    There is no list of all names here, so one outside the built-in tables is judged by its form.
    """
    name = _NUMBERING.sub("", " ".join(text.replace("_", " ").split()))
    if (known := look_up(text)).common_name:
        return known.name
    name = name[:1].upper() + name[1:]
    genus, _, rest = name.lstrip("× ").partition(" ")
    is_known = genus.isalpha() and bool(look_up(genus).genus_word)
    if not (is_known or _could_be_genus(genus, text)):
        return None
    if (found := _NAME.fullmatch(name)) and _is_latin(found["epithet"]):
        return name
    return genus.capitalize() if is_known or not rest or _QUALIFIER.match(rest) else None


def is_binomial(text: str) -> bool:
    """Whether it is beyond doubt a species, and so not a person or a place."""
    name = scientific_name(text)
    return bool(name and " " in name and look_up(name).genus_word)


def _could_be_genus(word: str, text: str) -> bool:
    written_so = re.fullmatch("[A-Z][a-z]+", word) and word in text
    return bool(written_so and _LATIN_GENUS.fullmatch(word) and _is_latin(word.lower()))


def _is_latin(word: str) -> bool:
    return not _NOT_LATIN.fullmatch(word) and word not in english_words()
