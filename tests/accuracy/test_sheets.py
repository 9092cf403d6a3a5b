"""Other leaf tools' sample pages, against the counts and areas in their `index.csv`."""

import csv
import os
import re
from pathlib import Path

import pytest

from benchmarks.finding.segmentation import LEAFBYTE_DOTS
from benchmarks.pictures import analysed
from leafgui.core.scale import KnownRectangle
from leafgui.core.work.recipe import Recipe

MISCOUNTED = {
    "plantcv/tobacco_leaves.jpg": "two leaves whose blades touch are taken for one",
}


def read_index():
    """Each page is a test, so this runs before the `data` fixture can skip."""
    if not (data := os.environ.get("LEAFGUI_DATA")):
        return {}
    with Path(data, "sheets", "index.csv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


INDEX = read_index()


def known(page, pattern):
    """The numbers in the part of a page's known truth that the pattern's group picks out."""
    part = re.search(pattern, INDEX[page]["known_truth"])[1]
    return [float(number) for number in re.findall(r"[\d.]+", part)]


def with_its_fault(page):
    if page not in MISCOUNTED:
        return page
    fault = pytest.mark.xfail(reason=MISCOUNTED[page], raises=AssertionError, strict=True)
    return pytest.param(page, marks=fault)


def areas_cm2(leafgui, path, dpi):
    (page,) = leafgui("identify", path, "--dpi", dpi, "--json").records
    return [leaf["area_mm2"] / 100 for leaf in page["leaves"]]


@pytest.mark.parametrize("page", [with_its_fault(page) for page in INDEX])
def test_every_leaf_is_counted(data, page):
    assert len(analysed(data / "sheets" / page).leaves) == int(INDEX[page]["leaves"])


@pytest.mark.parametrize("name", ["A1-01.jpeg", "A1-02.jpeg", "A123-02.jpeg"])
def test_scanned_areas_agree_with_imagej(leafgui, data, name):
    page = f"r-leafarea/{name}"
    truths = sorted(known(page, r"areas cm2: ([\d., ]+)"), reverse=True)
    assert areas_cm2(leafgui, data / "sheets" / page, 100) == pytest.approx(truths, rel=0.005)


def test_the_area_of_eaten_leaves_agrees_with_herbiestim(leafgui, data):
    page = "herbiestim/t1.jpg"
    (truth,) = known(page, r"sum to ([\d.]+) cm2")
    assert sum(areas_cm2(leafgui, data / "sheets" / page, 300)) == pytest.approx(truth, rel=0.005)


@pytest.mark.parametrize("name", LEAFBYTE_DOTS)
def test_photographed_areas_and_holes_agree_with_leafbyte(data, name):
    page = f"leafbyte/{name}"
    (side_cm,) = known(page, r"([\d.]+) cm square")
    (total_cm2,) = known(page, r"total area ([\d.]+) cm2")
    (holes_cm2,) = known(page, r"consumed ([\d.]+) cm2")
    square = KnownRectangle(LEAFBYTE_DOTS[name], 10 * side_cm, 10 * side_cm)
    (leaf,) = analysed(data / "sheets" / page, Recipe(calibration=square)).leaves
    fields = leaf.measurements.fields(leaf.pressed.mm_per_px)
    filled, tissue = fields["filled_area_mm2"] / 100, fields["area_mm2"] / 100
    assert filled == pytest.approx(total_cm2, rel=0.015)
    assert filled - tissue == pytest.approx(holes_cm2, rel=0.03, abs=0.06)


@pytest.mark.parametrize(
    ("page", "dots_per_unit", "tolerance"),
    [
        ("pliman/objects_300dpi.jpg", 300 / 2.54, 0.005),
        # It has no tag, but 2,550 x 3,508 pixels is a scanner's whole bed at 300 dpi.
        ("leaf-area-scan/STANDARD_3inx3in.jpeg", 300, 0.015),
    ],
)
def test_calibration_squares_have_their_areas(leafgui, data, page, dots_per_unit, tolerance):
    sides = re.findall(r"(\d+) x \1", INDEX[page]["known_truth"])
    (found,) = leafgui("annotate", data / "sheets" / page, "--json").records
    areas = sorted((each["area_px"] / dots_per_unit**2 for each in found["regions"]), reverse=True)
    assert sides
    assert areas[: len(sides)] == pytest.approx([int(s) ** 2 for s in sides], rel=tolerance)
