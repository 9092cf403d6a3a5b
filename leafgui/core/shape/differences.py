"""How a leaf fits a species, and what tells it from another, in a botanist's words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from leafgui.core.shape.characters import Characters
from leafgui.core.shape.ends import Reading

Fields = Mapping[str, float | None]
Span = tuple[float, float]

LEAFLETS = "Leaflets"

_COMPARABLE = ("length_mm", "width_mm", "aspect_ratio", "solidity", "circularity", "lobes", "teeth")
# How many times beyond a species' usual range a leaf still fits, and is clearly out.
_NEAR_RATIO, _FAR_RATIO = 1.25, 1.8
_NEAR_COUNT = 1.4
_AS_WIDE = 1.1
_EQUAL = "as long as wide"
_WORDED = {"lobing": "Lobes", "margin": "Margin", "base": "Base", "tip": "Tip"}
_CONTRASTS = 2


class Fit(StrEnum):
    FITS = "fits"
    UNCLEAR = "differs, but not clearly"
    MISFIT = "does not fit"
    UNKNOWN = "not known for the species"


@dataclass(frozen=True)
class Profile:
    """What is usual in a species; what is not known is missing or None.

    If it is compound, `words` and `aspect_ratio` are those of its leaflets. `arguable` has other
    words that its references do not rule out, and that are therefore no clear misfit.
    """

    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    aspect_ratio: Span | None = None
    compound: bool | None = None
    leaflets: Span | None = None
    arguable: Mapping[str, frozenset[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    """One character, in this leaf and in the species. `phrase` says the first within a sentence."""

    title: str
    here: str
    usual: str
    fit: Fit
    phrase: str


@dataclass(frozen=True)
class Contrast:
    """A character in which the leaf fits a species and not its rival, and what the rival has."""

    phrase: str
    theirs: str


def comparable(fields: Fields) -> dict[str, float]:
    """Those of `Measurements.fields` that mean the same at any resolution, and are known."""
    return {key: value for key in _COMPARABLE if (value := fields.get(key)) is not None}


def compare(leaf: Characters, species: Profile, as_leaflet: bool = False) -> list[Finding]:
    """Character by character. `as_leaflet` takes an undivided blade for one of the leaflets."""
    if leaf.leaflets or (species.compound and not as_leaflet):
        division = _division(leaf, species)
        if not leaf.leaflets or not species.compound:
            return [division]  # A leaflet's characters say nothing of a whole blade's.
        return [division, *_of_blade(leaf, species)]
    return list(_of_blade(leaf, species))


def contrasts(ours: list[Finding], rivals: list[Finding]) -> list[Contrast]:
    """The few characters that speak for a species against its rival, the clearest first."""
    fitting = {each.phrase for each in ours if each.fit is Fit.FITS}
    against = [each for fit in (Fit.MISFIT, Fit.UNCLEAR) for each in rivals if each.fit is fit]
    return [_contrast(each) for each in against if each.phrase in fitting][:_CONTRASTS]


def _contrast(rivals: Finding) -> Contrast:
    """Of two proportions that are worded alike, the second needs only its number."""
    number, _, words = rivals.usual.partition(" ")
    if rivals.usual == _EQUAL:
        return Contrast(rivals.phrase, "1.0")
    alike = words.startswith("times") and rivals.phrase.endswith(words)
    return Contrast(rivals.phrase, number if alike else rivals.usual)


def _division(leaf: Characters, species: Profile) -> Finding:
    """Leaflets that overlap are counted as one, so a number is never a clear misfit."""
    undivided = f"{leaf.lobes} lobes, or leaflets that overlap" if leaf.lobes else "none apart"
    here = f"{leaf.leaflets} leaflets" if leaf.leaflets else undivided
    if species.compound is None:
        usual, fit = "", Fit.UNKNOWN
    elif not species.compound:
        usual, fit = "one blade", Fit.UNCLEAR
    elif species.leaflets:
        low, high = map(round, species.leaflets)
        usual = f"about {low} leaflets" if low == high else f"{low} to {high} leaflets"
        near = _beyond(leaf.leaflets, species.leaflets) <= _NEAR_COUNT
        fit = Fit.FITS if near else Fit.UNCLEAR
    else:
        usual, fit = "compound", Fit.FITS if leaf.leaflets else Fit.UNCLEAR
    return Finding(LEAFLETS, here, usual, fit, here)


def _of_blade(leaf: Characters, species: Profile) -> Iterator[Finding]:
    for key, title in _WORDED.items():
        reading, usual = leaf.readings[key], species.words.get(key, ())
        here = phrase = reading.word
        if key != "lobing":
            phrase = f"{title.lower()} {here}"
        elif leaf.lobes == 2:  # As a ginkgo's, which a flora calls neither palmate nor pinnate.
            here = phrase = "2 lobes"
        elif leaf.lobes:
            here = phrase = f"about {leaf.lobes} {here.removesuffix('ly lobed')} lobes"
        fit = _word_fit(reading, usual, species.arguable.get(key, frozenset()))
        yield Finding(title, here, " or ".join(usual), fit, phrase)
    yield _proportions(leaf, species.aspect_ratio)


def _word_fit(reading: Reading, usual: tuple[str, ...], arguable: frozenset[str]) -> Fit:
    if not usual:
        return Fit.UNKNOWN
    if reading.word in usual:
        return Fit.FITS
    clear = reading.arguable.isdisjoint(usual) and reading.word not in arguable
    return Fit.MISFIT if clear else Fit.UNCLEAR


def _proportions(leaf: Characters, usual: Span | None) -> Finding:
    here = _in_proportion(leaf.aspect_ratio)
    if usual is None:
        return Finding("Proportions", here, "", Fit.UNKNOWN, here)
    beyond = _beyond(leaf.aspect_ratio, usual)
    fit = Fit.FITS if beyond <= _NEAR_RATIO else Fit.MISFIT if beyond > _FAR_RATIO else Fit.UNCLEAR
    nearest = min(max(leaf.aspect_ratio, usual[0]), usual[1])
    return Finding("Proportions", here, _in_proportion(nearest), fit, here)


def _in_proportion(ratio: float) -> str:
    if ratio >= _AS_WIDE:
        return f"{ratio:.1f} times as long as wide"
    return _EQUAL if ratio * _AS_WIDE > 1 else f"{1 / ratio:.1f} times as wide as long"


def _beyond(value: float, span: Span) -> float:
    """By how many times a value lies outside a range; at most 1 within it."""
    return max(span[0] / max(value, 1e-9), value / span[1])
