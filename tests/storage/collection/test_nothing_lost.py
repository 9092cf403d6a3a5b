import errno
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.check import check
from tests.drawings import paper, save, with_leaf

pytest.importorskip("resource", reason="needs POSIX processes")

from tests.storage import mishaps

PAGES, LEAVES = 3, 6


def pages(folder, first=0):
    for number in range(first, first + PAGES):
        page = paper(200, 160)
        for y in (45, 115):
            page = with_leaf(page, (100, y), 130 + number, 40)
        save(page, folder / f"Species {number}" / "page.png")
    return folder


@pytest.fixture
def source(tmp_path):
    return pages(tmp_path / "source")


@pytest.fixture
def more(tmp_path):
    return pages(tmp_path / "more", PAGES)


@pytest.fixture
def collection(tmp_path, source):
    mishaps.add(tmp_path / "mine", source)
    return Collection(tmp_path / "mine")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def kill_during(work, folder, source, chance, steps):
    """Kill it at a random moment after a random number of its steps."""
    heard, said = mishaps.processes.Pipe(duplex=False)
    process = mishaps.processes.Process(target=work, args=(folder, source, said))
    process.start()
    said.close()
    for _ in range(chance.randint(1, steps)):
        heard.recv()
    time.sleep(chance.uniform(0, 0.01))
    process.kill()
    process.join()


def test_fifty_kills_lose_and_double_nothing(tmp_path, source, leafgui):
    chance, left_behind = random.Random(0), set()
    for turn in range(25):
        folder = tmp_path / str(turn)
        kill_during(mishaps.add, folder, source, chance, PAGES)
        leafgui("collection", "check", folder)
        kept = len(Collection(folder).specimens())
        left_behind.add(kept)
        assert kept % 2 == 0, "a page was added in part"
        assert mishaps.add(folder, source).added == LEAVES - kept

        kill_during(mishaps.edit_for_ever, folder, source, chance, 3)
        leafgui("collection", "check", folder)
        collection = Collection(folder)
        specimens = collection.specimens()
        assert len(specimens) == LEAVES
        ((name, notes),) = {(specimen.species, specimen.notes) for specimen in specimens}
        assert notes == name * 200
        assert {collection.history(specimen)[-1].species for specimen in specimens} == {name}
    assert left_behind - {0, LEAVES}, "no import was stopped halfway"


@pytest.mark.parametrize("room", [100, 10_000], ids=["for no crop", "for no row"])
def test_a_disk_that_fills_loses_nothing(collection, more, room):
    before = collection.specimens()
    complaints = mishaps.elsewhere(mishaps.with_room_for, room, collection.folder, more)
    assert all(str(collection.folder) in complaint for complaint in complaints)
    assert collection.specimens() == before
    assert check(collection, Task()) == []
    assert mishaps.add(collection.folder, more).added == LEAVES


def test_a_full_disk_is_named_as_the_cause(collection, more, leafgui, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = files(collection.folder)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in leafgui("collection", "add", collection.folder, more, status=1).stderr
    assert files(collection.folder) == before


def test_a_read_only_collection_still_answers_and_says_why_it_cannot_change(collection):
    with TemporaryDirectory() as name:  # Pytest's own folders are closed to other users.
        Path(name).chmod(0o755)
        folder = shutil.copytree(collection.folder, Path(name) / "mine")
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o555)
        before, more = files(folder), pages(Path(name) / "more", PAGES)
        complaints, described = mishaps.elsewhere(mishaps.without_permission, folder, more)
        assert all("readonly" in each or "Permission denied" in each for each in complaints)
        assert (described, files(folder)) == (LEAVES, before)


def test_missing_originals_cost_no_specimen(collection, source, leafgui):
    shutil.rmtree(source)
    assert len(mishaps.values(collection)) == LEAVES
    said = leafgui("collection", "check", collection.folder).stdout
    assert "no problems" in said
    assert f"Originals moved or missing: {PAGES}" in said


def test_a_damaged_cache_is_reported_and_rebuilt(collection, leafgui):
    before, chance = mishaps.values(collection), random.Random(0)
    (cache,) = (collection.folder / "cache").iterdir()
    whole = cache.read_bytes()
    cache.write_bytes(whole[:500])
    assert "is damaged. It is rebuilt" in leafgui("collection", "check", collection.folder).stdout
    assert np.array_equal(mishaps.values(collection), before)
    # The zip's directory is at its end.
    for place in chance.sample(range(len(whole)), 10) + chance.sample(range(-130, 0), 20):
        damaged = bytearray(whole)
        damaged[place] ^= 0xFF
        cache.write_bytes(damaged)
        assert np.array_equal(mishaps.values(collection), before)


def test_check_names_a_damaged_specimen(collection, leafgui):
    specimen = collection.specimens()[2]
    collection.crops.paths(specimen.key)[1].write_bytes(b"")
    said = leafgui("collection", "check", collection.folder, status=1)
    assert f"specimen {specimen.id} " in said.stderr


def test_a_damaged_catalogue_is_reported_and_left_alone(collection, source, leafgui):
    catalogue = collection.folder / "collection.sqlite"
    catalogue.write_bytes(catalogue.read_bytes()[:6000])
    before = files(collection.folder)
    assert "malformed" in leafgui("collection", "check", collection.folder, status=1).stderr
    leafgui("collection", "add", collection.folder, source, status=1)
    assert files(collection.folder) == before


def test_two_processes_import_while_a_third_edits(tmp_path, source, collection, more):
    ids = [specimen.id for specimen in collection.specimens()]
    importers = [
        mishaps.processes.Process(target=mishaps.add, args=(folder, more))
        for folder in (collection.folder, tmp_path / "new") * 2
    ]
    for process in importers:
        process.start()
    for number in ids:
        collection.update({number: {"notes": "kept"}})
        collection.purge()
    for process in importers:
        process.join()
    assert [process.exitcode for process in importers] == [0] * 4
    assert [s.notes for s in collection.specimens()] == ["kept"] * LEAVES + [""] * LEAVES
    assert len(Collection(tmp_path / "new").specimens()) == LEAVES
    assert check(collection, Task()) == []


def test_a_newer_collection_is_refused_untouched(collection, more, leafgui):
    with closing(sqlite3.connect(collection.folder / "collection.sqlite")) as db:
        db.execute("PRAGMA user_version = 999")
    before = files(collection.folder)
    with pytest.raises(LeafguiError, match="newer"):
        collection.delete([1])
    assert "newer" in leafgui("collection", "add", collection.folder, more, status=1).stderr
    assert files(collection.folder) == before


@pytest.mark.parametrize("how", ["empty", "missing"])
def test_a_lost_catalogue_is_not_made_anew_beside_its_crops(collection, source, leafgui, how):
    catalogue = collection.folder / "collection.sqlite"
    catalogue.write_bytes(b"") if how == "empty" else catalogue.unlink()
    before = files(collection.folder)
    leafgui("collection", "check", collection.folder, status=1)
    assert f"is {how}" in leafgui("collection", "add", collection.folder, source, status=1).stderr
    with pytest.raises(LeafguiError):
        collection.purge()
    assert files(collection.folder) == before
