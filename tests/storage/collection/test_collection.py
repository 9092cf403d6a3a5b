import re
import shutil

import pytest

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.species import name_in
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.placing import Offer, Placement
from leafgui.storage.collection.specimens import Origin
from leafgui.workflows.collection.edit import Rename
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.collection.misnamed import possibly_misnamed
from leafgui.workflows.identify.identify import Identifier, Search
from tests.drawings import paper, save, with_leaf

PAGE = Origin("page.png", "a" * 64, 1)


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory, species):
    folder = tmp_path_factory.mktemp("enrolled")
    enrol(folder, [species], Recipe(), Task())
    return folder


@pytest.fixture
def collection(tmp_path, enrolled):
    return Collection(shutil.copytree(enrolled, tmp_path / "herbář"))


@pytest.fixture
def empty(tmp_path):
    return Collection.open_or_create(tmp_path / "empty")


def leaves(*lenses):
    """Largest first, from (centre, length, width, angle)."""
    page = paper()
    for lens in lenses:
        page = with_leaf(page, *lens)
    return analyse(Picture(page), Recipe()).leaves


def confirm(collection, named):
    names, leaves = zip(*named, strict=True)
    return collection.place(Offer(PAGE, Recipe(), leaves, names))


def names(collection):
    return [specimen.species for specimen in collection.specimens()]


def test_a_picture_added_twice_is_recognised_even_after_renaming(collection, species):
    Rename("Quercus robur", "Oak").apply(collection)
    report = enrol(collection.folder, [species], Recipe(), Task())
    assert (report.added, report.known, report.problems) == (0, 12, [])


def test_a_known_picture_under_another_name_is_reported(collection, species, tmp_path):
    shutil.copytree(species / "Quercus robur", tmp_path / "more" / "Quercus petraea")
    report = enrol(collection.folder, [tmp_path / "more"], Recipe(), Task())
    assert report.added == 0
    assert "already in the collection as Quercus robur" in report.problems[0]


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("Acer_campestre_12", "Acer campestre"),
        ("Acer campestre (2)", "Acer campestre"),
        ("Tilia_x_europaea_3b", "Tilia x europaea"),
        ("Populus_nigra_var_italica_1", "Populus nigra var italica"),
        ("IMG_0012", ""),
        ("Scan_12", ""),
    ],
)
def test_names_in_file_names(stem, name):
    assert name_in(stem) == name


def test_loose_pictures_are_named_from_their_files(empty, tmp_path):
    alone = save(leaf_picture("Quercus robur", 0, 200), tmp_path / "Quercus_robur_12.png")
    save(leaf_picture("Acer palmatum", 0, 200), tmp_path / "loose" / "Acer_palmatum_1.png")
    save(leaf_picture("Acer palmatum", 1, 200), tmp_path / "loose" / "IMG_1.png")
    renamed = {name: name.upper() for name in ("Quercus robur", "Acer palmatum")}
    report = enrol(empty.folder, [alone, tmp_path / "loose"], Recipe(), Task(), renamed=renamed)
    assert names(empty) == ["QUERCUS ROBUR", "ACER PALMATUM"]
    assert ["IMG_1.png" in problem for problem in report.problems] == [True]


def test_a_group_is_the_plant_or_else_the_page(collection, empty, species):
    assert not any(specimen.plant for specimen in collection.specimens())
    assert len({specimen.group for specimen in collection.specimens()}) == 12
    enrol(empty.folder, [species], Recipe(), Task(), re.compile(r"plant\d"))
    assert any(specimen.plant for specimen in empty.specimens())
    assert {specimen.group for specimen in empty.specimens()} == {"plant0", "plant1"}


@pytest.mark.parametrize("bad", [{99: {"notes": "x"}}, {2: {"species": " "}}, {2: {"key": "x"}}])
def test_an_update_is_made_whole_or_not_at_all(collection, bad):
    before = collection.specimens()
    with pytest.raises(LeafguiError):
        collection.update({1: {"species": "Other"}, **bad})
    assert collection.specimens() == before
    assert len(collection.history(before[0])) == 1


def test_a_corrected_leaf_is_updated_whatever_its_number(empty):
    left, right = leaves(((150, 200), 250, 100, 90), ((450, 200), 220, 90, 90))
    assert confirm(empty, [("Left", left), ("Right", right)]) == {Placement.ADDED: 2}
    empty.update({2: {"notes": "kept"}})
    right, left = leaves(((150, 170), 150, 60, 90), ((450, 200), 300, 120, 90))
    assert confirm(empty, [("Other", right), ("Left", left)]) == {
        Placement.RENAMED: 1,
        Placement.UNCHANGED: 1,
    }
    first, second = empty.specimens()
    assert (first.species, second.species, second.notes) == ("Left", "Other", "kept")
    assert empty.record(second).bbox == right.tissue.bbox
    assert empty.pressed(second).parts.shape == right.pressed.parts.shape


def test_slanting_neighbours_that_share_a_box_stay_apart(empty):
    for leaf in leaves(((270, 200), 380, 40, 45), ((350, 200), 380, 40, 45)):
        confirm(empty, [("Salix", leaf)])
    assert len(empty.specimens()) == 2


def test_pieces_joined_into_one_leaf_leave_one_specimen(empty):
    pieces = leaves(((200, 200), 150, 60, 0), ((400, 200), 150, 60, 0))
    confirm(empty, [("Rosa", piece) for piece in pieces])
    whole = leaves(((300, 200), 440, 150, 0))
    empty.place(Offer(PAGE, Recipe(), whole, ["Rosa"], retrace=True))
    assert (len(empty.specimens()), len(empty.deleted())) == (1, 1)


def test_restoring_never_doubles_a_leaf_that_was_added_again(collection):
    spare = shutil.copytree(collection.folder, collection.folder.with_name("spare"))
    Collection(spare).delete(range(2, 13))
    collection.delete([1])
    assert enrol(collection.folder, [spare], Recipe(), Task()).added == 1
    collection.delete([2])
    collection.restore([1, 2])
    assert (len(collection.specimens()), collection.deleted()) == (12, [1])


def test_purging_removes_only_what_was_deleted(collection):
    gone, kept, *_ = collection.specimens()
    stranger = collection.crops.paths(gone.key)[0].with_name("mine.jpg")
    stranger.touch()
    collection.delete([gone.id])
    collection.purge()
    paths = *collection.crops.paths(gone.key), *collection.crops.paths(kept.key), stranger
    assert [path.exists() for path in paths] == [False, False, True, True, True]


def test_a_collection_is_a_source_with_all_that_it_knows(collection, empty):
    collection.update({1: {"species": "Maple", "place": "Brno"}}, {"Maple": True})
    collection.credit = "Drawn"
    collection.delete([12])
    reports = [enrol(empty.folder, [collection.folder], Recipe(), Task()) for _ in range(2)]
    assert [(report.added, report.known) for report in reports] == [(11, 0), (0, 11)]
    copy, original = empty.specimens()[0], collection.specimens()[0]
    assert (copy.place, empty.history(copy)) == ("Brno", collection.history(original))
    assert (empty.credit, empty.leaf_types()) == ("Drawn", {"Maple": True})


def test_the_users_leaf_type_drives_the_filter_and_follows_a_new_name(collection):
    collection.update({}, {"Salix fragilis": True})
    undo = Rename("Salix fragilis", "Willow").apply(collection)
    simple = Identifier(Search(collection=collection.folder, leaf_type="simple"), Task())
    assert simple.species == {"Acer palmatum", "Quercus robur"}
    undo.apply(collection)
    assert collection.leaf_types() == {"Salix fragilis": True}


def test_a_wrong_name_is_found_with_the_right_one(collection):
    assert possibly_misnamed(collection, collection.specimens(), Task()) == {}
    collection.update({1: {"species": "Salix fragilis"}})
    assert possibly_misnamed(collection, collection.specimens(), Task()) == {1: "Acer palmatum"}


@pytest.mark.parametrize("name", ["../x", "<b>", "'); DROP TABLE specimens; --", "=1+1"])
def test_a_name_stays_text(empty, tmp_path, leafgui, name):
    confirm(empty, [(name, *leaves(((300, 200), 250, 100, 0)))])
    (listed,) = leafgui("collection", "list", empty.folder, "--json").records
    assert listed["species"] == name
    assert list(tmp_path.iterdir()) == [empty.folder]
    assert {path.name for path in empty.folder.iterdir()} == {"collection.sqlite", "leaves"}
