import shutil
from datetime import date

import pytest
from openpyxl import Workbook

from leafgui import LeafguiError
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.collection.table_import import import_table
from tests.drawings import paper, save, with_leaf

OAK, PAIR_LARGE, PAIR_SMALL, OAK_TWIN, WILLOW_TWIN = range(1, 6)


@pytest.fixture(scope="module")
def scans(tmp_path_factory):
    scans = tmp_path_factory.mktemp("scans")
    for seed, name in enumerate(["oak/dub é.png", "oak/twin.png", "willow/twin.png"]):
        save(leaf_picture("Quercus robur", seed, 160), scans / name)
    pair = with_leaf(with_leaf(paper(), (300, 100)), (300, 300), length=240)
    save(pair, scans / "oak/pair.png")
    return scans


@pytest.fixture(scope="module")
def original(tmp_path_factory, scans):
    enrol(folder := tmp_path_factory.mktemp("original"), [scans], Recipe(), Task())
    return folder


@pytest.fixture
def collection(original, tmp_path):
    return Collection(shutil.copytree(original, tmp_path / "leaves"))


@pytest.fixture
def take(collection, tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return import_table(collection.folder, tmp_path / "table.csv", Task())

    return run


def filled(collection, field):
    return {s.id: getattr(s, field) for s in collection.specimens() if getattr(s, field)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_tables_as_people_save_them(collection, take, encoding, separator):
    text = 'Trip, 2024\r\n\r\n File Name |Recorded by|\r\ndub é|"Müller,\xa0José"|\r\n||\r\n'
    report = take(text.replace("|", separator), encoding)
    assert filled(collection, "collector") == {OAK: "Müller, José"}
    assert ("Western European" in str(report)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("cells", "ids"),
    [
        ("1.0,,", [OAK]),
        (",DUB E\u0301.JPG,", [OAK]),
        (r",D:\moved\willow\twin.png,", [WILLOW_TWIN]),
        (",oak/twin,1", [OAK_TWIN]),
        (",pair,", [PAIR_LARGE, PAIR_SMALL]),
        ("3,pair.png,", [PAIR_SMALL]),
        ("K-17,dub é,", [OAK]),
        (",pair,2", []),
        ("99,,", []),
    ],
)
def test_rows_find_their_specimens(collection, take, cells, ids):
    report = take(f"id,file,page,notes\n{cells},seen")
    assert list(filled(collection, "notes")) == ids
    assert len(report.problems) == (not ids)


def test_a_deleted_specimens_row_does_not_fall_on_its_neighbour(collection, take):
    collection.delete([PAIR_SMALL])
    assert take("id,file,notes\n3,pair.png,torn").problems
    assert not filled(collection, "notes")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",twin.png,,,x", "twin.png.*Give its folder"),
        ("1,,,,other", "“other”.*line 2.*“good”"),
        ("4,pair.png,,,x", "not “pair.png”"),
        (",pair.png,2,,x", "leaf 2.*id"),
        ("4,,,3/4/2020,x", "2020-04-03 or 2020-03-04"),
        ("4,,,,torn, old", "“old”.*quotation"),
        ('4,,,,"torn\n5,,,,x', "does not end"),
    ],
)
def test_an_ambiguous_table_changes_nothing(collection, take, row, message):
    with pytest.raises(LeafguiError, match=f"line 3: .*{message}"):
        take(f"id,file,leaf,date,notes\n1,,,,good\n{row}")
    assert not filled(collection, "notes")


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "headed id or file"), ("id,notes,Notes", "two columns"), ("PK\x03\x04", "damaged")],
)
def test_what_is_no_table_is_refused(take, text, message):
    with pytest.raises(LeafguiError, match=message):
        take(text)


def test_empty_cells_erase_nothing_and_the_rest_can_be_undone(collection, take):
    collection.update({OAK: {"notes": "kept", "place": "Kew"}})
    before = collection.specimens()
    report = take("id,genus,species,notes,place,height\n1,Quercus,robur,,NA,4\n2,,../<b>,,,")
    oak, other, *_ = collection.specimens()
    assert (oak.species, oak.notes, oak.place) == ("Quercus robur", "kept", "Kew")
    assert other.species == "../<b>"
    assert str(report) == "Changed 2 specimens; 2 rows matched.\nColumns not used: height."
    collection.update(report.before)
    assert collection.specimens() == before


def test_a_workbook_with_dates_merged_cells_and_other_sheets(collection, leafgui, tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in [["Trip"], ["ID", "Date", "Site"], [1, date(2020, 4, 3), "Říčany"], [2]]:
        sheet.append(row)
    sheet.merge_cells("C3:C4")
    book.save(tmp_path / "trip.xlsx")
    leafgui("collection", "import", collection.folder, tmp_path / "trip.xlsx")
    assert filled(collection, "date") == {1: "2020-04-03"}
    assert filled(collection, "place") == {1: "Říčany", 2: "Říčany"}


@pytest.mark.parametrize(("kind", "name"), [("csv", "a.csv"), ("xlsx", "a.xlsx"), ("dwc", "a.csv")])
def test_an_export_brings_everything_back(collection, original, leafgui, tmp_path, kind, name):
    details = {"plant": "T1", "collector": "Åsa", "date": "May 1998", "place": "Kew"}
    collection.update({PAIR_SMALL: {"species": "=beech", "notes": "- torn\n- old", **details}})
    leafgui("collection", "export", collection.folder, "--format", kind, "--out", tmp_path / name)
    blank = Collection(shutil.copytree(original, tmp_path / "blank"))
    assert list(import_table(blank.folder, tmp_path / name, Task()).before) == [PAIR_SMALL]
    assert blank.specimens() == collection.specimens()


@pytest.mark.parametrize("kind", ["csv", "dwc"])
def test_a_table_of_pages_names_each_leaf_by_its_box(
    collection, scans, leafgui, take, tmp_path, kind
):
    leafgui("identify", scans / "oak/pair.png", "--format", kind, "--out", tmp_path / "out.csv")
    header, large, small = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    take(f"{header},notes\n{small},small\n{large},large")
    assert filled(collection, "notes") == {PAIR_LARGE: "large", PAIR_SMALL: "small"}
    assert set(filled(collection, "species").values()) == {"oak", "willow"}


@pytest.mark.parametrize("folder", ["plotB/Ilex", "plotB/oak", "{scans}B/oak", r"D:\plotB\Ilex"])
def test_a_file_of_the_same_name_in_another_folder_is_another_file(collection, scans, take, folder):
    report = take(f"file,species\n{folder.format(scans=scans)}/pair.png,Ilex aquifolium")
    assert not report.before
    assert str(scans / "oak" / "pair.png") in report.problems[0]


def test_a_moved_picture_beside_the_table_is_known_by_its_content(
    collection, scans, take, tmp_path
):
    shutil.copytree(scans / "oak", tmp_path / "moved")
    assert list(take("file,notes\nmoved/twin.png,seen").before) == [OAK_TWIN]


def test_two_files_cannot_both_be_one_picture(take):
    with pytest.raises(LeafguiError, match="both fit"):
        take("file,notes,place\nD:/a/oak/pair.png,torn,\nD:/b/oak/pair.png,,Kew")


@pytest.mark.parametrize("person", ["Jane Smith", "Rosa Parks", "Erica van Dijk", "Erica", "jane"])
def test_a_person_under_name_does_not_become_a_species(collection, take, person):
    with pytest.raises(LeafguiError, match="Head the column species, collector"):
        take(f"File,Name,Date\npair.png,{person},2024-03-25")
    assert not filled(collection, "date")


def test_species_under_name_are_taken(collection, take):
    take("File,Name\npair.png,Quercus petraea\ndub é,willow")
    assert [s.species for s in collection.specimens()[:2]] == ["willow", "Quercus petraea"]


def test_valid_utf8_is_read_as_utf8(collection, take):
    take("id,notes\n1,徊慨埂扮徊慨埂扮徊慨\n")
    assert filled(collection, "notes") == {OAK: "徊慨埂扮徊慨埂扮徊慨"}
