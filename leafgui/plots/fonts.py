"""Fonts for printing users' own words, in any script."""

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

_FONT, _REGULAR = "DejaVu Sans", 400


def font_settings(text: str) -> dict[str, object]:
    # Type 3 embeds any font's letters; type 42 only TrueType's, which many Asian fonts are not.
    return {"font.family": _families_for(text), "pdf.fonttype": 3}


def _families_for(text: str) -> list[str]:
    """The usual font, and then those of this computer that have the letters it lacks."""
    families, lacking = [], set(map(ord, filter(str.isprintable, text)))
    plain = {f.name for f in fontManager.ttflist if (f.style, f.weight) == ("normal", _REGULAR)}
    # Last Resort has a box for every letter.
    others = sorted(name for name in plain if not name.startswith("Last Resort"))
    for family in (_FONT, *others):
        if not lacking:
            break
        letters = get_font(findfont(FontProperties(family=[family]))).get_charmap()
        if family == _FONT or not lacking.isdisjoint(letters):
            families.append(family)
            lacking.difference_update(letters)
    return families
