"""Version 1 has its points in a layered PDF's coarse layer, which is no longer the size shown."""

import json
import shutil
import sqlite3
from contextlib import closing

import cv2
import numpy as np
import pytest
from PIL import Image

from leafgui.core.corrections.drawing import Brush
from leafgui.core.corrections.finding import Grab
from leafgui.core.corrections.picking import Remove
from leafgui.core.scale import Dpi, KnownLine
from leafgui.core.work.orientation import resized
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage.collection.collection import Collection
from leafgui.storage.files import user_folder
from leafgui.storage.images.loader import render_page, sha256, version_1_size
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.recipes import work_record
from tests.pdfs import A4_PT, draw, jpeg, stencil, stream, write_pdf

COARSE, FINE = (413, 584), (1239, 1752)
UPPER, LOWER = (200, 150), (200, 420)
AREA_MM2 = np.pi * 100 * 50 * (25.4 / 50) ** 2


@pytest.fixture
def layered(tmp_path):
    mask = np.zeros(FINE[::-1], np.uint8)
    for x, y in (UPPER, LOWER):
        cv2.ellipse(mask, (3 * x + 1, 3 * y + 1), (300, 150), 0, 0, 360, 1, -1)
    paper, green = (Image.new("RGB", COARSE, colour) for colour in ("white", (70, 110, 30)))
    layers = jpeg(paper), jpeg(green, "/Mask 8 0 R"), stencil(mask > 0)
    return write_pdf(tmp_path / "Salix_alba_1.pdf", draw(6) + draw(7), *layers)


def save_as_version_1(path, work):
    with closing(sqlite3.connect(user_folder() / "work.sqlite")) as db, db:
        db.execute("CREATE TABLE work (sha256, page, work, PRIMARY KEY (sha256, page))")
        row = sha256(PictureFile(path)), json.dumps(work_record(work))
        db.execute("INSERT INTO work VALUES (?, 1, ?)", row)
        db.execute("PRAGMA user_version = 1")


def enrol_as_version_1(leafgui, folder, path):
    """From the coarse rendering, and then with none of the columns that came later."""
    file, coarse = PictureFile(path), path.with_suffix(".png")
    Image.fromarray(render_page(file, 1, version_1_size(file, 1))).save(coarse)
    leafgui("collection", "add", folder, coarse, "--dpi", 50)
    with Collection(folder).writing() as db:
        db.execute(
            "UPDATE specimens SET sha256 = ?, source = ?, pixels = NULL, orientation = NULL,"
            " filed_as = NULL, confirmed = NULL, window_recipe = NULL",
            (sha256(file), str(path.resolve())),
        )


def test_version_1_took_no_account_of_masks_or_annotations(layered, tmp_path):
    assert version_1_size(PictureFile(layered), 1) == pytest.approx(COARSE, abs=1)
    box = f"[0 0 {A4_PT[0]} {A4_PT[1]}]"
    look = stream(f"/Subtype/Form/BBox{box}/Resources<</XObject<</X6 6 0 R>>>>", draw(6).encode())
    stamp = f"<</Subtype/Stamp/F 4/Rect{box}/AP<</N 7 0 R>>>>".encode()
    scan = jpeg(Image.new("RGB", COARSE))
    path = write_pdf(tmp_path / "a.pdf", "", scan, look, stamp, page="/Annots[8 0 R]")
    assert version_1_size(PictureFile(path), 1) == (2480, 3508)


def test_lengths_grow_with_the_page():
    small = Recipe(corrections=(Brush(((1, 2),), 4), Grab((10, 20, 5, 5))), calibration=Dpi(50))
    large = Recipe(corrections=(Brush(((4, 7),), 12), Grab((31, 61, 13, 13))), calibration=Dpi(150))
    assert resized(Work(small), COARSE, FINE) == Work(large)


@pytest.mark.parametrize("scale", [Dpi(50), KnownLine((10, 10), (110, 10), 50.8)])
def test_work_is_resized_once(leafgui, layered, scale):
    recipe = Recipe(corrections=(Remove(UPPER),), calibration=scale)
    save_as_version_1(layered, Work(recipe, names=(Label(LOWER, "Salix alba"),)))
    for _ in range(2):
        (page,) = leafgui("identify", layered, "--json").records
        (leaf,) = page["leaves"]
        assert leaf["confirmed_name"] == "Salix alba"
        assert leaf["bbox"][1] == pytest.approx(3 * (LOWER[1] - 50), abs=4)
        assert leaf["area_mm2"] == pytest.approx(AREA_MM2, rel=0.02)


@pytest.mark.parametrize("retagged", [False, True])
def test_leaves_are_not_enrolled_twice_and_keep_their_size(leafgui, layered, tmp_path, retagged):
    folder = tmp_path / "old"
    enrol_as_version_1(leafgui, folder, layered)
    before = [each.diameter_mm for each in Collection(folder).specimens()]
    save_as_version_1(layered, Work(Recipe(calibration=Dpi(50)), (Label(LOWER, "Salix caprea"),)))
    leafgui("identify", layered)
    if retagged:
        layered.write_bytes(layered.read_bytes() + b"%edited\n")
    for _ in range(2):
        leafgui("collection", "add", folder, layered)
        specimens = Collection(folder).specimens()
        assert sorted(each.species for each in specimens) == ["Salix alba", "Salix caprea"]
        assert [each.diameter_mm for each in specimens] == pytest.approx(before)


def test_collections_with_the_page_at_two_sizes_merge_without_doubles(leafgui, layered, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    enrol_as_version_1(leafgui, old, layered)
    leafgui("collection", "add", new, layered)
    leafgui("collection", "add", old, shutil.copytree(new, tmp_path / "copy"))
    leafgui("collection", "add", new, old)
    assert [len(Collection(each).specimens()) for each in (old, new)] == [2, 2]
