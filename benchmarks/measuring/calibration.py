"""How truly the scale is read from rulers, dots and the photo sheet."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring.staging import PX_PER_MM, Camera, chance_ruler, lay, sheet_page
from benchmarks.pictures import analysed, index_of, photos
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.analysis import analyse
from leafgui.core.calibration.reading import read_scale
from leafgui.core.calibration.ruler import read_rulers
from leafgui.core.picture import Picture
from leafgui.core.pressed import moved
from leafgui.core.scale import DotSquare
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

RULER_SEEDS = range(1000, 1100)  # The reader was developed on lower ones.
# Two marks of each page's ruler, placed by eye (model-labelled), and the mm between them.
RULER_MARKS = {
    "mules/IMG_0277.JPG": ((16, 3100), (2521, 3160), 170),
    "mules/Minicore_227_07.JPG": ((620, 1429), (610, 3513), 70),
    "herbivory-counter/DSC06939.JPG": ((123, 1450), (2243, 1420), 260),
    "leafsnap-copy/ny1053-04-2.jpg": ((654, 160), (765, 160), 40),
}
_WITHOUT_RULERS = ("clef", "clef-outdoors", "cluttered", "field-known", "porto", "swedish")
_PLACES_MM = {(60, 90): 85, (150, 90): 75, (60, 200): 65, (150, 200): 55}
_TABLE = (120, 80, 50)


def report(data: Path) -> Iterator[str]:
    yield from heading(*SHARES)
    for part in (drawn_rulers, real_rulers, no_rulers, dots, photo_sheet):
        yield from part(data)


def drawn_rulers(_: Path) -> Iterator[str]:
    """The error is that of a length 7 cm from the ruler, where a leaf would lie."""
    errors = []
    for _kind, page, camera in map(chance_ruler, RULER_SEEDS):
        scale = read_scale(Picture(camera.photo(page)), None).scale
        errors.append(abs(camera.error(page, scale)) if scale else None)
    yield from _ruler_rows("Drawn rulers", errors)


def real_rulers(data: Path) -> Iterator[str]:
    names = [row["file"] for row in index_of(data / "sheets")]
    errors, invented = [], []
    for name in names:
        picture = _picture(data / "sheets" / name)
        if name not in RULER_MARKS:
            invented.append(bool(read_rulers(picture)))
        elif scale := read_scale(Picture(picture.rgb), None).scale:
            *ends, true_mm = RULER_MARKS[name]
            ends = np.array(ends) if scale.straighten is None else moved(ends, scale.straighten)
            errors.append(abs(np.hypot(*np.subtract(*ends)) * scale.mm_per_px / true_mm - 1))
        else:
            errors.append(None)
    yield from _ruler_rows("sheets with a ruler", errors)
    yield share_row("sheets with none", "A ruler read", invented)
    read = [read_scale(_picture(path), None).scale is not None for path in photos(data / "lab")]
    yield share_row("lab", "Given a scale", read)


def no_rulers(data: Path) -> Iterator[str]:
    paths = [path for name in _WITHOUT_RULERS for path in photos(data / name)[::10]]
    found = [read_scale(_picture(path), None).scale is not None for path in paths]
    yield share_row("A tenth of six sets with no ruler", "Given a scale", found)


def dots(data: Path) -> Iterator[str]:
    rows = index_of(data / "dots")
    found, errors = [], []
    for row in rows:
        analysis = analysed(data / "dots" / row["file"], Recipe(calibration=DotSquare(170)))
        leaf = analysis.leaves[0]
        area_mm2 = leaf.measurements.fields(leaf.pressed.mm_per_px)["area_mm2"] or 0
        tissue_cm2 = float(row["intact_cm2"]) - float(row["consumed_cm2"])
        found.append(analysis.scale is not None)
        errors.append(abs(area_mm2 / 100 / tissue_cm2 - 1))
    yield share_row("dots", "Dots found", found)
    yield share_row("dots", "Tissue within 3% of LeafByte's", [each < 0.03 for each in errors])


def photo_sheet(data: Path) -> Iterator[str]:
    """Four scanned leaves to a sheet, seen from 0° to 35°."""
    rng, errors, counts = np.random.default_rng(0), [], []
    scans = iter(rng.permutation(photos(data / "swedish")))
    for number, tilt_deg in enumerate(np.repeat([0, 15, 25, 35], 3)):
        page, truths = sheet_page(("a4", "letter")[number % 2], f"Plot {number}"), []
        for centre, length_mm in _PLACES_MM.items():
            leaf = analysed(next(scans)).leaves[0].pressed
            truths.append(lay(page, leaf.rgb, leaf.parts > 0, centre, length_mm))
        camera = Camera(6.2, tilt_deg, rng.uniform(0, 360), rng.uniform(-10, 10), size=(1950, 2600))
        leaves = analyse(Picture(camera.photo(page, _TABLE)), Recipe()).leaves
        counts.append(len(leaves) == len(truths))
        middles = np.array([leaf.tissue.outline.mean(axis=0) for leaf in leaves])
        places = moved(np.array(list(_PLACES_MM)) * PX_PER_MM, camera.view(page))
        for place, truth in zip(places, truths, strict=True):
            leaf = leaves[np.hypot(*(middles - place).T).argmin()].pressed
            errors.append(
                abs(np.count_nonzero(leaf.parts) * (leaf.mm_per_px or 0) ** 2 / truth - 1)
            )
    yield share_row("Photo sheet", "Right number of leaves", counts)
    yield share_row("Photo sheet", "Area within 1.5%", [each < 0.015 for each in errors])
    yield f"| Photo sheet | Largest error of an area | {max(errors):.1%} | |"


def _ruler_rows(name: str, errors: list[float | None]) -> Iterator[str]:
    yield share_row(name, "Read within 2%", [each is not None and each < 0.02 for each in errors])
    largest = max((each for each in errors if each is not None), default=0)
    yield f"| {name} | Largest error | {largest:.1%} | |"


def _picture(path: Path) -> Picture:
    """Without its tag, so that any scale is one that was read."""
    return Picture(load_picture(PictureFile(path)).rgb)
