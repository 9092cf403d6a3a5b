import hashlib
import os
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.storage import zips
from leafgui.storage.images.loader import PictureError, encode_png, load_picture
from leafgui.storage.images.sources import PictureFile, find_pictures, named_pictures


def make_folder(root, names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(name.encode())
    return root


def make_zip(path, names):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, name)
    return path


def read(file):
    with file.open() as stream:
        return stream.read()


@pytest.fixture(params=[make_folder, make_zip])
def make_source(request, tmp_path):
    return lambda names: request.param(tmp_path / "source", names)


def test_folders_are_searched_in_natural_order(tmp_path):
    wanted = ["leaf2.JPG", "Leaf10.png", "day 9/é.Tiff", "day 9/deep/a.pdf", "day 10/a.heic"]
    junk = ["notes.txt", ".hidden.jpg", "._leaf2.JPG", "__MACOSX/a.jpg", ".cache/a.jpg"]
    make_folder(tmp_path, junk + wanted[::-1])
    assert find_pictures([tmp_path]) == [PictureFile(tmp_path / name) for name in wanted]


def test_a_named_file_is_kept_whatever_it_is(tmp_path):
    paths = [make_folder(tmp_path, ["notes.txt"]) / "notes.txt", tmp_path / "missing.jpg"]
    assert [file.path for file in find_pictures(paths)] == paths


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege")
def test_links_are_followed_but_not_in_circles(tmp_path, monkeypatch):
    make_folder(tmp_path, ["scans/a.jpg", "elsewhere/b.jpg"])
    for link, target in [
        ("scans/self", "scans"),
        ("scans/up", "."),
        ("scans/out", "elsewhere"),
        ("elsewhere/back", "scans"),
    ]:
        (tmp_path / link).symlink_to(tmp_path / target)
    monkeypatch.chdir(tmp_path / "scans")
    assert [str(file) for file in find_pictures([Path()])] == ["a.jpg", "out/b.jpg"]


def test_an_unreadable_folder_is_kept_for_the_loader_to_report(tmp_path):
    make_folder(tmp_path, ["a.jpg", "locked/b.jpg"])
    refusal = PermissionError(13, "Permission denied", str(tmp_path / "locked"))
    with mock.patch("os.scandir", side_effect=[os.scandir(tmp_path), refusal]):
        files = find_pictures([tmp_path])
    assert [file.name for file in files] == ["a.jpg", "locked"]


@pytest.mark.parametrize(
    "expected",
    [
        {"2. Acer/a.jpg": "2. Acer", "10. quercus_X/a.jpg": "10. quercus_X"},
        {"set/data/Acer/a.jpg": "Acer", "set/data/Ilex/a.jpg": "Ilex"},
        {"Acer/tree 1/a.jpg": "Acer", "Acer/tree 2/a.jpg": "Acer", "Ilex/a.jpg": "Ilex"},
        {"Acer/a.jpg": "Acer"},
        {"set/Acer/a.jpg": "Acer"},
        {"Acer/a.jpg": "Acer", "Acer/b.jpg": "Acer", "Acer/more/c.jpg": "Acer"},
        {"a.jpg": "", "Acer/a.jpg": "Acer"},
        {"set/paper.pdf": "", "set/Acer/a.jpg": "Acer", "set/Ilex/a.jpg": "Ilex"},
        {"a.jpg": ""},
        {unicodedata.normalize("NFD", "Érable/a.jpg"): "Érable"},
    ],
)
def test_pictures_take_the_name_of_their_subfolder(make_source, expected):
    source = make_source([*expected, "set/read me.txt", "__MACOSX/Acer/._a.jpg"])
    found = [(read(file).decode(), name) for name, file in named_pictures(source)]
    assert found == list(expected.items())


def test_a_file_knows_its_name_and_hash(make_source):
    source = make_source(["Acer/楓.jpg"])
    [(_, file)] = named_pictures(source)
    assert file.name == "楓.jpg"
    assert Path(str(file)) == source / "Acer/楓.jpg"
    assert file.sha256() == hashlib.sha256("Acer/楓.jpg".encode()).hexdigest()


def test_names_from_other_zip_programs_are_understood(tmp_path):
    path = make_zip(tmp_path / "a.zip", ["XXrable/a.jpg", "Ilex\\a.jpg", "./Acer/a.jpg"])
    path.write_bytes(path.read_bytes().replace(b"XXrable/", "Érable/".encode()))
    assert {name for name, _ in named_pictures(path)} == {"Acer", "Ilex", "Érable"}


def test_bad_sources_are_refused_with_the_cause(tmp_path):
    cut = make_zip(tmp_path / "cut.zip", ["Acer/a.jpg"])
    cut.write_bytes(cut.read_bytes()[:-30])
    for source, cause in [
        (tmp_path / "missing", "no such folder"),
        (cut, "damaged"),
        (make_zip(tmp_path / "text.zip", ["a/b.txt"]), "no pictures"),
        (make_folder(tmp_path / "text", ["a/b.txt"]), "no pictures"),
    ]:
        with pytest.raises(LeafguiError, match=f"{source.name}: .*{cause}"):
            named_pictures(source)


def test_a_damaged_member_does_not_spoil_the_others(tmp_path):
    path, png = tmp_path / "a.zip", encode_png(np.full((4, 6, 3), 7, np.uint8))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("Acer/bad.png", png)
        archive.writestr("Acer/good.png", png)
    path.write_bytes(path.read_bytes().replace(b"IDAT", b"idat", 1))
    with pytest.raises(PictureError, match=r"bad\.png: .*damaged"):
        load_picture(PictureFile(path, "Acer/bad.png"))
    with pytest.raises(PictureError, match=r"gone\.png: .*no such file"):
        load_picture(PictureFile(path, "Acer/gone.png"))
    assert load_picture(PictureFile(path, "Acer/good.png")).width == 6
    assert list(tmp_path.iterdir()) == [path]


def test_threads_share_one_reading_of_the_index(tmp_path):
    names = [f"Acer/{number}.jpg" for number in range(2000)]
    path = make_zip(tmp_path / "many.zip", names)
    with (
        mock.patch("zipfile.ZipFile", wraps=zipfile.ZipFile) as opened,
        ThreadPoolExecutor(4) as pool,
    ):
        contents = list(pool.map(read, [file for _, file in named_pictures(path)]))
    assert contents == [name.encode() for name in names]
    assert opened.call_count == 1


def test_a_changed_zip_is_read_afresh(tmp_path):
    assert len(named_pictures(make_zip(tmp_path / "a.zip", ["Acer/a.jpg"]))) == 1
    assert len(named_pictures(make_zip(tmp_path / "a.zip", ["Acer/a.jpg", "Ilex/a.jpg"]))) == 2


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_UNPACKED_GB", "MAX_MEMBER_GB"])
def test_a_zip_over_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(zips, limit, 0)
    with pytest.raises(LeafguiError, match="limit of 0"):
        read(named_pictures(make_zip(tmp_path / "a.zip", ["Acer/a.jpg"]))[0][1])


def test_a_long_index_is_refused_without_reading_it(tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)  # so that it ends as a long zip does
    monkeypatch.setattr(zips, "MAX_ENTRIES", 2)
    path = make_zip(tmp_path / "a.zip", ["a.jpg", "b.jpg", "c.jpg"])
    with mock.patch("zipfile.ZipFile") as opened, pytest.raises(LeafguiError, match="3 entries"):
        named_pictures(path)
    opened.assert_not_called()
