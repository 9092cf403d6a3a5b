import numpy as np
import pytest

from leafgui.core.scale import Scale
from leafgui.gui.canvas.scale_bar import scale_bar

TENTH = Scale(0.1, "")


@pytest.mark.parametrize(
    ("scale", "zoom", "length_px", "text"),
    [
        (TENTH, 1, 100, "1 cm"),
        (TENTH, 0.2, 100, "5 cm"),
        (TENTH, 4, 80, "2 mm"),
        (TENTH, 20, 100, "500 µm"),
        (Scale(0.1, "", np.eye(3)), 1, 100, "about 1 cm"),
        (None, 0.05, 100, "2,000 px"),
    ],
)
def test_the_bar_is_as_long_as_the_round_length_that_it_names(scale, zoom, length_px, text):
    assert scale_bar(scale, zoom) == (pytest.approx(length_px), text)


def test_the_bar_keeps_a_readable_length_at_every_zoom():
    assert all(47 < scale_bar(TENTH, zoom)[0] < 121 for zoom in np.geomspace(0.01, 32, 200))
