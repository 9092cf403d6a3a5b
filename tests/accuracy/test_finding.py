"""How well the default method finds and outlines real leaves."""

import numpy as np
import pytest

from benchmarks.pictures import analysed
from leafgui.core.geometry.region import Region
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from tests.accuracy.subsets import of_each_class, spread


def test_blades_cover_portos_masks(data):
    photos = {path.stem: path for path in data.glob("porto/*/*")}
    scores = []
    for mask in spread(data.glob("porto-masks/*.png"), 100):
        truth = Region(load_picture(PictureFile(mask)).grey > 127)
        leaves = analysed(photos[mask.stem]).leaves
        scores.append(leaves[0].blade.iou(truth) if leaves else 0)
    assert np.mean(scores) >= 0.967
    assert min(scores) >= 0.9


@pytest.mark.parametrize(("source", "each", "most_wrong"), [("swedish", 4, 0), ("clef", 2, 8)])
def test_a_picture_of_one_leaf_gives_one_leaf(data, source, each, most_wrong):
    counts = {path.name: len(analysed(path).leaves) for path in of_each_class(data / source, each)}
    wrong = {name: count for name, count in counts.items() if count != 1}
    assert counts
    assert len(wrong) <= most_wrong, wrong


def test_a_pressed_leaf_is_told_from_its_ruler_and_colour_card(leafgui, data):
    pages = leafgui("annotate", data / "lab", "--json").records
    kinds = [[region["keywords"][0]["word"] for region in page["regions"]] for page in pages]
    assert [words.count("leaf") for words in kinds] == [1] * 56
    assert sum("ruler" in words or "colour card" in words for words in kinds) >= 53
