"""What is usual in a species: from the table, a guide's forms and a collection's specimens."""

from collections.abc import Sequence

from leafgui.core.guide.guide import Form
from leafgui.core.shape.characters import LOBINGS, MARGINS, Characters
from leafgui.core.shape.differences import Profile, Span
from leafgui.core.shape.ends import BASES, TIPS, base_shape, tip_shape
from leafgui.core.shape.standing import standing_axis
from leafgui.core.species import Species
from leafgui.workflows.identify.thumbnails import FEWEST_LEAFLETS

# Conifers are picked as shoots, whose outlines tell nothing of one needle's edge.
_ON_SHOOTS = {"needle", "scale"}
# An outline cannot show that the two sides of a base end at different heights.
_READ_AS = {"either": MARGINS, "uneven": ()}

_Words = dict[str, tuple[str, ...]]
_Arguable = dict[str, frozenset[str]]


def profile_of(species: Species, forms: Sequence[Form], specimens: Sequence[Characters]) -> Profile:
    """The words are the table's. For a species that it lacks, they are read from the references."""
    compound = species.compound
    if compound is None and specimens:
        compound = 2 * sum(bool(each.leaflets) for each in specimens) > len(specimens)
    if not _ON_SHOOTS.isdisjoint(species.characters.get("shape", ())):
        return Profile()
    blades = [form for form in forms if form.leaflet == bool(compound)]
    # An undivided specimen of a compound species may be a leaflet, or leaflets that overlap.
    alike = [each for each in specimens if bool(each.leaflets) == bool(compound)]
    if not (alike or blades):
        alike = [each for each in specimens if not each.lobes]
    ratios = [f.measurements["aspect_ratio"] for f in blades if "aspect_ratio" in f.measurements]
    counts = [form.measurements.get("leaflets", 0) for form in forms]
    counts += [each.leaflets for each in specimens]
    words, arguable = _words_of_specimens(alike) if alike else _words_of_forms(blades)
    if species.characters:
        # The table gives the usual words, but not all that real leaves of the species show.
        words, arguable = _words_in_table(species), {k: frozenset(v) for k, v in words.items()}
    return Profile(
        words,
        _span([*ratios, *(each.aspect_ratio for each in alike)]),
        compound,
        _span([count for count in counts if count >= FEWEST_LEAFLETS]),
        arguable,
    )


def _words_in_table(species: Species) -> _Words:
    return {
        key: tuple(read for word in words for read in _READ_AS.get(word, (word,)))
        for key, words in species.characters.items()
    }


def _words_of_specimens(specimens: Sequence[Characters]) -> tuple[_Words, _Arguable]:
    read = {key: [each.readings[key] for each in specimens] for key in specimens[0].readings}
    return (
        {key: _distinct([each.word for each in read[key]]) for key in read},
        {key: frozenset(word for each in read[key] for word in each.arguable) for key in read},
    )


def _words_of_forms(forms: Sequence[Form]) -> tuple[_Words, _Arguable]:
    """A mean outline keeps its ends. Its teeth are averaged away, so the medians tell of those."""
    axes = [(form.outline, standing_axis(form.outline)) for form in forms]
    counted = [form.measurements for form in forms if {"teeth", "lobes"} <= {*form.measurements}]
    lobings = [LOBINGS[1:] if each["lobes"] else LOBINGS[:1] for each in counted]
    words = {
        "lobing": _distinct([word for words in lobings for word in words]),
        "margin": _distinct([MARGINS[each["teeth"] > 0] for each in counted]),
        "base": _distinct([base_shape(*each).word for each in axes]),
        "tip": _distinct([tip_shape(*each).word for each in axes]),
    }
    # Small pictures hide teeth, and a form of leaves without stalks may stand on its tip.
    return words, {"margin": frozenset(MARGINS), "base": BASES, "tip": TIPS}


def _distinct(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))


def _span(values: Sequence[float]) -> Span | None:
    return (min(values), max(values)) if values else None
