"""The built-in guide, on sets that it has never seen."""

import os

import pytest

from leafgui.storage.species.tables import look_up
from tests.accuracy.subsets import of_each_class

pytestmark = pytest.mark.skipif(
    not os.environ.get("LEAFGUI_MODEL"), reason="needs the appearance model"
)


def largest_leaves(leafgui, pictures):
    leafgui("appearance", "install", os.environ["LEAFGUI_MODEL"])
    return [page["leaves"][0] for page in leafgui("identify", *pictures, "--json").records]


def test_studio_photos_are_named(leafgui, data):
    pictures = of_each_class(data / "studio", 1, classes=24)
    among_five = [
        look_up(path.parent.name).name in [match["species"] for match in leaf["matches"]]
        for path, leaf in zip(pictures, largest_leaves(leafgui, pictures), strict=True)
    ]
    assert sum(among_five) >= 17


def test_tropical_leaves_are_seldom_a_match(leafgui, data):
    leaves = largest_leaves(leafgui, of_each_class(data / "tropical", 1))
    assert sum(leaf["verdict"] == "match" for leaf in leaves) <= 1
