import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.errors import LeafguiError
from leafgui.core.recipe import Recipe
from leafgui.core.task import Task
from leafgui.storage.collection import Collection
from leafgui.workflows.enrol import enrol
from leafgui.workflows.references import collection_references


@pytest.fixture
def collection(tmp_path, species):
    enrol(tmp_path / "herbář", [species], Recipe(), Task())
    return Collection(tmp_path / "herbář")


def values(collection):
    specimens = collection.specimens()
    return collection_references(collection, specimens, DESCRIPTORS["fourier"], Task()).values


def test_a_picture_added_twice_is_recognised(collection, species):
    report = enrol(collection.folder, [species], Recipe(), Task())
    assert (report.added, report.known, len(collection.specimens())) == (0, 12, 12)


def test_a_known_picture_under_another_name_is_reported(collection, species, tmp_path):
    shutil.copytree(species / "Quercus robur", tmp_path / "more" / "Quercus petraea")
    report = enrol(collection.folder, [tmp_path / "more"], Recipe(), Task())
    assert report.added == 0
    assert "already in the collection as Quercus robur" in report.problems[0]


def test_a_damaged_cache_is_rebuilt(collection):
    before = values(collection)
    (cache,) = (collection.folder / "cache").iterdir()
    cache.write_bytes(cache.read_bytes()[:500])
    assert np.array_equal(values(collection), before)


def test_a_newer_collection_is_refused_untouched(collection):
    catalogue = collection.folder / "collection.sqlite"
    with closing(sqlite3.connect(catalogue)) as db:
        db.execute("PRAGMA user_version = 999")
    before = catalogue.read_bytes()
    with pytest.raises(LeafguiError, match="newer"):
        Collection(collection.folder)
    assert catalogue.read_bytes() == before
