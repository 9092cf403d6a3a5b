"""How well the default method finds leaves."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.pictures import analysed, index_of, photos
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.geometry.region import Region
from leafgui.core.scale import KnownRectangle
from leafgui.core.segmentation.method import COLOUR_CARD, RULER
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

# Shoots, cut pieces, or no plain background.
ODD_PAGES = ("coleaf/", "fast-leafarea/", "bramstone/", "A123-02", "img5")
LEAFAREA_CM_PER_PX = 21 / 826
# Where a user would click the four dots, which are the corners of a 17 cm square.
LEAFBYTE_DOTS = {
    "CO1.png": ((847, 216), (856, 992), (84, 996), (76, 227)),
    "GB2.png": ((840, 311), (121, 276), (806, 1026), (91, 995)),
    "GB6.png": ((92, 225), (88, 979), (841, 986), (850, 236)),
    "SH2.png": ((283, 797), (293, 87), (992, 101), (987, 797)),
}


def report(data: Path) -> Iterator[str]:
    yield from heading(*SHARES)
    yield from sheets(data / "sheets")
    yield from lab(data / "lab")
    yield from porto(data / "porto", data / "porto-masks")
    for name in ("swedish", "kew", "field-known", "field-unknown"):
        alone = [len(analysed(path).leaves) == 1 for path in photos(data / name)]
        yield share_row(name, "Exactly one leaf", alone)


def sheets(folder: Path) -> Iterator[str]:
    plain: list[bool] = []
    odd: list[bool] = []
    errors: list[float] = []
    dot_errors: list[float] = []
    for page in index_of(folder):
        leaves = analysed(folder / page["file"]).leaves
        is_odd = any(name in page["file"] for name in ODD_PAGES)
        (odd if is_odd else plain).append(len(leaves) == int(page["leaves"]))
        if page["file"].startswith("r-leafarea/"):
            known = re.findall(r"\d+\.\d+", page["known_truth"].partition("cm2:")[2])
            areas = [leaf.tissue.area_px * LEAFAREA_CM_PER_PX**2 for leaf in leaves]
            pairs = zip(areas, sorted(map(float, known), reverse=True), strict=False)
            errors += [abs(area / truth - 1) for area, truth in pairs]
        if dots := LEAFBYTE_DOTS.get(page["file"].removeprefix("leafbyte/")):
            recipe = Recipe(calibration=KnownRectangle(dots, 170, 170))
            leaf = analysed(folder / page["file"], recipe).leaves[0]
            area_mm2 = leaf.measurements.fields(leaf.pressed.mm_per_px)["filled_area_mm2"] or 0
            total_cm2 = float(re.findall(r"total area ([\d.]+)", page["known_truth"])[0])
            dot_errors.append(abs(area_mm2 / 100 / total_cm2 - 1))
    yield share_row("sheets", "Right number of leaves", plain)
    yield share_row("sheets: shoots, pieces, no plain background", "Right number of leaves", odd)
    for name, found in (("r-leafarea", errors), ("leafbyte", dot_errors)):
        yield f"| sheets/{name} | Largest error of {len(found)} areas | {max(found):.1%} | |"


def lab(folder: Path) -> Iterator[str]:
    alone, named = [], []
    for analysis in map(analysed, photos(folder)):
        alone.append(len(analysis.leaves) == 1)
        reasons = {reject.reason for reject in analysis.segmentation.rejects}
        named.append(bool(reasons & {RULER, COLOUR_CARD}))
    yield share_row("lab", "Exactly one leaf", alone)
    yield share_row("lab", "A ruler or colour card named", named)


def porto(folder: Path, masks: Path) -> Iterator[str]:
    scores = []
    for path in photos(folder):
        mask = masks / f"{path.stem}.png"
        if mask.exists():
            truth = Region(load_picture(PictureFile(mask)).grey > 127)
            leaves = analysed(path).leaves
            scores.append(leaves[0].blade.iou(truth) if leaves else 0.0)
    mean, margin = np.mean(scores), 1.96 * np.std(scores, ddof=1) / len(scores) ** 0.5
    interval = f"{mean - margin:.3f} to {mean + margin:.3f}"
    yield f"| porto | Mean IoU of blades | {mean:.3f} | {interval} |"
    yield share_row("porto", "IoU of 0.9 or more", [score >= 0.9 for score in scores])
