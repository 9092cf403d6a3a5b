"""Searches and scores: the guide, collections and the appearance model together."""

from dataclasses import replace

import pytest

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.descriptors.catalog import DESCRIPTORS, OUTLINE_DESCRIPTORS
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.recognition import combined
from leafgui.core.recognition.verdict import Verdict
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage import guide as guides
from leafgui.storage.collection.collection import Collection
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.references import collection_references
from tests.drawings import save
from tests.models import watch_network
from tests.released.test_version_1 import V1

OAK = "Quercus robur"


@pytest.fixture
def collection(leafgui, species, tmp_path):
    leafgui("collection", "add", tmp_path / "mine", species)
    return tmp_path / "mine"


@pytest.fixture
def embedded(monkeypatch):
    return watch_network(monkeypatch)


@pytest.fixture(scope="module")
def cutout():
    return analyse(Picture(leaf_picture(OAK, 9, 240)), Recipe()).leaves[0].cutout


def test_an_outdated_guide_says_so():
    with pytest.raises(LeafguiError, match="Build it again"):
        replace(guides.built_in_guide(), means={}).references(COMBINED)


def test_removing_the_guide_changes_no_score(leafgui, species, monkeypatch, tmp_path):
    call = ("evaluate", species, "--train", 1, "--repeats", 2, "--json")
    before = leafgui(*call).records
    guides.built_in_guide.cache_clear()
    monkeypatch.setattr(guides, "resource", lambda name: tmp_path / name)
    monkeypatch.delattr(combined, "BY_OUTLINE")
    with pytest.raises(LeafguiError):
        guides.built_in_guide()
    assert leafgui(*call).records == before
    assert [each["descriptor"] for each in before] == [d.key for d in OUTLINE_DESCRIPTORS]


def test_a_collection_gives_a_verdict_and_its_nearest_specimens(collection, cutout):
    identifier = Identifier(Search(collection=collection), Task())
    answer = identifier.answer(cutout)
    assert (answer.matches[0].species, answer.verdict) == (OAK, Verdict.MATCH)
    nearest = identifier.nearest(cutout, OAK, 3)
    assert [reference.member.species for reference in nearest] == [OAK] * 3
    assert nearest[0] is identifier.references[answer.matches[0].row]


def test_the_papers_descriptors_give_no_probability(cutout):
    answer = Identifier(Search(DESCRIPTORS["fourier"]), Task()).answer(cutout)
    assert answer.verdict is answer.matches[0].probability is None


def test_appearance_joins_only_where_both_sides_are_in_colour(collection, cutout, embedded):
    search = Search(collection=collection, with_guide=True)
    Identifier(search, Task())
    identifier = Identifier(search, Task())
    assert len(embedded) == 12  # Once for each specimen, and then from the cache.
    grey = replace(cutout, rgb=cutout.rgb[..., [1, 1, 1]])
    assert not identifier.answer(grey).used_appearance
    for plain in (Search(guide=V1 / "drawn.leafguide"), replace(search, appearance=False)):
        assert not Identifier(plain, Task()).answer(cutout).used_appearance
    assert len(embedded) == 12
    answer = identifier.answer(cutout)
    assert (answer.matches[0].species, answer.used_appearance) == (OAK, True)


def test_each_specimen_is_cut_out_once_for_all_that_it_lacks(
    leafgui, collection, embedded, monkeypatch, tmp_path
):
    save(leaf_picture(OAK, 20)[..., [1, 1, 1]], tmp_path / "grey" / OAK / "grey.png")
    leafgui("collection", "add", collection, tmp_path / "grey")
    cut, pressed, mine = [], Collection.pressed, Collection(collection)
    monkeypatch.setattr(Collection, "pressed", lambda c, s: cut.append(s) or pressed(c, s))

    def cuts(*descriptors):
        cut.clear()
        found = collection_references(mine, mine.specimens(), Describer.of(descriptors), Task())
        assert len(found[COMBINED.key].appearances) == 12
        return len(cut)

    assert cuts(COMBINED, DESCRIPTORS["fourier"]) == 13
    assert [cuts(COMBINED), cuts(COMBINED, APPEARANCE)] == [0, 1]
    assert [cuts(COMBINED), cuts(COMBINED, APPEARANCE)] == [0, 0]
    assert len(embedded) == 13


def test_evaluate_can_leave_appearance_out(leafgui, species, embedded):
    leafgui("evaluate", species, "--descriptor", "combined", "--no-appearance")
    assert not embedded
    leafgui("evaluate", species, "--descriptor", "combined", "--descriptor", "appearance")
    assert len(embedded) == 12


def test_appearance_alone_needs_the_model(leafgui, species):
    result = leafgui("evaluate", species, "--descriptor", "appearance", status=1)
    assert result.output.count("leafgui appearance download") == 1


def test_appearance_alone_needs_references_that_have_it(collection, cutout, embedded):
    for search in (Search(APPEARANCE, collection), Search(APPEARANCE)):
        assert Identifier(search, Task()).answer(cutout).matches
    with pytest.raises(LeafguiError, match="only outlines"):
        Identifier(Search(APPEARANCE, guide=V1 / "drawn.leafguide"), Task())


def test_a_collection_s_species_joins_the_guide_s_whatever_its_letter_case(
    leafgui, tmp_path, cutout
):
    save(leaf_picture(OAK, 0), tmp_path / "pictures" / OAK.lower() / "oak.png")
    leafgui("collection", "add", tmp_path / "mine", tmp_path / "pictures")
    identifier = Identifier(Search(collection=tmp_path / "mine", with_guide=True), Task())
    assert identifier.answer(cutout).matches[0].species == OAK
    assert OAK.lower() not in identifier.species


def test_a_collected_species_is_never_outside_the_flora(leafgui, tmp_path, cutout):
    save(leaf_picture(OAK, 0), tmp_path / "pictures" / "Quercus stellata" / "oak.png")
    leafgui("collection", "add", tmp_path / "mine", tmp_path / "pictures")
    search = Search(collection=tmp_path / "mine", with_guide=True, flora="europe")
    best = Identifier(search, Task()).answer(cutout).matches[0]
    assert look_up(best.species).is_outside("europe")
    assert (best.species, best.outside_flora) == ("Quercus stellata", False)
