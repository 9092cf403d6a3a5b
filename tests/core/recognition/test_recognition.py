"""The learned distance, its verdicts, and what joins it."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import rings
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.geometry.outline import area, as_complex, as_points, mirror, trace
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.guide.redrawing import photographed, regrown, with_redrawings
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.space import whitening_for
from leafgui.core.recognition.verdict import OddsCurve, Verdict, odds_of_none
from leafgui.storage.guide import built_in_guide
from tests.blades import blade_outline

OAK, WILLOW, MAPLE, GINKGO = "Quercus robur", "Salix fragilis", "Acer palmatum", "Ginkgo biloba"


def described(outline):
    return Query(COMBINED.describe(Cutout.from_outline(outline)))


@cache
def leaf(kind, seed):
    return described(blade_outline(kind, seed))


def references(**leaves):
    return References.of(
        [name for name, group in leaves.items() for _ in group],
        [each for group in leaves.values() for each in group],
    )


def taught(known, with_guide=False):
    guide = built_in_guide()
    searched = known + guide.references(COMBINED) if with_guide else known
    return fit_ranker(COMBINED, searched, guide.priors)


def best(answer):
    return answer.matches[0].species


def test_the_tip_of_a_teardrop_is_its_point():
    angles = np.linspace(0, 2 * np.pi, 500, endpoint=False)
    drop = as_points((np.cos(angles) + 0.6j * np.sin(angles) * np.sin(angles / 2)) * 1j)
    ring = rings.ring_of(np.roll(drop, 123, axis=0), 256)
    assert rings.tip_weights(ring).argmax() == ring.imag.argmax()
    assert rings.symmetry(ring).max() == pytest.approx(1, abs=1e-3)


def test_a_circle_turns_evenly():
    turns, slack = rings.bends(np.exp(2j * np.pi * np.arange(360) / 360), np.array([30]))
    assert turns == pytest.approx(np.pi / 6)
    assert slack == pytest.approx(1 - 3 / np.pi, abs=1e-4)


def test_whitening_gives_the_mahalanobis_distance_of_the_shrunk_covariance():
    rng = np.random.default_rng(0)
    within = np.cov(rng.normal(size=(5, 5)) @ rng.normal(size=(5, 50)))
    a, b = rng.normal(size=(2, 5))
    expected = mahalanobis(a, b, np.linalg.inv(0.85 * within + 0.15 * np.diag(np.diag(within))))
    found = np.linalg.norm((a - b) @ whitening_for(within, np.zeros((1, 5)), 0.15))
    assert found == pytest.approx(expected, rel=1e-4)


def test_without_a_prior_it_learns_to_ignore_what_varies_within_species():
    rng = np.random.default_rng(1)

    def some(centre, count):
        return [Query(row) for row in rng.normal([centre, *[0] * 9], [0.1, *[20] * 9], (count, 10))]

    ranker = fit_ranker(COMBINED, references(a=some(0, 40), b=some(1, 40)))
    answers = [ranker.answer(each) for each in some(1, 20)]
    assert {best(answer) for answer in answers} == {"b"}
    assert answers[0].verdict is answers[0].matches[0].probability is None


def test_pose_face_and_resolution_do_not_change_the_answer():
    ranker = taught(built_in_guide().references(COMBINED))
    outline = blade_outline(MAPLE, 0)
    first = ranker.answer(described(outline)).matches[0]
    moved = as_points(as_complex(mirror(outline)) * 3 * np.exp(2j))
    assert ranker.answer(described(moved)).matches[0].distance == pytest.approx(
        first.distance, 1e-3
    )
    coarse = enclosed_by(outline * 250 / np.ptp(outline, axis=0).max()).outline
    assert best(ranker.answer(described(coarse))) == first.species


@pytest.mark.parametrize("count", [1, 4])
def test_a_small_collection_knows_its_own_and_no_others(count):
    known = references(**{kind: [leaf(kind, n) for n in range(count)] for kind in (OAK, WILLOW)})
    ranker = taught(known)
    for kind in (OAK, WILLOW):
        answer = ranker.answer(leaf(kind, 9))
        assert (best(answer), answer.verdict) == (kind, Verdict.MATCH)
    assert ranker.answer(leaf(MAPLE, 0)).verdict is Verdict.UNKNOWN


def test_one_leaf_teaches_a_species_beside_the_guide():
    ranker = taught(references(ginkgo=[leaf(GINKGO, 0)]), with_guide=True)
    assert {best(ranker.answer(leaf(GINKGO, seed))) for seed in (1, 2, 3)} == {"ginkgo"}
    assert best(ranker.answer(leaf(MAPLE, 0))).startswith("Acer")


def test_one_juvenile_among_adults_is_a_form_of_its_species():
    adults = [leaf(WILLOW, seed) for seed in range(4)]
    ranker = taught(references(two=[*adults, leaf(MAPLE, 0)], oak=[leaf(OAK, 0), leaf(OAK, 1)]))
    juvenile = ranker.answer(leaf(MAPLE, 1))
    assert (best(juvenile), juvenile.matches[0].row) == ("two", 4)
    assert juvenile.verdict is ranker.answer(leaf(WILLOW, 9)).verdict is Verdict.MATCH
    assert ranker.nearest(leaf(MAPLE, 1), "two", 2)[0] == 4


def test_size_parts_twins_only_when_both_sides_have_it():
    twins = {"small": 30, "large": 120}
    ranker = taught(
        references(**{k: [replace(leaf(OAK, 0), diameter_mm=v)] for k, v in twins.items()})
    )
    for name, size in twins.items():
        answer = ranker.answer(replace(leaf(OAK, 1), diameter_mm=1.1 * size))
        assert (best(answer), answer.verdict) == (name, Verdict.MATCH)
    unsized = ranker.answer(leaf(OAK, 1))
    assert unsized.matches[0].distance == pytest.approx(unsized.matches[1].distance)
    assert unsized.verdict is Verdict.UNSURE


def look_of(species):
    """The appearance of one of the guide's forms in colour."""
    guide = built_in_guide()
    row = next(n for n, f in enumerate(guide.forms) if f.species == species and f.in_colour)
    return guide.means[APPEARANCE.cache_key][row]


def test_appearance_parts_twins_and_takes_nothing_from_species_that_lack_it():
    beech, lime = look_of("Fagus sylvatica"), look_of("Tilia cordata")
    known = references(
        beech=[replace(leaf(OAK, 0), appearance=beech)],
        lime=[replace(leaf(OAK, 0), appearance=lime)],
        grey=[leaf(WILLOW, 0)],
    )
    ranker = taught(known)
    plain, coloured = leaf(OAK, 1), replace(leaf(OAK, 1), appearance=0.8 * lime + 0.2 * beech)
    assert best(ranker.answer(coloured)) == "lime"
    assert ranker.answer(coloured).used_appearance
    assert not ranker.answer(plain).used_appearance
    assert best(ranker.answer(replace(leaf(WILLOW, 1), appearance=lime))) == "grey"


def test_a_species_outside_the_flora_is_listed_only_if_it_is_far_nearer():
    twins = references(here=[leaf(OAK, 0)], there=[leaf(OAK, 0)], willow=[leaf(WILLOW, 0)])
    ranker, outside = taught(twins), {"there", "willow"}
    oak, willow = (ranker.answer(leaf(kind, 1), outside=outside) for kind in (OAK, WILLOW))
    assert [(m.species, m.outside_flora) for m in oak.matches] == [("here", False)]
    assert oak.verdict is Verdict.MATCH
    assert [(m.species, m.outside_flora) for m in willow.matches] == [
        ("willow", True),
        ("here", False),
    ]


def test_a_filter_applies_before_the_probabilities():
    ranker = taught(references(a=[leaf(OAK, 0)], b=[leaf(OAK, 0)], c=[leaf(WILLOW, 0)]))
    assert ranker.answer(leaf(OAK, 1)).verdict is Verdict.UNSURE
    assert ranker.answer(leaf(OAK, 1), among={"a", "c"}).verdict is Verdict.MATCH
    assert ranker.answer(leaf(OAK, 1), among={"c"}).verdict is Verdict.UNKNOWN
    assert ranker.answer(leaf(OAK, 1), among=set()).matches == ()


@pytest.mark.parametrize("key", ["combined", "fourier"])
def test_pooled_leaves_outvote_an_odd_one(key):
    def query(kind, seed):
        return Query(DESCRIPTORS[key].describe(Cutout.from_outline(blade_outline(kind, seed))))

    known = references(oak=[query(OAK, 0)], willow=[query(WILLOW, 0)])
    ranker = fit_ranker(DESCRIPTORS[key], known, built_in_guide().priors)
    odd = query(WILLOW, 1)
    assert best(ranker.answer(odd)) == "willow"
    assert best(ranker.answer(odd, *(query(OAK, seed) for seed in (1, 2, 3)))) == "oak"


@pytest.mark.parametrize(
    ("distances", "verdict", "genus"),
    [
        ((0.1, 0.4, 0.9), Verdict.MATCH, None),
        ((0.2, 0.2, 0.9), Verdict.UNSURE, "Quercus"),
        ((0.2, 0.9, 0.2), Verdict.UNSURE, None),
        ((0.6, 0.7, 0.9), Verdict.UNKNOWN, None),
        ((np.inf,) * 3, Verdict.UNKNOWN, None),
    ],
)
def test_verdicts(distances, verdict, genus):
    species = ["Quercus robur", "Quercus_Petraea", "Acer campestre"]
    assert OddsCurve(4, 0.4, 0.6).judge(species, np.array(distances)) == (verdict, genus)


def test_a_genus_of_one_species_is_never_named_alone():
    judged = OddsCurve(4, 0.4, 0.99).judge(["Ginkgo biloba", "Acer campestre"], np.array([0.25, 1]))
    assert judged == (Verdict.UNSURE, None)


def test_probabilities_leave_room_for_none_of_these():
    found = OddsCurve(2, 0.4, 0.6).probabilities(np.array([0.2, 0.4]))
    assert found == pytest.approx(np.array([4, 1]) / (5 + odds_of_none(2)))
    assert 0 < odds_of_none(2) < odds_of_none(100) == 1


def test_leaves_that_agree_are_surer_together():
    one, distances = OddsCurve(5, 0.4, 0.6), np.array([0.2, 0.22])
    assert one.for_pooled(1) == one
    assert one.for_pooled(3).probabilities(distances)[0] > one.probabilities(distances)[0]


def test_redrawings_differ_but_keep_their_kind():
    ranker = taught(references(**{kind: [leaf(kind, 0)] for kind in (OAK, WILLOW, MAPLE)}))
    rng = np.random.default_rng(0)
    for kind in (OAK, WILLOW, MAPLE):
        redrawn = photographed(regrown(blade_outline(kind, 0), rng), rng)
        match = ranker.answer(described(redrawn)).matches[0]
        assert area(redrawn) > 0
        assert (match.species, match.distance > 1e-4) == (kind, True)


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("with_prior", [False, True])
def test_one_species_of_identical_leaves_still_ranks(copies, with_prior):
    prior = built_in_guide().priors if with_prior else None
    ranker = fit_ranker(COMBINED, references(oak=[leaf(OAK, 0)] * copies), prior)
    assert np.isfinite(ranker.measure([leaf(OAK, 0), leaf(MAPLE, 0)])[0]).all()


@pytest.mark.parametrize("shape", [(1, 1), (1, 80), (3, 900), (40, 40)])
def test_odd_shapes_can_be_redrawn(shape):
    assert np.isfinite(with_redrawings(trace(np.ones(shape, bool)), np.random.default_rng(0))).all()
