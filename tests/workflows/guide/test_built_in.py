"""The guide that ships."""

import numpy as np
import pytest

from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS
from leafgui.core.descriptors.learned import APPEARANCE
from leafgui.storage.guide import built_in_guide, read_guide
from leafgui.storage.resources import resource
from leafgui.storage.species.tables import look_up
from leafgui.workflows.guide.built_in import FEWEST_PICTURES, SETS

COMMON = (
    "sycamore, sugar maple, hornbeam, horse chestnut, rowan, small-leaved lime, sessile oak,"
    " London plane, walnut, ash, white willow, aspen"
)


@pytest.fixture(scope="module")
def guide():
    return built_in_guide()


def test_it_is_current_and_credits_every_source(guide):
    assert set(guide.means) == {each.cache_key for each in (*OUTLINE_DESCRIPTORS, APPEARANCE)}
    assert set(guide.credit.splitlines()) == {each.credit for each in SETS}
    assert {form.source for form in guide.forms} == {each.title for each in SETS}


def test_it_knows_the_common_trees_in_colour(guide):
    known = {look_up(form.species).common_name for form in guide.forms if form.in_colour}
    assert known >= set(COMMON.split(", "))
    assert len({form.species for form in guide.forms}) >= 320


def test_every_species_has_its_correct_name_and_a_note(guide):
    for name in {form.species for form in guide.forms}:
        assert (look_up(name).name, bool(look_up(name).note)) == (name, True)


def test_common_compound_species_are_known_as_leaflets_too(guide):
    leaflets = {look_up(form.species).common_name for form in guide.forms if form.leaflet}
    assert leaflets >= {"ash", "rowan", "walnut", "horse chestnut"}


def test_it_is_small_and_gives_no_leaf_away(guide):
    assert resource("built-in.leafguide").stat().st_size < 25e6
    assert min(form.count for form in guide.forms) >= FEWEST_PICTURES
    assert "Kew" not in [form.source for form in guide.forms if form.species == "Populus nigra"]


def test_mapping_it_gives_what_reading_it_does(guide):
    read = read_guide(resource("built-in.leafguide"))
    assert np.array_equal(guide.components, read.components)
    assert np.array_equal(guide.scenes.transform, read.scenes.transform)
    assert all(np.array_equal(guide.means[key], read.means[key]) for key in read.means)


def test_a_guide_whose_priors_lack_their_transforms_gets_the_same_ones(guide, tmp_path):
    with np.load(resource("built-in.leafguide")) as stored:
        kept = [name for name in stored if name.startswith("scenes") or "transform" not in name]
        np.savez(tmp_path / "older.npz", **{name: stored[name] for name in kept})
    older = read_guide(tmp_path / "older.npz").priors
    for name in ("outline", "appearance", "silhouette"):
        found, wanted = (getattr(each, name).transform for each in (older, guide.priors))
        assert np.linalg.norm(found - wanted) < 2e-3 * np.linalg.norm(wanted)
