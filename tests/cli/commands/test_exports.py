import csv
import json
import shutil
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest
from PIL import Image

from leafgui import __version__
from leafgui.core.analysis import analyse
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import area
from leafgui.core.scale import Dpi
from leafgui.core.task import CancelledError, Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Origin
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.store import write_works
from leafgui.workflows.export.export import export_collection, export_pages
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.review import Reviewer
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of
from tests.drawings import paper, save, with_leaf

AWKWARD = "../=chêne\nLM=1"


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def outlines(path):
    for block in path.read_text("utf-8").split("LM=")[1:]:
        count, *lines = block.splitlines()
        fields = dict(line.split("=") for line in lines[int(count) :])
        yield SimpleNamespace(points=np.loadtxt(lines[: int(count)]), **fields)


@pytest.fixture
def scans(tmp_path):
    """A damaged file, a blank page, and two leaves of which the larger has a saved name."""
    folder = tmp_path / "scans"
    save(paper(), folder / "2.png")
    (folder / "1.png").touch()
    rgb = with_leaf(with_leaf(paper(), (300, 110)), (300, 300), 200, 90)
    page = Page(PictureFile(save(rgb, folder / "3.png")))
    write_works({key_of(page): Work(Recipe(calibration=Dpi(254)), (Label((300, 110), AWKWARD),))})
    return folder


@pytest.fixture
def mine(tmp_path, oak):
    """A collection with one oak under each of two names."""
    collection, recipe = Collection.open_or_create(tmp_path / "mine"), Recipe(calibration=Dpi(254))
    leaves = analyse(Page(PictureFile(oak)).load(), recipe).leaves
    for number, name in enumerate([AWKWARD, "Quercus robur"]):
        collection.add(Origin(str(oak), str(number) * 64, 1), name, "", leaves, recipe)
    return collection.folder


def test_the_report_counts_the_unscaled_and_the_flagged(leafgui, tmp_path):
    save(with_leaf(paper()), tmp_path / "in" / "whole.png")
    save(with_leaf(paper(), (520, 200)), tmp_path / "in" / "cut off.png")
    call = "identify", tmp_path / "in", "--out", tmp_path / "t.csv"
    assert "Exported 2 leaves (2 with no scale, 1 flagged) to" in leafgui(*call).stderr
    assert "Exported 2 leaves (1 flagged) to" in leafgui(*call, "--dpi", "300").stderr


def test_every_page_keeps_a_row_with_its_settings(leafgui, scans, tmp_path):
    result = leafgui("identify", scans, "--saved", "--out", tmp_path / "t.csv", status=1)
    assert "Exported 2 leaves" in result.stderr
    bad, blank, named, unnamed = rows = table(tmp_path / "t.csv")
    assert "the file is empty" in bad["error"]
    assert (blank["error"], blank["leaf"], blank["method"]) == ("", "", "auto")
    assert (named["confirmed_name"], unnamed["confirmed_name"]) == (AWKWARD, "")
    assert float(named["area_mm2"]) == pytest.approx(int(named["area_px"]) / 100)
    assert {row["leafgui_version"] for row in rows} == {__version__}


@pytest.mark.parametrize(
    ("options", "mm_per_px", "name"),
    [
        ((), 0.1, AWKWARD),
        (("--no-saved",), None, None),
        (("--dpi", 127), 0.2, AWKWARD),
        (("--dpi", 127, "--saved"), 0.1, AWKWARD),
    ],
)
def test_saved_work_is_used_and_the_newer_decision_wins(leafgui, scans, options, mm_per_px, name):
    result = leafgui("identify", scans / "3.png", "--keep-stalks", "--json", *options)
    (page,) = result.records
    assert (page["leaves"][0]["confirmed_name"], page["recipe"]["keep_stalks"]) == (name, True)
    assert page["mm_per_px"] == pytest.approx(mm_per_px)
    assert ("saved in the window for 1 page" in result.stderr) == bool(name)


def test_a_table_of_known_pages_decodes_no_picture(scans, tmp_path, monkeypatch):
    pages = [Page(PictureFile(scans / "3.png"))]
    reviewer = Reviewer(Identifier(Search(DESCRIPTORS["hu"]), Task()), remember=True)
    export_pages(pages, reviewer, tmp_path / "first.csv", "csv", Task())
    monkeypatch.delattr(Page, "load")
    export_pages(pages, reviewer, tmp_path / "again.csv", "csv", Task())
    assert table(tmp_path / "again.csv") == table(tmp_path / "first.csv")


def test_a_workbook_holds_the_descriptors_own_values(leafgui, oak, tmp_path):
    call = ("--descriptor", "hu", "--descriptor-values", "--out", tmp_path / "t.XLSX")
    leafgui("identify", oak, *call)
    header, row = openpyxl.load_workbook(tmp_path / "t.XLSX").active.values
    values = [value for key, value in zip(header, row, strict=True) if key.startswith("value_")]
    (leaf,) = analyse(Page(PictureFile(oak)).load(), Recipe()).leaves
    assert np.array_equal(np.float32(values), DESCRIPTORS["hu"].describe(leaf.cutout))


def test_darwin_core_never_passes_a_guess_for_a_name(leafgui, scans, oak, tmp_path):
    copy = shutil.copy(oak, tmp_path / "copy.png")
    call = ("identify", scans, oak, copy, "--saved", "--format", "dwc", "--out")
    for name in ("first.csv", "again.csv"):
        leafgui(*call, tmp_path / name, status=1)
    rows = table(tmp_path / "first.csv")
    assert [row["scientificName"] for row in rows] == [""] * 4
    assert [row["verbatimIdentification"] for row in rows] == [
        AWKWARD.replace("\n", " "),
        "",
        "",
        "",
    ]
    assert (rows[2]["family"], rows[2]["identificationVerificationStatus"]) == ("", "unidentified")
    assert json.loads(rows[2]["dynamicProperties"])["species_1"]
    ids = [row["occurrenceID"] for row in rows]
    assert len(set(ids)) == 4
    assert ids == [row["occurrenceID"] for row in table(tmp_path / "again.csv")]


def test_tps_outlines_have_true_size_and_match_their_table(leafgui, scans, oak, tmp_path):
    result = leafgui("identify", scans, oak, "--saved", "--out", tmp_path / "t.tps", status=1)
    assert "Only some outlines have a scale" in result.stderr
    shapes, rows = list(outlines(tmp_path / "t.tps")), table(tmp_path / "t.tps.csv")
    assert [row["tps_id"] for row in rows] == ["", "", *(shape.ID for shape in shapes)]
    assert [hasattr(shape, "SCALE") for shape in shapes] == [True, True, False]
    clockwise_mm2 = -area(shapes[0].points * float(shapes[0].SCALE))
    assert clockwise_mm2 == pytest.approx(float(rows[2]["blade_area_mm2"]), rel=0.02)


def test_tps_points_correspond_however_the_leaf_lies(leafgui, tmp_path):
    for turns in range(4):
        save(np.rot90(leaf_picture("Quercus robur", 9), turns), tmp_path / "in" / f"{turns}.png")
    leafgui("identify", tmp_path / "in", "--descriptor", "hu", "--out", tmp_path / "t.tps")
    shapes = [shape.points @ (1, 1j) for shape in outlines(tmp_path / "t.tps")]
    upright = np.array([(z - z.mean()) / 1j**turns for turns, z in enumerate(shapes)])
    assert np.abs(upright - upright[0]).max() < 0.05 * np.abs(upright).max()


def test_masks_come_with_their_table(leafgui, scans, tmp_path):
    leafgui("identify", scans, "--format", "masks", "--out", tmp_path / "out", status=1)
    _, _, *leaves = table(tmp_path / "out" / "masks.csv")
    mask = Image.open(tmp_path / "out" / leaves[0]["mask"])
    assert np.count_nonzero(mask) == sum(int(leaf["area_px"]) for leaf in leaves)
    assert Image.open(tmp_path / "out" / "3.overlay.jpg").size == mask.size


def test_no_picture_is_written_over(leafgui, oak, tmp_path):
    pictures = [shutil.copy(oak, tmp_path / name) for name in ("a.png", "a.mask.png", "a.csv")]
    leafgui("identify", oak, "--format", "csv", "--out", pictures[0], status=2)
    for call in (
        ("identify", pictures[2], "--out", tmp_path / ".." / tmp_path.name / "a.csv"),
        ("identify", tmp_path, "--format", "masks", "--out", tmp_path),
        ("segment", tmp_path, "--out", tmp_path),
    ):
        assert "is one of the pictures" in leafgui(*call, status=1).stderr
    assert {picture.read_bytes() for picture in pictures} == {oak.read_bytes()}


@pytest.mark.parametrize(
    "options",
    [
        ("--out", "t.txt"),
        ("--format", "csv"),
        ("--format", "csv", "--out", "collection.sqlite"),
        ("--descriptor-values",),
        ("--out", "t.csv", "--format", "dwc", "--descriptor-values"),
    ],
)
def test_a_wrong_export_exits_with_2(leafgui, options):
    assert "Error" in leafgui("identify", "x.png", *options, status=2).stderr


def test_specimens_keep_their_rows_when_one_is_damaged(leafgui, mine, tmp_path):
    next(mine.rglob(f"{Collection(mine).specimens()[0].key}.png")).write_bytes(b"")
    call = ("collection", "export", mine, "--descriptor", "hu", "--out", tmp_path / "t.csv")
    assert "Exported 1 leaf" in leafgui(*call, status=1).stdout
    bad, good = table(tmp_path / "t.csv")
    assert "damaged" in bad["error"]
    assert good["confirmed_name"] == "Quercus robur"
    assert float(good["mm_per_px"]) == pytest.approx(0.1)
    assert "lobed" in good["terms"]
    assert good["value_1"]


def test_a_specimens_details_become_darwin_core_terms(mine, tmp_path):
    collection = Collection(mine)
    collection.credit = "Herbário"
    collection.update({1: {"date": "3/4/2020"}, 2: {"date": "2020-04", "collector": "Novotný"}})
    export_collection(mine, tmp_path / "t.csv", "dwc", Task())
    first, second = table(tmp_path / "t.csv")
    assert (first["eventDate"], first["verbatimEventDate"]) == ("", "3/4/2020")
    terms = ("eventDate", "recordedBy", "family", "bibliographicCitation")
    assert [second[term] for term in terms] == ["2020-04", "Novotný", "Fagaceae", "Herbário"]
    assert json.loads(second["dynamicProperties"])["method"] == "auto"


def test_a_species_name_stays_out_of_paths(mine, tmp_path):
    export_collection(mine, tmp_path / "out" / "masks", "masks", Task())
    folder, *files = sorted((tmp_path / "out").rglob("*"))
    assert [file.parent for file in files] == [folder] * 5
    row = table(folder / "masks.csv")[0]
    assert row["mask"] == "chêne_LM_1_1.mask.png"
    assert np.count_nonzero(Image.open(folder / row["mask"])) == int(row["area_px"])


@pytest.mark.parametrize("key", ["csv", "xlsx", "dwc", "tps"])
def test_cancelling_leaves_the_old_file(mine, tmp_path, key):
    old = tmp_path / "out" / "old"
    old.parent.mkdir()
    old.write_text("old")
    task = Task(lambda _step, done, _total: done and task.cancel())
    with pytest.raises(CancelledError):
        export_collection(mine, old, key, task)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]
