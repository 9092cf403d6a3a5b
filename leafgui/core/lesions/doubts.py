"""When a blade's colours cannot show how much of it is diseased. Colours are in CIELAB."""

from collections.abc import Iterator, Sequence

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.lesions.colours import BladeColours, chroma_of
from leafgui.core.lesions.lesions import Lesions
from leafgui.core.lesions.teaching import TaughtColour, is_taught

REFLECTED_PAPER = "its lesions may be reflections of the coloured background"
NO_GREEN = "brown or grey all over, which is not counted as diseased"
PALE_PATCHES = "white or grey patches, of mildew or glare, are not counted as diseased"
LESION_DOUBTS = REFLECTED_PAPER, NO_GREEN, PALE_PATCHES

_WARM_HUES_DEG, _VIVID = (-60, 100), 25  # From violet to yellow: what turns green the wrong way.
_WORTH_A_LOOK = 0.01  # Of the blade.
_BROWN_HUES_DEG, _BROWN_CHROMAS = (40, 85), (8, 50)  # Between red leaves, and olive or golden ones.
_GREY_LIGHTNESS = 50
_PALER, _DULLER = 15, 0.65
_SOME_PALE, _MOSTLY_PALE, _DARKEST = 0.03, 0.4, 0.1  # Of the blade.


def lesion_doubts(
    colours: BladeColours, lesions: Lesions, taught: Sequence[TaughtColour]
) -> Iterator[str]:
    """Of `LESION_DOUBTS`. A colour that the user has taught is no longer in doubt."""
    if lesions.share >= _WORTH_A_LOOK and _is_warm(colours.ground):
        yield REFLECTED_PAPER
    healthy = colours.healthy
    if _is_dead(healthy):
        if not is_taught(healthy[None], healthy, taught)[0]:
            yield NO_GREEN
    elif _has_pale_patches(colours, lesions, taught):
        yield PALE_PATCHES


def _is_warm(colour: Vector) -> bool:
    chroma, (least, most) = chroma_of(colour), _WARM_HUES_DEG
    return bool(abs(chroma) > _VIVID and least < np.angle(chroma, deg=True) < most)


def _is_dead(colour: Vector) -> bool:
    chroma, (least, most), (dullest, richest) = chroma_of(colour), _BROWN_HUES_DEG, _BROWN_CHROMAS
    if abs(chroma) < dullest:
        return bool(colour[0] > _GREY_LIGHTNESS)
    return bool(abs(chroma) < richest and least < np.angle(chroma, deg=True) < most)


def _has_pale_patches(
    colours: BladeColours, lesions: Lesions, taught: Sequence[TaughtColour]
) -> bool:
    """Mildew and glare look alike: both lighten a colour and dull it. Veins only lighten it."""
    sample, healthy = colours.sample, colours.healthy
    unjudged = ~lesions.mask.take(colours.sampled) & ~is_taught(sample, healthy, taught)
    chromas = abs(chroma_of(sample))

    def share_paler_than(colour: Vector) -> float:
        pale = (sample[:, 0] > colour[0] + _PALER) & (chromas < _DULLER * abs(chroma_of(colour)))
        return np.count_nonzero(pale & unjudged) / len(sample)

    # Where they cover most of a blade, its middle colour is theirs.
    darkest = sample[sample[:, 0] <= np.sort(sample[:, 0])[int(_DARKEST * len(sample))]].mean(0)
    return share_paler_than(healthy) > _SOME_PALE or share_paler_than(darkest) > _MOSTLY_PALE
