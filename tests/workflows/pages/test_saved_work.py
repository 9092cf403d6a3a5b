import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, make_dataclass, replace

import pytest
from PIL import Image

from leafgui import LeafguiError
from leafgui.core.corrections.drawing import Brush
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.recognition.references import References
from leafgui.core.scale import Dpi
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage import database
from leafgui.storage.files import user_folder
from leafgui.storage.images import loader
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.keys import Pixels
from leafgui.storage.work.store import take_damage_report, write_works
from leafgui.workflows.identify import identify
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of, saved_work
from tests.drawings import paper, save, with_leaf
from tests.released.test_version_1 import V1

TWO = with_leaf(with_leaf(paper(), (250, 110)), (350, 300), 220, 90)
NAMED = Work(Recipe(calibration=Dpi(254)), (Label((350, 300), "Small one"),))


def page_at(path):
    return Page(PictureFile(path))


def tagged(path, orientation=1, note=""):
    exif = Image.Exif()
    exif.update({274: orientation, 270: note})
    return save(TWO, path, exif=exif)


def names(result):
    return [leaf["confirmed_name"] for leaf in result.records[0]["leaves"]]


def execute(sql):
    with closing(sqlite3.connect(user_folder() / "work.sqlite")) as db:
        db.executescript(sql)


@pytest.fixture
def named(tmp_path):
    write_works({key_of(page_at(tagged(tmp_path / "a.png"))): NAMED})
    return tmp_path / "a.png"


@pytest.fixture
def read_only(monkeypatch):
    """The data folder refuses every write, as permissions would for all but root."""
    connect = sqlite3.connect

    def refuse(*_):
        raise LeafguiError("Cannot write.")

    def connect_to_read(path, *rest):
        return connect(path if path == ":memory:" else f"{path.as_uri()}?mode=ro", *rest, uri=True)

    def start():
        monkeypatch.setattr(sqlite3, "connect", connect_to_read)
        for module in ("store", "results"):
            monkeypatch.setattr(f"leafgui.storage.work.{module}.write_bytes", refuse)

    return start


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize("orientation", [1, 2, 3, 6, 7])
def test_work_outlasts_edited_metadata(leafgui, tmp_path, suffix, orientation):
    path = tagged(tmp_path / f"a.{suffix}")
    write_works({key_of(page_at(path)): NAMED})
    result = leafgui("identify", tagged(path, orientation, "edited"), "--json")
    assert names(result) == [None, "Small one"]
    assert result.records[0]["mm_per_px"] == pytest.approx(0.1)


def test_other_pixels_are_another_picture(named):
    assert saved_work(page_at(save(TWO[::-1], named))) == Work()


def test_work_of_version_1_follows_the_pixels_once_it_is_opened(tmp_path):
    shutil.copy(V1 / "work.sqlite", user_folder())
    work = saved_work(page_at(V1 / "page.png"))
    assert [label.text for label in work.names] == ["Salix alba", "Salix fragilis"]
    Image.open(V1 / "page.png").save(tmp_path / "again.tif")
    assert saved_work(page_at(tmp_path / "again.tif")) == work
    assert saved_work(page_at(V1 / "line.png")).recipe.keep_stalks


@pytest.mark.parametrize(
    "options", [("--json",), ("--out", "t.csv"), ("--saved", "--out", "t.csv")]
)
def test_a_batch_decodes_each_picture_once(leafgui, named, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    decoded, load = [], loader.load_picture
    for module in ("workflows.pages.pages", "storage.work.keys"):
        monkeypatch.setattr(
            f"leafgui.{module}.load_picture", lambda *page: decoded.append(page) or load(*page)
        )
    leafgui("identify", tagged(named, note="edited"), *options)
    assert len(decoded) == 1


def test_with_no_saved_work_nothing_is_hashed_or_written(leafgui, oak, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFGUI_HOME", str(tmp_path / "missing"))
    monkeypatch.delattr(Pixels, "of")
    monkeypatch.delattr(PictureFile, "sha256")
    assert names(leafgui("identify", oak, "--json")) == [None]
    assert not (tmp_path / "missing").exists()


def test_a_read_only_file_of_version_1_is_used(leafgui, read_only):
    shutil.copy(V1 / "work.sqlite", user_folder())
    read_only()
    result = leafgui("identify", V1 / "page.png", "--json")
    assert names(result) == ["Salix alba", "Salix fragilis"]
    assert "damaged" not in result.stderr


@pytest.mark.parametrize("writable", [True, False])
def test_a_file_with_no_header_gives_up_its_work(leafgui, named, read_only, writable):
    path = user_folder() / "work.sqlite"
    path.write_bytes(damaged := b"?" * 4096 + path.read_bytes()[4096:])
    if not writable:
        read_only()
    result = leafgui("identify", named, "--json")
    assert names(result) == [None, "Small one"]
    assert "damaged" in result.stderr
    kept = list(user_folder().glob("work.damaged*")) if writable else [path]
    assert [each.read_bytes() for each in kept] == [damaged]
    assert ("damaged" in leafgui("identify", named).stderr) != writable


def test_a_file_cut_short_keeps_the_rows_before_the_cut(tmp_path):
    pages = [page_at(save(paper(9 + n, 9), tmp_path / f"{n}.png")) for n in range(30)]
    stroke = Brush(tuple((n, n) for n in range(1500)), 3)
    long = replace(NAMED, recipe=Recipe(corrections=(stroke,)))
    write_works({key_of(page): NAMED if n else long for n, page in enumerate(pages)})
    path = user_folder() / "work.sqlite"
    path.write_bytes(path.read_bytes()[:-4096])
    first, *others = map(saved_work, pages)
    assert (first, others[:15], others[-1]) == (long, [NAMED] * 15, Work())
    assert "damaged" in take_damage_report()


@pytest.mark.parametrize(
    ("damage", "left"),
    [
        ("replace(work, 'Dpi', 'D?i')", Work(names=NAMED.names)),
        ("replace(work, '254', '0')", Work(names=NAMED.names)),
        ("replace(work, 'auto', 'a?to')", NAMED),
        ("substr(work, 1, 50)", Work()),
        ("CAST(x'ff' AS TEXT)", Work()),
        ("'[]'", Work()),
    ],
)
def test_a_damaged_row_loses_only_what_cannot_be_read(named, oak, damage, left):
    write_works({key_of(page_at(oak)): NAMED})
    execute(f"UPDATE work SET work = {damage} WHERE rowid = 1")
    assert [saved_work(page_at(path)) for path in (named, oak)] == [left, NAMED]
    assert "work.damaged" in take_damage_report()


def test_an_empty_file_is_reported(leafgui, named):
    (user_folder() / "work.sqlite").write_bytes(b"")
    assert "is empty" in leafgui("identify", named).stderr


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("BEGIN EXCLUSIVE", "locked"),
        ("PRAGMA user_version = 99", "newer"),
        ("""UPDATE work SET work = replace(work, '"version": 3', '"version": 9')""", "newer"),
    ],
)
def test_a_busy_or_newer_file_is_not_damage(leafgui, named, monkeypatch, sql, cause):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0)
    with closing(sqlite3.connect(user_folder() / "work.sqlite")) as db:
        db.executescript(sql)
        assert cause in leafgui("identify", named, status=1).stderr
    assert not list(user_folder().glob("work.damaged*"))


def test_the_fingerprint_knows_the_size_of_the_references(leafgui, species, tmp_path):
    def fingerprint(dpi):
        return Identifier(Search(collection=tmp_path / dpi), Task()).fingerprint

    for dpi in ("900", "300"):
        leafgui("collection", "add", tmp_path / dpi, species, "--dpi", dpi)
    assert fingerprint("900") == fingerprint("900") != fingerprint("300")


def test_the_fingerprint_covers_a_field_that_references_gain():
    grown = make_dataclass("Grown", [("age", int, 0)], bases=(References,), frozen=True)
    assert list(identify._content(grown([], [], []))) == [each.name for each in fields(grown)]


def test_a_result_of_version_1_is_never_served(leafgui, tmp_path):
    call = "identify", save(leaf_picture("Quercus robur"), tmp_path / "a.png"), "--saved", "--out"
    leafgui(*call, tmp_path / "first.csv")
    (path,) = (user_folder() / "cache").glob("*/*")
    stored, leaf = map(json.loads, path.read_text().splitlines())
    stored["record"]["leaves"] = [leaf | {"confirmed_name": "Stale"}]
    path.write_text(json.dumps(stored | {"version": 1}))
    leafgui(*call, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()
