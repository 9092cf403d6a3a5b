"""A leaf's size and shape in numbers; docs/measurements.md defines each."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Point
from leafgui.core.axis.axis import Axis, find_axis
from leafgui.core.geometry.morphology import SQUARE
from leafgui.core.geometry.outline import area, convex_hull, perimeter
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.damage import Damage, damage_of
from leafgui.core.herbivory.holes import holes_in_leaflets_px
from leafgui.core.shape.ends import end_angle_deg
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.shape.margin import find_margin
from leafgui.core.shape.stalk import stalk_length_px

_MM_UNITS = ("", "mm", "mm2")
_MM2_PER_CM2 = 100


@dataclass(frozen=True)
class Measurements:
    """In pixels. The plain, filled and intact areas have the stalk; the shape is the blade's."""

    area_px: int
    filled_area_px: int
    blade_area_px: int
    intact_area_px: int
    eaten_area_px: int
    eaten_share: float
    hole_share: float
    length_px: float
    width_px: float
    perimeter_px: float
    stalk_length_px: float
    aspect_ratio: float
    solidity: float
    circularity: float
    apex_angle_deg: float
    base_angle_deg: float
    lobes: int
    teeth: int
    leaflets: int
    base: Point
    tip: Point
    widest_at: float
    palmate: bool

    def fields(self, mm_per_px: float | None) -> dict[str, float | None]:
        """Every quantity by its name in JSON and tables; millimetres are None with no scale."""
        fields: dict[str, float | None] = {}
        for quantity in QUANTITIES:
            fields[quantity.field] = quantity.value(self, None)
            if quantity.dimension:
                real = quantity.value(self, mm_per_px) if mm_per_px else None
                fields[f"{quantity.key}_{_MM_UNITS[quantity.dimension]}"] = real
        return fields


@dataclass(frozen=True)
class Quantity:
    """One kind of measurement. `dimension` is 2 for an area, 1 for a length and otherwise 0."""

    key: str
    title: str
    definition: str
    dimension: int = 0
    plain_format: str = ".2f"

    @property
    def field(self) -> str:
        """Its name in `Measurements`."""
        return f"{self.key}_px" if self.dimension else self.key

    def value(self, measurements: Measurements, mm_per_px: float | None) -> float:
        """In mm or mm² with a scale, and otherwise in pixels."""
        value: float = getattr(measurements, self.field)
        return value * mm_per_px**self.dimension if mm_per_px and self.dimension else value

    def text(self, measurements: Measurements, mm_per_px: float | None) -> str:
        value = self.value(measurements, mm_per_px)
        if not self.dimension:
            return format(value, self.plain_format)
        if not mm_per_px:
            return f"{value:,.0f} px²" if self.dimension == 2 else f"{value:,.0f} px"
        if self.dimension == 2 and value >= _MM2_PER_CM2:
            return f"{value / _MM2_PER_CM2:,.1f} cm²"
        number = f"{value:.1f}" if 0 < value < 10 else f"{value:,.0f}"
        return f"{number} mm²" if self.dimension == 2 else f"{number} mm"


QUANTITIES: tuple[Quantity, ...] = (
    Quantity("area", "Area", "All the leaf's tissue, with the stalk and without holes.", 2),
    Quantity("filled_area", "Filled area", "The leaf with its stalk, and its holes filled.", 2),
    Quantity("blade_area", "Blade area", "The leaf without its stalk and without holes.", 2),
    Quantity("intact_area", "Intact area", "The leaf with its stalk, before it was eaten.", 2),
    Quantity("eaten_area", "Eaten area", "The blade's holes, and the bites from its margin.", 2),
    Quantity("eaten_share", "Eaten", "The share of the intact blade that was eaten.", 0, ".1%"),
    Quantity("hole_share", "Holes", "The share of the filled blade that is holes.", 0, ".1%"),
    Quantity("length", "Length", "The blade from base to tip, along its axis.", 1),
    Quantity("width", "Width", "The blade's greatest extent across its axis.", 1),
    Quantity("perimeter", "Perimeter", "The length of the blade's outer boundary.", 1),
    Quantity("stalk_length", "Stalk length", "The stalk from end to end, along its curve.", 1),
    Quantity("aspect_ratio", "Aspect ratio", "The blade's length divided by its width."),
    Quantity("solidity", "Solidity", "The share of its convex hull that the filled blade covers."),
    Quantity("circularity", "Circularity", "4π x area / perimeter², which is 1 for a circle."),
    Quantity("apex_angle_deg", "Apex angle", "The angle inside the tip, in degrees.", 0, ".0f"),
    Quantity("base_angle_deg", "Base angle", "In degrees, and over 180 in a notch.", 0, ".0f"),
    Quantity("lobes", "Lobes", "The parts between deep gaps in the blade; 0 if unlobed.", 0, "d"),
    Quantity("teeth", "Teeth", "The small points along the margin; 0 if it is entire.", 0, "d"),
    Quantity("leaflets", "Leaflets", "The parts of a compound leaf; 0 if it is simple.", 0, "d"),
)


def measure(
    tissue: Region,
    blade: Region,
    stalk: Region | None,
    axis: Axis | None = None,
    leaflets: Sequence[Region] | None = None,
    damage: Damage | None = None,
) -> Measurements:
    """A leaf's lengths in pixels, its areas in square pixels, and its ratios and counts.

    `tissue` has the stalk and real holes, and `blade` is the same without the stalk. Areas count
    pixels. The perimeter, solidity and circularity come from the blade's smoothed outer boundary,
    so they ignore holes, and hardly change as the leaf is turned. Lobes and teeth are counted on
    the intact outline. The `axis`, `leaflets` and `damage` are found here unless they are known.
    """
    outline = blade.outline
    joint = joint_of(blade, stalk) if stalk and not (axis and damage) else None
    axis = axis or find_axis(outline, joint)
    damage = damage or damage_of(blade, joint)
    leaflets = leaflets_of(blade, damage.outline) if leaflets is None else leaflets
    compound = len(leaflets) > 1
    margin = find_margin(damage.outline, axis)
    holes_px = blade.holes_px
    pierced_px = holes_in_leaflets_px(blade, leaflets) if compound and holes_px else holes_px
    eaten_px = pierced_px + damage.bitten_px
    enclosed, around = abs(area(outline)), perimeter(outline)
    return Measurements(
        area_px=tissue.area_px,
        filled_area_px=tissue.area_px + (tissue.holes_px if stalk else holes_px),
        blade_area_px=blade.area_px,
        intact_area_px=tissue.area_px + eaten_px,
        eaten_area_px=eaten_px,
        eaten_share=eaten_px / (blade.area_px + eaten_px),
        hole_share=holes_px / (blade.area_px + holes_px),
        length_px=axis.length_px,
        width_px=axis.width_px,
        perimeter_px=around,
        stalk_length_px=stalk_length_px(stalk) if stalk else 0.0,
        aspect_ratio=axis.length_px / axis.width_px,
        solidity=min(1.0, enclosed / abs(area(convex_hull(outline)))),
        circularity=4 * np.pi * enclosed / around**2,
        apex_angle_deg=end_angle_deg(outline, axis.tip, axis),
        base_angle_deg=end_angle_deg(outline, axis.base, axis),
        lobes=0 if compound else margin.lobes,
        teeth=margin.teeth,
        leaflets=len(leaflets) if compound else 0,
        base=axis.base,
        tip=axis.tip,
        widest_at=axis.widest_at,
        palmate=margin.palmate and not compound,
    )


def joint_of(blade: Region, stalk: Region) -> Point:
    """Where the stalk touches the blade, or else its end that is nearest."""
    x, y, width, height = stalk.bbox
    box = (x - 1, y - 1, width + 2, height + 2)
    grown = cv2.dilate(stalk.within(box).view(np.uint8), SQUARE)
    touching = cv2.findNonZero(grown & blade.within(box))
    if touching is None:
        gaps = np.hypot(*(stalk.outline - blade.outline.mean(axis=0)).T)
        joint = stalk.outline[gaps.argmin()]
    else:
        joint = touching.reshape(-1, 2).mean(axis=0) + box[:2]
    return float(joint[0]), float(joint[1])
