"""What every descriptor of the outline or the region in the catalog promises."""

from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS, REGION_DESCRIPTORS
from leafgui.core.descriptors.descriptor import Invariance
from leafgui.core.geometry.outline import as_complex, as_points, mirror
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.parameters import Number
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query, References
from leafgui.storage.guide import built_in_guide

DESCRIPTORS = {
    descriptor.key: descriptor for descriptor in OUTLINE_DESCRIPTORS + REGION_DESCRIPTORS
}
ANGLES = np.linspace(0, 2 * np.pi, 720, endpoint=False)


def leaf(width, lobes, depth):
    """A lopsided egg about 400 pixels long, so that no symmetry can hide a fault."""
    radii = 1 + depth * np.cos(lobes * ANGLES + 0.4) + 0.06 * np.sin(2 * ANGLES)
    across = width * np.sin(ANGLES) * (1 - 0.3 * np.cos(ANGLES))
    return as_points(200 * radii * (np.cos(ANGLES) + 1j * across))


SHAPES = {
    "narrow": leaf(0.2, 3, 0.05),
    "ovate": leaf(0.6, 3, 0.05),
    "lobed": leaf(0.7, 5, 0.3),
    "wavy": leaf(0.45, 9, 0.15),
}

# Each is given an outline and an amount from 0 to 1.
CHANGES = {
    Invariance.SHIFT: lambda outline, amount: outline + amount * np.array([5000.3, -731.7]),
    Invariance.ROTATION: lambda outline, amount: turned(outline, 360 * amount),
    Invariance.SCALE: lambda outline, amount: outline * (0.3 + 2 * amount),
    Invariance.STARTING_POINT: lambda outline, amount: np.roll(outline, int(719 * amount), axis=0),
    Invariance.MIRROR: lambda outline, amount: mirror(outline),
}


def turned(outline, degrees):
    return as_points(as_complex(outline) * np.exp(1j * np.radians(degrees)))


def scanned(outline):
    """The shape as pixels, traced afresh."""
    mask = np.pad(enclosed_by(outline).mask, 2)
    return Cutout.from_mask(cv2.cvtColor(np.uint8(255) * ~mask, cv2.COLOR_GRAY2RGB), mask)


def distance(descriptor, query, reference):
    return descriptor.distances(descriptor.describe(query), descriptor.describe(reference)[None])[0]


def smallest_gap(descriptor, make):
    pairs = combinations([make(outline) for outline in SHAPES.values()], 2)
    return min(distance(descriptor, *pair) for pair in pairs)


def claims(*invariances, among=OUTLINE_DESCRIPTORS + REGION_DESCRIPTORS):
    return [
        pytest.param(descriptor, invariance, id=f"{key}-{invariance.name}")
        for key, descriptor in DESCRIPTORS.items()
        for invariance in invariances
        if descriptor in among and invariance in descriptor.invariances
    ]


every_descriptor = pytest.mark.parametrize("descriptor", DESCRIPTORS.values(), ids=DESCRIPTORS)


@pytest.mark.parametrize(
    ("descriptor", "invariance"), claims(*Invariance, among=OUTLINE_DESCRIPTORS)
)
def test_claimed_invariances_hold(descriptor, invariance):
    tolerance = 0.001 * smallest_gap(descriptor, Cutout.from_outline)

    @given(st.sampled_from(list(SHAPES)), st.floats(0, 1))
    def check(name, amount):
        changed = Cutout.from_outline(CHANGES[invariance](SHAPES[name], amount))
        assert distance(descriptor, changed, Cutout.from_outline(SHAPES[name])) < tolerance

    check()


@pytest.mark.parametrize(
    ("descriptor", "invariance"), claims(*Invariance, among=REGION_DESCRIPTORS)
)
def test_claimed_invariances_of_regions_hold_as_far_as_pixels_allow(descriptor, invariance):
    tolerance = 0.1 * smallest_gap(descriptor, Cutout.from_outline)
    for outline in SHAPES.values():
        changed = Cutout.from_outline(CHANGES[invariance](2 * outline, 0.2))
        assert distance(descriptor, changed, Cutout.from_outline(2 * outline)) < tolerance


@pytest.mark.parametrize(
    ("descriptor", "invariance"), claims(Invariance.ROTATION, Invariance.SCALE, Invariance.MIRROR)
)
def test_claimed_invariances_survive_pixels(descriptor, invariance):
    tolerance = 0.4 * smallest_gap(descriptor, scanned)
    for outline in SHAPES.values():
        for amount in (0.125, 0.37, 0.58, 0.9):
            changed = scanned(CHANGES[invariance](outline, amount))
            assert distance(descriptor, changed, scanned(outline)) < tolerance


@pytest.mark.parametrize(("descriptor", "invariance"), claims(*Invariance))
def test_the_ranker_finds_a_changed_shape(descriptor, invariance):
    shapes = [Query(descriptor.describe(scanned(outline))) for outline in SHAPES.values()]
    ranker = fit_ranker(descriptor, References.of(list(SHAPES), shapes), built_in_guide().priors)
    for name, outline in SHAPES.items():
        changed = Query(descriptor.describe(scanned(CHANGES[invariance](outline, 0.2))))
        first, second = ranker.answer(changed, top=2).matches
        assert first.species == name
        assert first.distance < 0.5 * second.distance


@every_descriptor
def test_different_shapes_differ_more_than_leaves_of_a_kind(descriptor):
    references = np.array([descriptor.describe(scanned(outline)) for outline in SHAPES.values()])
    for row, outline in enumerate(SHAPES.values()):
        sibling = descriptor.describe(scanned(outline * (1, 1.03)))
        distances = descriptor.distances(sibling, references)
        assert np.delete(distances, row).min() > 2 * distances[row] > 0


@every_descriptor
@pytest.mark.parametrize(
    "cutout",
    [
        Cutout.from_outline(np.array([[0.0, 0], [9, 0], [9, 9], [0, 9]])),
        Cutout.from_outline(as_points(50 * np.exp(1j * ANGLES))),
        *(
            Cutout.from_mask(np.zeros((*mask.shape, 3), np.uint8), mask)
            for mask in (np.ones((1, 1), bool), np.ones((1, 80), bool), np.eye(60, dtype=bool))
        ),
    ],
    ids=["square", "circle", "pixel", "line", "diagonal"],
)
def test_odd_shapes_give_numbers(descriptor, cutout):
    values = descriptor.describe(cutout)
    assert values.shape == descriptor.describe(scanned(SHAPES["ovate"])).shape
    assert np.isfinite(values).all()
    assert descriptor.distances(values, values[None]) == pytest.approx(0, abs=1e-4)


@every_descriptor
def test_the_mean_of_one_leaf_lying_in_many_ways_is_that_leaf(descriptor):
    outline = SHAPES["lobed"]
    changed = [CHANGES[each](outline, 0.4) for each in descriptor.invariances]
    rows = np.array([descriptor.describe(Cutout.from_outline(each)) for each in changed])
    distances = descriptor.distances(rows[0], descriptor.mean(rows)[None])
    share = 0.1 if descriptor in REGION_DESCRIPTORS else 0.001  # Pixels round the region.
    assert distances[0] < share * smallest_gap(descriptor, Cutout.from_outline)


@every_descriptor
def test_many_references_give_the_same_distances_as_one_at_a_time(descriptor):
    rows = np.array([descriptor.describe(scanned(outline)) for outline in SHAPES.values()])
    singly = [descriptor.distances(rows[0], row[None])[0] for row in rows]
    together = descriptor.distances(rows[0], np.tile(rows, (150, 1)))
    assert together == pytest.approx(np.tile(singly, 150), rel=1e-4, abs=1e-6)
    assert descriptor.distances(rows[0], rows[:0]).shape == (0,)


@every_descriptor
@pytest.mark.parametrize("end", ["low", "high"])
def test_settings_work_at_the_ends_of_their_ranges(descriptor, end):
    numbers = [p for p in descriptor.parameters if isinstance(p, Number)]
    choices = {
        p.key: p.options[-(end == "high")][0] for p in descriptor.parameters if p not in numbers
    }
    extreme = descriptor.with_settings({p.key: getattr(p, end) for p in numbers} | choices)
    assert 0 < distance(extreme, scanned(SHAPES["narrow"]), scanned(SHAPES["lobed"])) < np.inf
