import cv2
import pytest

from leafgui.core.geometry.region import Region
from tests.drawings import paper, save, with_leaf
from tests.scenes import BESIDE, install_tracer, leaves_on_soil


@pytest.fixture
def photo(tmp_path):
    return save(leaves_on_soil()[0], tmp_path / "soil.png")


@pytest.fixture
def page(tmp_path):
    rgb = with_leaf(with_leaf(paper(), (300, 110)), (300, 300), 220, 90)
    return save(rgb, tmp_path / "page.png")


def areas(result):
    return [leaf["area_px"] for leaf in result.records[0]["leaves"]]


@pytest.mark.parametrize("prepare", [lambda: None, install_tracer], ids=["plain", "tracer"])
def test_clicks_choose_among_the_leaves_of_a_page(leafgui, page, prepare):
    prepare()
    _, small = areas(leafgui("identify", page, "--json"))
    clicks = "--click=300,300", "--click=320,305", "--click=30,200"
    assert areas(leafgui("identify", page, *clicks, "--json")) == [small]


@pytest.mark.parametrize(
    ("point", "status", "cause"),
    [("300", 2, "two numbers"), ("600,10", 1, "outside the picture"), ("nan,1", 1, "outside")],
)
def test_a_bad_click_is_refused(leafgui, page, tmp_path, point, status, cause):
    result = leafgui("segment", page, "--out", tmp_path / "out", "--click", point, status=status)
    assert cause in result.stderr


def test_the_tracer_is_offered_only_where_the_background_is_not_plain(leafgui, page, photo):
    assert "leafgui tracer download" in leafgui("identify", photo).stderr
    assert "tracer" not in leafgui("identify", page).stderr


def test_the_tracer_outlines_the_main_leaf_unasked_or_the_one_clicked(leafgui, photo, tmp_path):
    install_tracer()
    _, main, other = leaves_on_soil()
    for leaf, options in ((main, []), (other, ["--click", "{},{}".format(*BESIDE)])):
        result = leafgui("segment", photo, "--out", tmp_path / "out", "--json", *options)
        assert result.records[0]["leaf_count"] == 1
        assert Region(cv2.imread(result.records[0]["mask"], 0) > 0).iou(leaf) > 0.97
        assert "download" not in result.stderr
