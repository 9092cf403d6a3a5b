"""How often `evaluate` names a real leaf rightly, from other leaves of its own set."""

import os

import pytest

from tests.accuracy.subsets import copied, of_each_class, under_their_floors

# The least top-1 share for each descriptor.
KEW = {
    "combined": 0.92,
    "fourier": 0.835,
    "zernike": 0.75,
    "legendre": 0.7,
    "chebyshev1": 0.74,
    "chebyshev2": 0.745,
    "cartesian": 0.695,
    "polar": 0.72,
}
PORTO = {
    "combined": 0.72,
    "fourier": 0.63,
    "zernike": 0.48,
    "legendre": 0.515,
    "chebyshev1": 0.48,
    "chebyshev2": 0.51,
    "cartesian": 0.455,
    "polar": 0.48,
}


def top1(leafgui, folder, descriptors, *options):
    chosen = [f"--descriptor={key}" for key in descriptors]
    scores = leafgui("evaluate", folder, *chosen, *options, "--json").records
    return {score["descriptor"]: score["top1"] for score in scores}


def test_kews_silhouettes_are_named(leafgui, data, tmp_path):
    folder = copied(of_each_class(data / "kew", 6, classes=40), tmp_path)
    assert not under_their_floors(top1(leafgui, folder, KEW), KEW)


def test_portos_photos_are_named_by_their_outlines(leafgui, data, tmp_path):
    folder = copied(of_each_class(data / "porto", 4), tmp_path)
    assert not under_their_floors(top1(leafgui, folder, PORTO, "--no-appearance"), PORTO)


@pytest.mark.skipif(not os.environ.get("LEAFGUI_MODEL"), reason="needs the appearance model")
def test_portos_photos_are_named_with_appearance(leafgui, data, tmp_path):
    leafgui("appearance", "install", os.environ["LEAFGUI_MODEL"])
    folder = copied(of_each_class(data / "porto", 4, classes=12), tmp_path)
    assert top1(leafgui, folder, ["combined"], "--appearance")["combined"] >= 0.93
