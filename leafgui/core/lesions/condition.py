"""What a blade's colours say of it: its mean colour and its lesions."""

from collections.abc import Sequence
from dataclasses import dataclass

from leafgui.core.cutout import Cutout
from leafgui.core.lesions.colours import BladeColours
from leafgui.core.lesions.doubts import lesion_doubts
from leafgui.core.lesions.lesions import Lesions, find_lesions
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.core.shape.measure import Quantity

COLOUR_QUANTITIES = (
    Quantity("lesion_share", "Diseased", "The share of the blade's tissue in lesions.", 0, ".1%"),
    Quantity("lesion_count", "Lesions", "The number of separate lesions.", 0, "d"),
    Quantity("colour_l", "Lightness L*", "The blade's mean, from black 0 to white 100.", 0, ".1f"),
    Quantity("colour_a", "Colour a*", "The blade's mean: green below 0, red above.", 0, ".1f"),
    Quantity("colour_b", "Colour b*", "The blade's mean: blue below 0, yellow above.", 0, ".1f"),
)


@dataclass(frozen=True, eq=False)
class Condition:
    """Each is None where the picture cannot show it."""

    mean_lab: tuple[float, ...] | None = None
    lesions: Lesions | None = None
    flags: tuple[str, ...] = ()
    """Why its lesions deserve a look."""

    def fields(self) -> dict[str, float | None]:
        """Each of `COLOUR_QUANTITIES` by its name in JSON and tables."""
        lesions = (self.lesions.share, self.lesions.count) if self.lesions else (None, None)
        values = *lesions, *(self.mean_lab or (None, None, None))
        return {each.key: value for each, value in zip(COLOUR_QUANTITIES, values, strict=True)}


def condition_of(cutout: Cutout, taught: Sequence[TaughtColour] = ()) -> Condition:
    """A blade of one flat colour is a silhouette, unless it has spots."""
    if cutout.is_grey:
        return Condition()
    colours = BladeColours.of(cutout)
    lesions = find_lesions(colours, taught)
    if not ((lesions and lesions.count) or cutout.in_colour):
        return Condition()
    flags = tuple(lesion_doubts(colours, lesions, taught)) if lesions else ()
    return Condition(tuple(colours.mean.round(2).tolist()), lesions, flags)
