"""The window, the command line and the Collection workspace all decide about the same leaves."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import Image
from PIL.ExifTags import Base

from leafgui.core.corrections.picking import Remove
from leafgui.core.scale import Dpi, KnownRectangle
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage.collection.collection import Collection
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.store import write_works
from leafgui.workflows.collection.confirmed import add_confirmed
from leafgui.workflows.collection.edit import Delete, Update
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of, saved_work
from tests.drawings import paper, save, with_leaf

LARGE, SMALL = (300, 110), (300, 300)
RGB = with_leaf(with_leaf(paper(), LARGE), SMALL, 200, 90)


class Bench:
    """A picture of two leaves in the folder Salix, and a collection."""

    def __init__(self, folder, leafgui):
        self.source = folder / "scans"
        self.page = Page(PictureFile(save(RGB, self.source / "Salix" / "pair.png")))
        self.collection = Collection.open_or_create(folder / "mine")
        self._leafgui = leafgui

    def name(self, *names):
        labels = tuple(Label(*each) for each in zip((LARGE, SMALL), names, strict=False))
        write_works({key_of(self.page): replace(saved_work(self.page), names=labels)})

    def correct(self, **changes):
        work = saved_work(self.page)
        write_works({key_of(self.page): replace(work, recipe=replace(work.recipe, **changes))})

    def hand_over(self):
        return add_confirmed(self.collection.folder, [self.page], saved_work, Task())

    def add(self, *options):
        return self._leafgui("collection", "add", self.collection.folder, self.source, *options)

    def rename(self, number, name):
        Update({number: {"species": name}}).apply(self.collection)

    def delete(self, *numbers, purge=False):
        Delete(numbers).apply(self.collection)
        if purge:
            self.collection.purge()

    def retag(self, **tags):
        exif = Image.Exif()
        exif.update({Base[name]: value for name, value in tags.items()})
        save(RGB, self.page.file.path, exif=exif)

    @property
    def names(self):
        return [specimen.species for specimen in self.collection.specimens()]

    @property
    def dpi(self):
        return [s.mm_per_px and round(25.4 / s.mm_per_px) for s in self.collection.specimens()]


@pytest.fixture
def bench(tmp_path, leafgui):
    return Bench(tmp_path, leafgui)


@pytest.mark.parametrize("purge", [False, True])
@pytest.mark.parametrize("again", [Bench.hand_over, Bench.add])
def test_a_rename_and_a_deletion_outlast_adding_again(bench, again, purge):
    bench.name("A", "B")
    bench.hand_over()
    bench.rename(1, "C")
    bench.delete(2, purge=purge)
    again(bench)
    assert bench.names == ["C"]
    said = bench.hand_over()
    assert "renamed them in the collection: 1" in said
    assert "deleted them from the collection: 1" in said

    bench.name("D", "E")
    again(bench)
    assert bench.names == ["D", "E"]
    bench.name("A", "E")
    again(bench)
    assert bench.names == ["A", "E"]


def test_an_edit_in_the_collection_beats_an_older_name_that_was_never_handed_over(bench):
    bench.add()
    bench.name("A", "B")
    bench.rename(1, "C")
    bench.hand_over()
    assert bench.names == ["C", "B"]


def test_a_name_taken_back_and_given_again_is_new(bench):
    bench.name("A")
    bench.hand_over()
    bench.delete(1, purge=True)
    bench.name("A", "B")
    bench.hand_over()
    bench.name()
    bench.correct(calibration=Dpi(100))
    bench.hand_over()
    bench.name("A", "B")
    bench.hand_over()
    assert bench.names == ["B", "A"]


def test_the_newer_scale_wins_for_the_whole_page(bench):
    bench.add("--dpi", 300)
    (first, _) = bench.collection.specimens()
    bench.name("A")
    bench.hand_over()
    assert bench.dpi == [300, 300]
    bench.correct(calibration=Dpi(150))
    bench.hand_over()
    assert bench.dpi == [150, 150]
    assert bench.collection.specimens()[0].diameter_mm == pytest.approx(2 * first.diameter_mm)
    bench.correct(calibration=Dpi(200))
    for options in (["--dpi", 600], ["--dpi", 900, "--no-saved"]):
        assert "new scale or outline: 2" in bench.add(*options).stdout
        bench.hand_over()
        bench.add()
        assert bench.dpi == [options[1]] * 2
    bench.add("--dpi", 600, "--saved")
    assert bench.dpi == [200, 200]


def test_a_restored_specimen_has_its_pages_scale(bench):
    bench.add()
    bench.delete(2)
    bench.add("--dpi", 300)
    assert bench.dpi == [300]
    bench.collection.restore([2])
    assert bench.dpi == [300, 300]


def test_a_rectangle_straightens_the_crops_and_a_newer_dpi_undoes_that(bench):
    def shape():
        return bench.collection.pressed(bench.collection.specimens()[0]).parts.shape

    bench.add()
    before = shape()
    bench.correct(calibration=KnownRectangle(((60, 0), (540, 0), (599, 399), (0, 399)), 297, 210))
    bench.add()
    assert shape() != before
    bench.add("--dpi", 300)
    assert (shape(), bench.dpi) == (before, [300, 300])


def test_add_uses_the_windows_work_and_says_so(bench):
    bench.name("A")
    bench.correct(calibration=Dpi(150))
    for _ in range(2):
        assert "saved in the window for 1 page" in bench.add().stderr
        assert (bench.names, bench.dpi) == (["A", "Salix"], [150, 150])
    bench.correct(corrections=(Remove(SMALL),))
    bench.add()
    assert bench.names == ["A"]
    bench.correct(corrections=())
    bench.add()
    assert [specimen.id for specimen in bench.collection.specimens()] == [1, 2]


@pytest.mark.parametrize(("options", "names"), [((), ["A"]), (("--no-saved",), ["Salix"] * 2)])
def test_a_removed_leaf_is_enrolled_only_with_no_saved(bench, options, names):
    bench.name("A")
    bench.correct(corrections=(Remove(SMALL),))
    bench.add(*options)
    assert bench.names == names


def test_a_window_that_knows_nothing_of_a_page_takes_nothing_back(bench):
    bench.correct(corrections=(Remove(SMALL),), calibration=Dpi(150))
    bench.add()
    write_works({key_of(bench.page): Work(Recipe())})
    bench.add()
    assert (bench.names, bench.dpi) == (["Salix"], [150])


@pytest.mark.parametrize("purge", [False, True])
def test_a_deleted_picture_returns_only_when_it_is_asked_for(bench, purge):
    bench.add()
    bench.delete(1, 2, purge=purge)
    other = save(with_leaf(paper()), bench.source / "Tilia" / "other.png")
    assert "deleted them from the collection: 2" in bench.add().stdout
    assert bench.names == ["Tilia"]
    other.unlink()
    bench.add()
    assert sorted(bench.names) == ["Salix", "Salix", "Tilia"]


def test_a_deleted_picture_returns_under_a_new_name(bench):
    save(with_leaf(paper()), bench.source / "Tilia" / "other.png")
    bench.add()
    bench.delete(1, 2)
    (bench.source / "Salix").rename(bench.source / "Olea")
    bench.add()
    assert bench.names == ["Olea", "Olea", "Tilia"]


@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_a_picture_whose_metadata_was_edited_is_not_enrolled_twice(bench, orientation):
    bench.name("A", "B")
    bench.add("--dpi", 300)
    before = bench.collection.specimens()
    bench.retag(Artist="A collector", Orientation=orientation)
    bench.add()
    bench.hand_over()
    assert bench.collection.specimens() == before


def test_nor_is_one_that_was_enrolled_before_pixels_were_recorded(bench):
    bench.add()
    with closing(sqlite3.connect(bench.collection.folder / "collection.sqlite")) as db, db:
        db.execute("UPDATE specimens SET pixels = NULL")
    bench.retag(Artist="A collector")
    bench.add()
    assert len(bench.names) == 2
    save(with_leaf(paper()), bench.page.file.path)
    bench.add()
    assert len(bench.names) == 3
