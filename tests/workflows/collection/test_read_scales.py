"""A scale that is read from the page straightens a specimen as a marked rectangle does."""

import numpy as np
import pytest
from PIL import Image

from benchmarks.measuring.staging import PX_PER_MM, Camera
from leafgui.core.pressed import moved
from leafgui.core.scale import DotSquare
from leafgui.core.shape.amendments import AxisChoice
from tests.core.calibration.pages import LEAF_MM2, dotted_page
from tests.workflows.collection.test_newer_decision import Bench


def test_a_specimen_is_straightened_anew_and_keeps_its_axis_in_place(tmp_path, leafgui):
    def specimen():
        bench.add()
        (only,) = bench.collection.specimens()
        return bench.collection.pressed(only)

    bench, camera = Bench(tmp_path, leafgui), Camera(4, 25, 40, 12, size=(1200, 1000))
    page = dotted_page(((50, 30), (200, 30), (200, 180), (50, 180)))
    Image.fromarray(camera.photo(page)).save(bench.source / "Salix" / "pair.png")
    assert specimen().mm_per_px is None

    bench.correct(calibration=DotSquare(150))
    leaf = specimen()
    assert leaf.measurements.fields(leaf.mm_per_px)["area_mm2"] == pytest.approx(
        LEAF_MM2, rel=0.015
    )

    places = moved(np.array([[110, 125], [140, 125]]) * PX_PER_MM, camera.view(page))
    base, tip = map(tuple, places.tolist())
    bench.correct(amendments=(AxisChoice(base, "base", (base,)), AxisChoice(base, "tip", (tip,))))
    leaf = specimen()
    assert np.hypot(
        *np.subtract(leaf.marks.base, leaf.marks.tip)
    ) * leaf.mm_per_px == pytest.approx(30, rel=0.01)
