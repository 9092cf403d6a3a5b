"""What no output may replace, take for leaves, or give away."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from leafgui import LeafguiError
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.storage.files import write_bytes
from leafgui.storage.images.sources import find_pictures, named_pictures
from leafgui.workflows.export.short_paths import short_sources
from tests.cli.commands.test_exports import table
from tests.drawings import paper, save, with_leaf

QUICK = ("--descriptor", "hu")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def plot(tmp_path, monkeypatch):
    """Two pictures of one leaf each, in the working folder of a user with a telltale name."""
    (tmp_path / "jdoe").mkdir()
    monkeypatch.chdir(tmp_path / "jdoe")
    save(with_leaf(paper()), Path("plot/a.png"))
    save(with_leaf(paper(), angle=40), Path("plot/day 2/b.png"))
    return Path("plot")


@pytest.fixture
def col(plot, leafgui, species):
    leafgui("collection", "add", "col", shutil.make_archive("leaves", "zip", species))
    return Path("col")


def test_no_command_replaces_what_is_not_its_own(leafgui, plot, col):
    for name in ("a.json", "notes.txt", "notes.csv", "masks.csv", "t.tps.csv", "../thesis.doc"):
        (plot / name).write_text("mine")
    leafgui("quiz", "kit", col, "--out", "kit.html", "--key", "key.leafquiz", "--leaves", 3)
    save(paper(), plot / "scan.pdf")
    precious = ["plot/a.png", "col/collection.sqlite", "leaves.zip", "thesis.doc", "plot"]
    precious.append(next(col.rglob("*.jpg")))
    before = contents(Path())
    for call in (
        *(("guide", "build", col, "--out", path) for path in [*precious, "key.leafquiz"]),
        *(("vocabulary", "train", col, "--out", path) for path in precious),
        *(("quiz", "kit", col, "--out", path) for path in [*precious, "key.leafquiz"]),
        *(("quiz", "kit", col, "--out", "new.html", "--key", path) for path in precious),
        ("quiz", "merge", "key.leafquiz", "X", "--out", "plot/scan.pdf"),
        ("quiz", "merge", "key.leafquiz", "plot/notes.csv", "--out", "plot/notes.csv"),
        ("collection", "share", col, "--out", "leaves.zip"),
        ("collection", "export", col, "--out", "plot/notes.csv"),
        ("annotate", plot, "--labelme", plot),
        ("annotate", plot, "--out", "plot/notes.csv"),
        ("identify", plot, "--out", "plot/notes.csv"),
        ("identify", plot, "--out", "plot/t.tps"),
        ("identify", plot, "--format", "masks", "--out", plot),
        ("evaluate", col, "--report", plot),
    ):
        assert "Choose another place" in leafgui(*call, status=1).stderr, call
    assert contents(Path()) == before


def test_a_write_that_asks_no_guard_meets_it_all_the_same(plot):
    with pytest.raises(LeafguiError, match="is a picture"):
        write_bytes(plot / "a.png", b"lost")


def test_a_named_table_far_from_pictures_is_replaced(leafgui, plot):
    Path("t.csv").write_text("old")
    leafgui("identify", plot, *QUICK, "--out", "t.csv")
    assert len(table(Path("t.csv"))) == 2


def test_every_output_replaces_itself_and_none_is_a_leaf(leafgui, plot, col):
    calls = [
        *(("identify", plot, *QUICK, "--out", f"plot/t.{kind}") for kind in ("csv", "xlsx", "tps")),
        ("identify", plot, *QUICK, "--format", "dwc", "--out", "plot/dwc.csv"),
        ("identify", plot, *QUICK, "--format", "masks", "--out", plot),
        ("segment", plot, "--out", "plot/masks"),
        ("annotate", plot, "--labelme", plot, "--out", "plot/words.csv"),
        ("collection", "export", col, "--format", "masks", "--out", "plot/crops"),
        ("collection", "share", col, "--out", "plot/shared.zip"),
        ("guide", "build", col, "--out", "plot/guide"),
        ("quiz", "kit", col, "--out", "plot/kit.html", "--key", "plot/key", "--leaves", 3),
        *(
            ("evaluate", col, *QUICK, "--report", plot, "--figure-format", kind)
            for kind in ("png", "svg", "pdf")
        ),
    ]
    shutil.copytree(col, plot / "col")
    written = []
    for _ in range(2):
        for call in calls:
            assert "Passed over" not in leafgui(*call).stderr
        written.append(set(contents(plot)))
    assert written[0] == written[1]
    (plot / "confusion.png").rename(plot / "for my talk.png")
    assert [file.name for file in find_pictures([plot])] == ["a.png", "b.png"]
    zipped = Path(shutil.make_archive("all", "zip", plot))
    assert [file.name for _, file in named_pictures(zipped)] == ["a.png", "b.png"]
    assert leafgui("identify", plot / "a.mask.png", *QUICK, "--json").records[0]["leaves"]


def test_a_quizs_results_are_no_leaves_and_outlast_a_merge_of_nothing(leafgui, plot):
    released = Path(__file__).parents[1] / "released" / "v1"
    call = (
        "quiz",
        "merge",
        released / "drawn.leafquiz",
        "--out",
        "plot/r.pdf",
        "--out",
        "plot/r.csv",
    )
    for _ in range(2):
        leafgui(*call, released / "codes.txt")
    before = contents(plot)
    assert "left as it was" in leafgui(*call, "mistyped.txt", status=1).stderr
    assert contents(plot) == before
    assert len(find_pictures([plot])) == 2


def test_a_file_corrected_in_labelme_is_kept(leafgui, plot):
    leafgui("annotate", plot, "--labelme", "out")
    path = Path("out/a.json")
    path.write_text(corrected := json.dumps(json.loads(path.read_text()), indent=2))
    leafgui("annotate", plot, "--labelme", "out", status=1)
    assert path.read_text() == corrected


@pytest.mark.parametrize("command", ["identify", "annotate"])
@pytest.mark.parametrize("wrong", ["plott", "empty"])
def test_a_run_that_reads_nothing_keeps_the_results(leafgui, plot, command, wrong):
    Path("empty").mkdir()
    leafgui(command, plot, "--out", "t.csv")
    result = leafgui(command, wrong, "--out", "t.csv", status=1)
    assert f"{wrong}: " in result.stderr
    assert "left as it was" in result.stderr
    assert len(table(Path("t.csv"))) == 2


@pytest.mark.parametrize("call", [("segment", "--out"), ("annotate", "--labelme")])
def test_pictures_of_one_name_keep_their_own_files(leafgui, plot, call):
    other = save(with_leaf(paper(), length=290), Path("other/a.png"))
    leafgui(*call, "out", plot / "a.png")
    first = contents(Path("out"))
    for picture in (other, plot / "a.png", other):
        leafgui(*call, "out", picture)
    assert first.items() < contents(Path("out")).items()
    assert len(contents(Path("out"))) == 2 * len(first)


def test_masks_with_no_mark_are_known_by_their_overlay(leafgui, plot):
    oaks = [save(leaf_picture("Quercus robur", n), Path(f"{n}/oak.png")) for n in (1, 2)]
    leafgui("segment", oaks[0], "--out", plot)
    for path in plot.glob("oak.*"):
        save(np.array(Image.open(path)), path)
    assert len(find_pictures([plot])) == 2
    masks = [
        leafgui("segment", oak, "--out", plot, "--json").records[0]["mask"] for oak in oaks[::-1]
    ]
    assert [Path(mask).name for mask in masks] == ["oak-2.mask.png", "oak.mask.png"]


def test_what_is_passed_over_or_doubled_is_pointed_out(leafgui, plot):
    (plot / "day 2" / "IMG.CR3").write_bytes(b"raw")
    shutil.copy(plot / "day 2" / "b.png", plot / "day 2" / "copy.jfif")
    zipped = shutil.make_archive("all", "zip", plot)
    for call in (("identify", plot), ("segment", plot, "--out", "out"), ("annotate", plot)):
        said = leafgui(*call).stderr
        assert "IMG.CR3" in said
        assert f"copy.jfif is the same picture as {plot / 'day 2' / 'b.png'}" in said
    assert "IMG.CR3" in leafgui("collection", "add", "col", zipped, status=1).stderr


def test_no_export_holds_an_absolute_path(leafgui, plot, col):
    plot, col = plot.absolute(), col.absolute()
    (plot / "bad.png").write_text("no picture")
    leafgui("evaluate", col, *QUICK, "--report", "out")
    search = ("identify", plot, *QUICK, "--collection", col)
    leafgui(*search, "--out", "out/pages.csv", status=1)
    leafgui(*search, "--out", "out/pages.tps", status=1)
    leafgui(*search, "--out", "out/pages.xlsx", status=1)
    leafgui(*search, "--format", "dwc", "--out", "out/dwc.csv", status=1)
    leafgui("annotate", plot, "--out", "out/words.csv", "--labelme", "out", status=1)
    next(col.rglob("*.jpg")).unlink()
    leafgui("collection", "export", col, "--out", "out/specimens.csv", status=1)
    with zipfile.ZipFile("out/pages.xlsx") as book:
        book.extractall("out/book")
    assert [path for path, data in contents(Path("out")).items() if b"jdoe" in data] == []
    rows = table(Path("out/pages.csv"))
    assert [row["file"] for row in rows] == ["a.png", "bad.png", "day 2/b.png"]
    assert (rows[0]["searched"], rows[1]["error"][:9]) == ("col", "bad.png: ")
    assert table(Path("out/specimens.csv"))[0]["file"] == "Acer palmatum/plant0-0.png"


@pytest.mark.parametrize(
    "expected",
    [
        {"/data/A/Ilex/1.jpg": "A/Ilex/1.jpg", "/data/B/Ilex/1.jpg": "B/Ilex/1.jpg"},
        {"/home/jdoe/1.jpg": "1.jpg", "/mnt/lab/scans/1.jpg": "scans/1.jpg", "2.jpg": "2.jpg"},
        {r"C:\Users\jdoe\1.jpg": "1.jpg", r"D:\a\b\1.jpg": "a/b/1.jpg", "/c/b/1.jpg": "c/b/1.jpg"},
    ],
)
def test_short_paths_still_tell_files_apart(expected):
    assert short_sources(expected) == expected


def test_a_drive_with_no_inodes_is_guarded_and_usable(leafgui, plot, monkeypatch):
    real = os.stat

    def stat(*arguments, **options):
        status = real(*arguments, **options)
        times = {name: getattr(status, name) for name in dir(status) if name.endswith("_ns")}
        return os.stat_result((status[0], 0, *status[2:]), times)

    monkeypatch.setattr(os, "stat", stat)
    for _ in range(2):
        leafgui("identify", plot, *QUICK, "--out", "t.csv")
        leafgui("segment", plot, "--out", plot)
    call = ("segment", plot / "a.png", plot.absolute() / "a.mask.png", "--out", plot)
    assert "is one of the pictures" in leafgui(*call, status=1).stderr
