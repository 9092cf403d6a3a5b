"""The annotation paper's moments, against exact arithmetic and other libraries."""

from fractions import Fraction
from math import factorial

import mahotas
import numpy as np
import pytest
from skimage import measure

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import REGION_DESCRIPTORS
from leafgui.core.descriptors.frames import SIDE_PX, about_centroid
from leafgui.core.descriptors.region_moments import HU, REGION_LEGENDRE, REGION_ZERNIKE
from leafgui.core.descriptors.zernike_hybrid import hybrid_polynomials
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query
from leafgui.storage.guide import built_in_guide

Y, X = np.mgrid[-1:1:201j, -1:1:201j]
DISK = np.hypot(X, Y) <= 1
COMMA = (np.hypot(X, 1.5 * Y) < 0.8) & (np.hypot(X - 0.5, Y - 0.3) > 0.4)


def region(mask, grey=255):
    return Cutout.from_mask(np.dstack([np.uint8(mask * grey)] * 3), mask)


def exact_radial(p, q, r):
    """Eq. 22 in fractions."""
    return sum(
        Fraction((-1) ** s * factorial(p - s), factorial(s))
        / (factorial((p + q) // 2 - s) * factorial((p - q) // 2 - s))
        * r ** (p - 2 * s)
        for s in range((p - q) // 2 + 1)
    )


def test_the_hybrid_matches_exact_arithmetic_to_order_60():
    radii = [Fraction(n, 256) for n in (0, 1, 40, 128, 200, 255, 256)]
    table = hybrid_polynomials(60, np.array(radii, float))
    assert list(table) == [(p, q) for p in range(61) for q in range(p % 2, p + 1, 2)]
    for (p, q), values in table.items():
        assert values == pytest.approx([float(exact_radial(p, q, r)) for r in radii], abs=1e-10)


def test_the_defaults_are_the_papers_7_9_and_10_numbers():
    assert [len(each.describe(region(COMMA))) for each in REGION_DESCRIPTORS] == [7, 9, 10]


def test_hu_agrees_with_scikit_image():
    theirs = measure.moments_hu(measure.moments_normalized(measure.moments_central(COMMA * 1.0)))
    ours = HU.describe(region(COMMA)).astype(float) ** [1, 2, 2, 2, 4, 3, 4]
    assert abs(ours) == pytest.approx(abs(theirs), rel=1e-4)


@pytest.mark.parametrize(("mapping", "radius"), [("over", 1), ("inside", np.sqrt(2))])
def test_zernike_agrees_with_mahotas(mapping, radius):
    ours = REGION_ZERNIKE.with_settings({"order": 12, "mapping": mapping}).describe(region(COMMA))
    square, middle = about_centroid(region(COMMA), "mask"), (SIDE_PX - 1) / 2
    theirs = mahotas.features.zernike_moments(square, radius * SIDE_PX / 2, 12, (middle, middle))
    assert ours / ours[0] == pytest.approx(theirs / theirs[0], abs=1e-4)


def test_a_disk_is_the_first_zernike_polynomial_alone():
    assert REGION_ZERNIKE.describe(region(DISK)) == pytest.approx([1] + [0] * 8, abs=0.06)


def test_a_grey_ramp_is_two_legendre_polynomials():
    ramp = region(np.ones_like(DISK), 255 * (0.5 + 0.4 * X))
    values = REGION_LEGENDRE.with_settings({"levels": "grey", "pose": "upright"}).describe(ramp)
    assert values == pytest.approx([0.5, 0, 0, 0, 0.4, 0, 0, 0, 0, 0], abs=0.02)


@pytest.mark.parametrize("descriptor", REGION_DESCRIPTORS, ids=lambda each: each.key)
def test_they_rank_the_species_of_the_built_in_guide(descriptor):
    guide = built_in_guide()
    ranker = fit_ranker(descriptor, guide.references(descriptor), guide.priors)
    for form in guide.forms[::30]:
        turned = Cutout.from_outline(form.outline[:, ::-1] * (500, -500))
        matches = ranker.answer(Query(descriptor.describe(turned)), top=5).matches
        assert form.species in [match.species for match in matches]
