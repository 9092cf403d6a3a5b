import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from skimage.measure import regionprops

from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.shape.measure import QUANTITIES, measure
from tests.blades import blade_outline

ANGLES = np.linspace(0, 2 * np.pi, 4000, endpoint=False)
BY_KEY = {quantity.key: quantity for quantity in QUANTITIES}


def shape(points, degrees=0):
    return enclosed_by(as_points(points * np.exp(1j * np.radians(degrees))))


def ellipse(length, width):
    return (length * np.cos(ANGLES) + 1j * width * np.sin(ANGLES)) / 2


def stalkless(region):
    return measure(region, region, None)


def drawn(kind, degrees=0, seed=0):
    return stalkless(shape(as_complex(blade_outline(kind, seed, 600)), degrees))


@pytest.mark.parametrize("degrees", [0, 17, 45, 90, 200])
def test_an_ellipse_has_its_known_size_however_it_lies(degrees):
    found = stalkless(shape(ellipse(600, 300), degrees))
    assert found.length_px == pytest.approx(600, rel=0.005)
    assert found.width_px == pytest.approx(300, rel=0.01)
    assert found.perimeter_px == pytest.approx(1453.3, rel=0.01)
    assert found.aspect_ratio == pytest.approx(2, rel=0.01)
    assert found.widest_at == pytest.approx(0.5, abs=0.02)
    assert found.solidity == pytest.approx(1, abs=0.005)
    assert (found.lobes, found.teeth, found.palmate) == (0, 0, False)
    assert (found.eaten_share, found.stalk_length_px) == (0, 0)


def test_a_disc_is_circular():
    assert stalkless(shape(ellipse(400, 400))).circularity == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("kind", ["Acer campestre", "Quercus robur"])
def test_agrees_with_scikit_image(kind):
    region = enclosed_by(blade_outline(kind, 0, 600))
    found, (theirs,) = stalkless(region), regionprops(region.mask.astype(int))
    assert found.area_px == theirs.area
    assert found.filled_area_px == theirs.area_filled
    assert found.solidity == pytest.approx(theirs.solidity, abs=0.01)
    assert found.perimeter_px == pytest.approx(theirs.perimeter_crofton, rel=0.03)


def test_holes_and_stalk_count_where_they_should():
    whole = shape(ellipse(600, 300))
    blade = whole.without(Region(np.ones((40, 50), bool)))
    stalk = Region(np.ones((9, 200), bool), 299, -4).without(whole)
    found = measure(union([blade, stalk]), blade, stalk)
    assert found.blade_area_px == whole.area_px - 2000
    assert found.area_px == found.blade_area_px + stalk.area_px
    assert found.filled_area_px == found.area_px + 2000
    assert found.eaten_share == found.hole_share == pytest.approx(2000 / whole.area_px)
    assert (found.intact_area_px, found.eaten_area_px) == (found.filled_area_px, 2000)
    assert found.stalk_length_px == pytest.approx(198, rel=0.05)
    assert found.base == pytest.approx((300, 0), abs=4)
    assert found.tip == pytest.approx((-300, 0), abs=4)


@pytest.mark.parametrize(("stalk_x", "widest_at"), [(-398, 0.36), (299, 0.64)])
def test_the_stalk_tells_ovate_from_obovate(stalk_x, widest_at):
    egg = 300 * np.cos(ANGLES) + 150j * np.sin(ANGLES) * (1 - 0.33 * np.cos(ANGLES))
    blade = shape(egg)
    stalk = Region(np.ones((9, 100), bool), stalk_x, -4).without(blade)
    found = measure(union([blade, stalk]), blade, stalk)
    assert found.widest_at == pytest.approx(widest_at, abs=0.03)


def test_a_blade_wider_than_long_is_measured_from_its_stalk():
    blade = shape(ellipse(300, 400))
    stalk = Region(np.ones((9, 100), bool), 149, -4).without(blade)
    found = measure(union([blade, stalk]), blade, stalk)
    assert (found.length_px, found.width_px) == pytest.approx((300, 400), rel=0.02)


@pytest.mark.parametrize("degrees", [0, 70, 160, 265])
@pytest.mark.parametrize("kind", ["Acer campestre", "Acer palmatum"])
def test_a_maple_with_no_stalk_is_measured_along_its_midrib(kind, degrees):
    found = drawn(kind, degrees)
    direction = (complex(*found.tip) - complex(*found.base)) * np.exp(-1j * np.radians(degrees))
    assert np.angle(direction, deg=True) == pytest.approx(-90, abs=10)


@pytest.mark.parametrize("bend", [0.5, 1.5, 2.5])
def test_a_curved_narrow_blade_is_measured_along_its_curve(bend):
    straight, radius = ellipse(800, 70), 800 / bend
    found = stalkless(shape((radius - straight.imag) * np.exp(1j * straight.real / radius)))
    assert found.length_px == pytest.approx(800, rel=0.02)
    assert found.width_px == pytest.approx(70, rel=0.08)
    assert found.lobes == 0


@pytest.mark.parametrize(("kind", "lobes"), [("Acer campestre", 5), ("Acer palmatum", 7)])
def test_maples_are_palmate(kind, lobes):
    found = drawn(kind, 30)
    assert (found.lobes, found.palmate) == (lobes, True)


def test_an_oak_is_pinnately_lobed():
    found = drawn("Quercus robur", 30)
    assert 7 <= found.lobes <= 13
    assert not found.palmate


@pytest.mark.parametrize("length", [200, 700, 3000])
def test_teeth_are_counted_at_any_resolution(length):
    saw = 1 + 0.06 * (ANGLES * 40 / (2 * np.pi) % 1)
    found = stalkless(shape(ellipse(length, 0.7 * length) * saw, 20))
    assert found.teeth == pytest.approx(40, abs=2)
    assert found.lobes == 0


@pytest.mark.parametrize("length", [200, 700, 3000])
def test_noise_and_jpeg_make_no_teeth(length):
    mask = np.pad(shape(ellipse(length, length / 2), 20).mask, 8)
    grey = cv2.GaussianBlur(np.where(mask, 60.0, 200.0), (0, 0), 1.2)
    grey += np.random.default_rng(0).normal(0, 12, grey.shape)
    _, jpeg = cv2.imencode(
        ".jpg", grey.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 40]
    )
    found = stalkless(Region(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE) < 130).parts(most=1)[0])
    assert (found.lobes, found.teeth) == (0, 0)


@pytest.mark.filterwarnings("error")
def test_degenerate_regions_give_finite_numbers():
    rng = np.random.default_rng(0)
    masks = [np.ones(size, bool) for size in [(1, 1), (1, 2), (2, 2), (1, 5), (300, 1), (2, 90)]]
    masks += [np.eye(40, dtype=bool)]
    masks += [rng.random(rng.integers(2, 30, 2)) < rng.uniform(0.1, 0.9) for _ in range(150)]
    for mask in filter(np.any, masks):
        blade, stalk = Region(mask), Region(np.ones((3, 1), bool), 0, -int(rng.integers(3, 6)))
        for found in stalkless(blade), measure(union([blade, stalk]), blade, stalk):
            assert np.isfinite(list(found.fields(0.1).values())).all()
            assert found.length_px > 0
            assert 0 <= found.widest_at <= 1
            assert 0 <= found.solidity <= 1
            assert 0 <= found.circularity <= 1


def test_fields_carry_their_units():
    found = stalkless(Region(np.ones((100, 400), bool)))
    scaled, bare = json.loads(json.dumps(found.fields(0.5))), found.fields(None)
    assert list(scaled) == list(bare)
    assert (scaled["area_px"], scaled["area_mm2"]) == (40000, 10000)
    assert scaled["length_mm"] == scaled["length_px"] / 2
    assert scaled["solidity"] == bare["solidity"] == found.solidity
    assert all((value is None) == ("_mm" in name) for name, value in bare.items())


@pytest.mark.parametrize(
    ("key", "mm_per_px", "text"),
    [
        ("area", None, "38,720 px²"),
        ("area", 0.25, "24.2 cm²"),
        ("area", 0.025, "24 mm²"),
        ("length", None, "400 px"),
        ("length", 0.25, "100 mm"),
        ("width", 0.025, "2.5 mm"),
        ("eaten_share", 0.25, "3.2%"),
        ("aspect_ratio", 0.25, "4.00"),
        ("lobes", 0.25, "0"),
    ],
)
def test_text_is_rounded_for_reading(key, mm_per_px, text):
    blade = Region(np.ones((100, 400), bool)).without(Region(np.ones((32, 40), bool), 30, 30))
    assert BY_KEY[key].text(replace(stalkless(blade), aspect_ratio=4.0012), mm_per_px) == text


def test_a_cut_strip_is_not_measured_from_corner_to_corner():
    found = stalkless(Region(np.ones((100, 400), bool)))
    assert (found.length_px, found.width_px) == pytest.approx((400, 100), abs=1)


def test_leaning_lobes_show_the_tip_of_an_oak_with_no_stalk():
    found = drawn("Quercus robur")
    assert found.tip[1] < found.base[1]
    assert found.widest_at > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_a_compound_leaf_is_measured_along_its_axis(seed):
    found = drawn("Fraxinus sp.", seed=seed)
    assert found.length_px == pytest.approx(600, rel=0.12)
    assert found.tip[0] == pytest.approx(found.base[0], abs=40)
    assert (found.leaflets, found.lobes, found.palmate) == (9, 0, False)


def test_a_hollys_spines_are_teeth_and_not_lobes():
    found = drawn("Ilex aquifolium")
    assert found.lobes == 0
    assert found.teeth >= 10
