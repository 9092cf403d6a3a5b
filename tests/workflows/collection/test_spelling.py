"""Another letter case is the same species, however the name enters a collection."""

import shutil

import pytest

from leafgui.core.species import Spellings
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage.collection.collection import Collection
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.collection.confirmed import add_confirmed
from leafgui.workflows.collection.edit import Rename, Update
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.collection.table_import import import_table
from leafgui.workflows.pages.pages import Page
from tests.drawings import paper, save, with_leaf

OAK, ELM = "Quercus robur", "Ulmus minor"


def picture(folder, length):
    return save(with_leaf(paper(), (300, 200), length, 100), folder / f"{length}.png")


def add(folder, source):
    return enrol(folder, [source], Recipe(), Task())


def names(collection):
    return [specimen.species for specimen in collection.specimens()]


@pytest.fixture
def collection(tmp_path):
    for species, length in ((OAK, 200), (OAK, 220), (ELM, 240)):
        picture(tmp_path / "scans" / species, length)
    add(tmp_path / "mine", tmp_path / "scans")
    return Collection(tmp_path / "mine")


def test_a_spelling_in_use_wins_and_a_new_one_is_kept():
    spelling = Spellings(["Érable", OAK.upper(), OAK, OAK.lower()])
    typed = ["e\u0301RABLE", "quercus  Robur", OAK.lower(), "my elm", "My Elm", "Erable"]
    kept = ["Érable", OAK, OAK.lower(), "my elm", "my elm", "Erable"]
    assert list(map(spelling.of, typed)) == kept


def test_an_edit(collection):
    Update({1: {"species": OAK.upper()}, 3: {"species": OAK.lower()}}).apply(collection)
    assert names(collection) == [OAK] * 3


def test_a_rename_merges_and_keeps_the_leaf_type(collection):
    collection.update({}, {OAK: False, ELM: True})
    undo = Rename(ELM, OAK.lower()).apply(collection)
    assert (names(collection), collection.leaf_types()) == ([OAK] * 3, {OAK: False})
    undo.apply(collection)
    assert names(collection) == [OAK, OAK, ELM]


def test_a_whole_species_can_be_respelled_and_restored_specimens_follow(collection):
    collection.delete([1])
    Rename(OAK, OAK.upper()).apply(collection)
    collection.restore([1])
    assert names(collection) == [OAK.upper(), OAK.upper(), ELM]


def test_two_spellings_from_before_can_be_merged_and_that_undone(collection):
    collection.update({1: {"species": OAK.lower()}}, exactly=True)
    undo = Rename(OAK.lower(), OAK).apply(collection)
    assert names(collection) == [OAK, OAK, ELM]
    undo.apply(collection)
    assert names(collection) == [OAK.lower(), OAK, ELM]


def test_a_table(collection, tmp_path):
    table = tmp_path / "names.csv"
    table.write_text(f"id,species\n1,{OAK.lower()}\n3,{OAK.lower()}\n3,{OAK.upper()}\n")
    report = import_table(collection.folder, table, Task())
    assert (names(collection), list(report.before)) == ([OAK] * 3, [3])


def test_a_folder_of_new_and_known_pictures(collection, tmp_path):
    more = shutil.copytree(tmp_path / "scans" / OAK, tmp_path / "more" / OAK.lower())
    picture(more, 260)
    report = add(collection.folder, more.parent)
    assert (report.known, report.problems, names(collection)) == (2, [], [OAK, OAK, ELM, OAK])


def test_another_collection(collection, tmp_path):
    picture(tmp_path / "more" / OAK.lower(), 260)
    add(tmp_path / "theirs", tmp_path / "more")
    Collection(tmp_path / "theirs").update({}, {OAK.lower(): False})
    add(collection.folder, tmp_path / "theirs")
    assert (names(collection), collection.leaf_types()) == ([OAK, OAK, ELM, OAK], {OAK: False})


def test_a_name_from_the_window(collection, tmp_path):
    pages = [Page(PictureFile(picture(tmp_path, 260)))]
    work = Work(names=(Label((300, 200), OAK.upper()),))
    add_confirmed(collection.folder, pages, lambda *_: work, Task())
    assert "Already there: 1" in add_confirmed(collection.folder, pages, lambda *_: work, Task())
    assert names(collection) == [OAK, OAK, ELM, OAK]
