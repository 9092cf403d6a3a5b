import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.task import CancelledError, Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage import zips
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.collection.share import share_zip
from tests.drawings import paper, save, with_ellipse, with_leaf


@pytest.fixture(scope="module")
def original(tmp_path_factory, species):
    folder = tmp_path_factory.mktemp("original")
    enrol(folder, [species], Recipe(), Task())
    collection = Collection(folder)
    collection.update({1: {"species": "../<b>x", "place": "Říčany"}, 2: {"notes": "a secret"}})
    collection.delete([2])
    collection.credit = "Drawn"
    collection.update({}, {"../<b>x": True})
    (folder / "cache").mkdir(exist_ok=True)
    (folder / "cache" / "values").write_text("rebuilt")
    return folder


@pytest.fixture
def sender(original, tmp_path):
    return Collection(shutil.copytree(original, tmp_path / "sender"))


@pytest.fixture
def shared(sender, tmp_path, leafgui):
    leafgui("collection", "share", sender.folder, "--out", tmp_path / "shared.zip")
    return tmp_path / "shared.zip"


def receive(path, folder, task):
    return enrol(folder, [path], Recipe(), task)


def described(collection):
    return [
        (s.species, s.place, Path(s.source).name, s.group, collection.history(s))
        for s in collection.specimens()
    ]


def test_everything_arrives_once(sender, shared, leafgui, tmp_path):
    leafgui("collection", "add", tmp_path / "got", shared)
    again = receive(shared, tmp_path / "got", Task())
    got = Collection(tmp_path / "got")
    assert (again.added, again.known) == (0, 11)
    assert described(got) == described(sender)
    assert (got.credit, got.leaf_types()) == ("Drawn", {"../<b>x": True})
    assert np.array_equal(*(c.pressed(c.specimens()[0]).parts for c in (got, sender)))


def test_nothing_private_is_in_the_zip(sender, shared, species):
    with zipfile.ZipFile(shared) as archive:
        assert len(archive.namelist()) == 1 + 2 * 11
        everything = b"".join(map(archive.read, archive.namelist()))
    assert "Říčany".encode() in everything
    assert b"a secret" not in everything
    assert species.name.encode() + b"/" not in everything
    assert sender.deleted() == [2]
    assert str(species) in sender.specimens()[0].source


def test_an_edit_while_packing_is_left_out(sender, tmp_path):
    before = described(sender)
    share_zip(sender.folder, tmp_path / "a.zip", Task(lambda *_: sender.delete([5])))
    receive(tmp_path / "a.zip", tmp_path / "got", Task())
    assert described(Collection(tmp_path / "got")) == before


def test_cancelling_keeps_the_earlier_zip(sender, shared):
    before = shared.read_bytes()
    task = Task(lambda *_: task.cancel())
    with pytest.raises(CancelledError):
        share_zip(sender.folder, shared, task)
    assert shared.read_bytes() == before


def test_only_the_collection_that_wrote_a_zip_may_replace_it(leafgui, sender, shared, tmp_path):
    before, mine = shared.read_bytes(), tmp_path / "mine"
    leafgui("collection", "add", mine, shared)
    refused = leafgui("collection", "share", mine, "--out", shared, status=1)
    assert "another collection" in refused.stderr
    assert shared.read_bytes() == before
    sender.delete([1])
    leafgui("collection", "share", sender.folder.rename(tmp_path / "moved"), "--out", shared)
    assert shared.read_bytes() != before


def test_a_folder_zipped_by_hand_opens(sender, tmp_path):
    path = shutil.make_archive(tmp_path / "by hand", "zip", tmp_path, "sender")
    assert receive(Path(path), tmp_path / "got", Task()).added == 11


def test_names_in_a_zip_never_become_paths(shared, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    with zipfile.ZipFile(shared, "a") as archive:
        for name in ("../stray", "leaves/../../stray", str(tmp_path / "stray")):
            archive.writestr(name, "x")
    assert receive(shared, tmp_path / "got", Task()).added == 11
    assert not list(tmp_path.rglob("stray"))
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE specimens SET key = '../../stray' WHERE id = 1", "damaged"),
        ("UPDATE specimens SET key = 'absent' WHERE id = 1", "no such file"),
        ("UPDATE specimens SET bbox = 'nonsense' WHERE id = 1", "damaged"),
        ("PRAGMA user_version = 999", "newer"),
    ],
)
def test_a_bad_catalogue_is_refused_by_the_zips_name(sender, tmp_path, change, message):
    with sender.writing() as db:
        db.execute(change)
    path = Path(shutil.make_archive(tmp_path / "bad", "zip", sender.folder))
    (problem,) = receive(path, tmp_path / "got", Task()).problems
    assert re.search(rf"bad\.zip.*{message}", problem)
    assert not (tmp_path / "got").exists()


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 22), ("MAX_UNPACKED_GB", 1e-5)])
def test_a_zip_past_a_limit_is_refused_before_any_work(shared, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(zips, limit, value)
    task = Task(lambda *_: pytest.fail("began to unpack"))
    (problem,) = receive(shared, tmp_path / "got", task).problems
    assert "limit" in problem
    assert not (tmp_path / "got").exists()


def test_the_catalogue_cannot_be_overwritten(sender):
    with pytest.raises(LeafguiError, match=r"\.zip"):
        share_zip(sender.folder, sender.folder / "collection.sqlite", Task())


def test_only_the_leaf_is_shared_and_it_loses_nothing(tmp_path):
    page = with_ellipse(with_leaf(paper(), angle=35), axes=(20, 15), colour=(245, 245, 240))
    page[196:204, 292:308] = page[255:262, 190:230] = 225  # Faint writing, in a hole and outside.
    save(page, tmp_path / "in" / "Salix" / "page.png")
    receive(tmp_path / "in", tmp_path / "0", Task())
    for hand in range(2):
        share_zip(tmp_path / f"{hand}", tmp_path / f"{hand}.zip", Task())
        receive(tmp_path / f"{hand}.zip", tmp_path / f"{hand + 1}", Task())
    first, last = Collection(tmp_path / "0"), Collection(tmp_path / "2")
    last.purge()
    sent, got = (each.pressed(each.specimens()[0]) for each in (first, last))
    leaf = sent.parts > 0
    assert not leaf[leaf.shape[0] // 2, leaf.shape[1] // 2]
    assert len(np.unique(got.rgb[~leaf], axis=0)) == 1
    assert np.array_equal(got.rgb[leaf], sent.rgb[leaf])
    assert np.array_equal(got.parts, sent.parts)


@pytest.mark.parametrize("purge", [False, True])
def test_adding_the_zip_again_brings_no_deleted_specimen_back(shared, tmp_path, purge):
    receive(shared, tmp_path / "got", Task())
    got = Collection(tmp_path / "got")
    got.delete([1])
    if purge:
        got.purge()
    assert receive(shared, got.folder, Task()).added == 0
