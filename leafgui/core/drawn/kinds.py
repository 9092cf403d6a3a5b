"""What each drawn species looks like, after its botanical description.

Lengths are in midribs: the stalk joins the blade at (0, 0), and the tip is at (0, 1).
"""

from dataclasses import dataclass
from typing import TypeAlias

from leafgui.core.arrays import Point

Arc: TypeAlias = tuple[Point, ...]  # A smooth curve through these points.
Colour: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Teeth:
    spacing: float
    depth: float
    lean: float = 0.75  # Where a tooth peaks: 0.5 is upright, and 1 points at the tip.
    sharpness: float = 1.0  # 1 gives a saw's straight sides; more hollows them into spines.


@dataclass(frozen=True)
class Kind:
    """The right half of a leaf; the left is its mirror image, but for chance."""

    length_mm: float  # Of a typical blade, from its lowest point to its tip.
    colour: Colour
    stalk: float
    margin: tuple[Arc, ...]  # From base to tip. Each arc leaves the last one's end at a corner.
    teeth: Teeth | None = None
    ribs: tuple[tuple[float, Point], ...] = ()  # Where each leaves the midrib, and where it ends.
    vein_pairs: int = 8  # Along the midrib; ribs carry theirs at the same spacing.
    vein_angle_deg: float = 48
    fan_veins: int = 0  # Fine veins that spread from the base, in place of a midrib.
    leaflet_pairs: int = 0  # In a pinnate leaf, margin, teeth and veins describe one leaflet.


# fmt: off
KINDS: dict[str, Kind] = {
    "Acer campestre": Kind(
        length_mm=56, colour=(74, 116, 48), stalk=0.7,
        margin=(
            ((.08, -.07), (.24, -.13), (.42, -.12), (.53, -.05), (.50, .05), (.42, .14)),
            ((.53, .20), (.62, .30), (.61, .37), (.68, .48), (.71, .60), (.58, .62), (.46, .59),
             (.39, .62), (.28, .52), (.15, .40)),
            ((.16, .52), (.22, .67), (.22, .77), (.14, .80), (.08, .92), (.035, .98), (0, 1)),
        ),
        ribs=((0, (.68, .58)), (0, (.49, -.04))), vein_pairs=5, vein_angle_deg=42,
    ),
    "Acer palmatum": Kind(
        length_mm=68, colour=(150, 48, 42), stalk=0.6,
        margin=(
            ((.06, -.10), (.16, -.18), (.33, -.27)),
            ((.26, -.13), (.18, -.03)),
            ((.34, -.045), (.52, .01), (.74, .08)),
            ((.50, .14), (.36, .19), (.24, .18)),
            ((.39, .30), (.49, .47), (.62, .70)),
            ((.40, .55), (.23, .46), (.10, .35)),
            ((.115, .52), (.08, .69), (.028, .86), (0, 1)),
        ),
        teeth=Teeth(0.035, 0.007),
        ribs=((0, (.62, .70)), (0, (.74, .08)), (0, (.33, -.27))), vein_angle_deg=35,
    ),
    "Betula pendula": Kind(
        length_mm=56, colour=(112, 146, 52), stalk=0.4,
        margin=(((.16, .05), (.33, .15), (.385, .28), (.31, .47), (.17, .68), (.06, .86), (0, 1)),),
        teeth=Teeth(0.055, 0.022), vein_pairs=7, vein_angle_deg=52,
    ),
    "Castanea sativa": Kind(
        length_mm=150, colour=(70, 108, 44), stalk=0.11,
        margin=(((.07, .04), (.135, .18), (.16, .42), (.135, .66), (.06, .87), (0, 1)),),
        teeth=Teeth(0.055, 0.019, lean=0.88, sharpness=2.2), vein_pairs=17, vein_angle_deg=58,
    ),
    "Fagus sylvatica": Kind(
        length_mm=74, colour=(168, 108, 44), stalk=0.14,
        margin=(((.13, .08), (.27, .26), (.32, .48), (.26, .71), (.11, .89), (0, 1)),),
        teeth=Teeth(0.13, 0.010, lean=0.6, sharpness=1.3),
    ),
    "Fraxinus sp.": Kind(
        length_mm=200, colour=(66, 112, 54), stalk=0.24,
        margin=(((.09, .11), (.165, .32), (.165, .54), (.09, .78), (.03, .92), (0, 1)),),
        teeth=Teeth(0.06, 0.014), leaflet_pairs=4,
    ),
    "Ginkgo biloba": Kind(
        length_mm=50, colour=(178, 142, 30), stalk=0.85,
        margin=(
            ((.07, .16), (.30, .34), (.68, .46), (1.0, .60)),
            ((1.02, .72), (.95, .84), (.91, .99), (.78, 1.08), (.70, 1.22), (.54, 1.28),
             (.42, 1.38), (.28, 1.38), (.15, 1.41), (.06, 1.30), (0, 1)),
        ),
        vein_pairs=0, fan_veins=46,
    ),
    "Ilex aquifolium": Kind(
        length_mm=70, colour=(34, 82, 46), stalk=0.13,
        margin=(
            ((.07, .07), (.17, .11)), ((.16, .19), (.25, .25)), ((.20, .33), (.28, .42)),
            ((.21, .48), (.27, .59)), ((.18, .63), (.21, .74)), ((.12, .76), (.12, .86)),
            ((.04, .88), (0, 1)),
        ),
        vein_pairs=6, vein_angle_deg=58,
    ),
    "Liriodendron tulipifera": Kind(
        length_mm=76, colour=(104, 148, 58), stalk=0.75,
        margin=(
            ((.20, -.03), (.43, .03), (.58, .21), (.70, .47)),
            ((.51, .49), (.36, .56), (.35, .74), (.41, .95), (.43, 1.13)),
            ((.22, 1.06), (0, 1)),
        ),
        ribs=((.08, (.69, .46)), (.48, (.42, 1.11))), vein_pairs=6, vein_angle_deg=52,
    ),
    "Quercus robur": Kind(
        length_mm=90, colour=(78, 110, 42), stalk=0.06,
        margin=(
            ((.035, -.015), (.065, .02), (.055, .08), (.11, .12), (.15, .19), (.12, .22),
             (.085, .24), (.17, .29), (.25, .38), (.23, .43), (.15, .42), (.12, .45), (.23, .52),
             (.31, .62), (.28, .675), (.18, .645), (.125, .66), (.19, .73), (.225, .82),
             (.18, .85), (.10, .82), (.09, .87), (.085, .94), (.04, .99), (0, 1)),
        ),
        ribs=((.10, (.14, .19)), (.24, (.24, .40)), (.42, (.29, .64)), (.63, (.21, .83))),
        vein_pairs=9,
    ),
    "Salix fragilis": Kind(
        length_mm=115, colour=(98, 134, 72), stalk=0.1,
        margin=(((.045, .06), (.088, .22), (.092, .40), (.062, .64), (.022, .86), (0, 1)),),
        teeth=Teeth(0.025, 0.005), vein_pairs=15, vein_angle_deg=42,
    ),
    "Tilia platyphyllos": Kind(
        length_mm=84, colour=(92, 140, 56), stalk=0.48,
        margin=(
            ((.08, -.08), (.24, -.11), (.41, -.01), (.49, .20), (.45, .45), (.30, .68),
             (.11, .83), (.04, .91), (0, 1)),
        ),
        teeth=Teeth(0.045, 0.016),
        ribs=((0, (.43, .46)), (0, (.44, .06))), vein_pairs=7, vein_angle_deg=42,
    ),
}
# fmt: on
