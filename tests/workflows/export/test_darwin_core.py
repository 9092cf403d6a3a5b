import csv
import shutil
from pathlib import Path

import pytest
from PIL import Image
from PIL.ExifTags import IFD, Base

from leafgui.core.collection.dates import event_date
from leafgui.storage.collection.collection import Collection
from leafgui.storage.images.exif_date import date_taken
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.species.scientific_names import scientific_name
from tests.drawings import paper, save, with_leaf

V1 = Path(__file__).parents[2] / "released" / "v1"
# As the first release exported them.
RELEASED_IDS = [
    "urn:uuid:4f254ef0-de90-5b52-9efd-d41386bdc27a",
    "urn:uuid:3dc79fd6-72d2-5abd-9656-624d73373f99",
]
RELEASED_PAGE_ID = "urn:uuid:53db08d8-29c1-527b-8389-ec372ff9eaf1"
TAKEN = "2024-03-25T10:11:12+02:00"


def photo(path, moment="2024:03:25 10:11:12"):
    exif = Image.Exif()
    exif[Base.DateTime] = "2026:01:01 00:00:00"
    exif[IFD.Exif] = {Base.DateTimeOriginal: moment, Base.OffsetTimeOriginal: "+02:00"}
    return save(with_leaf(paper()), path, exif=exif.tobytes())


@pytest.fixture
def export(leafgui, tmp_path):
    def run(*command):
        result = leafgui(*command, "--format", "dwc", "--out", tmp_path / "dwc.csv")
        lines = (tmp_path / "dwc.csv").read_text("utf-8-sig").splitlines()
        rows = list(csv.DictReader(lines))
        assert len(rows) == len(lines) - 1, "a record spans lines"
        return rows, result.output

    return run


@pytest.fixture
def column(export):
    return lambda folder, term: [row[term] for row in export("collection", "export", folder)[0]]


def test_released_ids_survive_upgrading_renaming_and_sharing(column, leafgui, tmp_path):
    old = Collection(shutil.copytree(V1 / "collection", tmp_path / "old"))
    by_hand = shutil.make_archive(tmp_path / "by hand", "zip", old.folder)
    assert column(old.folder, "occurrenceID") == RELEASED_IDS
    leafgui("collection", "share", old.folder, "--out", tmp_path / "new.zip")
    catalogue = "collection.sqlite"
    assert (old.folder / catalogue).read_bytes() == (V1 / "collection" / catalogue).read_bytes()
    old.update({1: {"species": "Acer"}})
    assert column(old.folder, "occurrenceID") == RELEASED_IDS
    for name, source in (("a", by_hand), ("b", tmp_path / "new.zip")):
        leafgui("collection", "add", tmp_path / name, source)
        assert column(tmp_path / name, "occurrenceID") == RELEASED_IDS


def test_a_leaf_on_a_page_keeps_its_released_id(export):
    assert export("identify", V1 / "line.png")[0][0]["occurrenceID"] == RELEASED_PAGE_ID


def test_an_id_survives_a_new_scale_and_outline(column, leafgui, oak, tmp_path):
    picture, mine = shutil.copy(oak, tmp_path / "Quercus_robur_1.png"), tmp_path / "mine"
    leafgui("collection", "add", mine, picture)
    before, keys = column(mine, "occurrenceID"), [s.key for s in Collection(mine).specimens()]
    leafgui("collection", "add", mine, picture, "--dpi", 300, "--method", "region-growing")
    assert [s.key for s in Collection(mine).specimens()] != keys
    assert column(mine, "occurrenceID") == before


def test_the_exif_date_serves_where_none_was_typed(column, export, leafgui, tmp_path):
    photo(tmp_path / "in" / "Salix" / "1.jpg")
    save(with_leaf(paper(), angle=30), tmp_path / "in" / "Salix" / "2.png")
    rows, said = export("identify", tmp_path / "in")
    assert [row["eventDate"] for row in rows] == [TAKEN, ""]
    assert "eventDate, which GBIF requires, is empty for 1 leaf" in said
    mine = tmp_path / "mine"
    leafgui("collection", "add", mine, tmp_path / "in")
    with Collection(mine).writing() as db:  # As in version 1, which never looked for one.
        db.execute("UPDATE specimens SET taken = NULL")
    assert column(mine, "eventDate") == [TAKEN, ""]
    leafgui("collection", "add", tmp_path / "new", tmp_path / "in")
    shutil.rmtree(tmp_path / "in")
    assert column(tmp_path / "new", "eventDate") == [TAKEN, ""]
    Collection(tmp_path / "new").update({1: {"date": "2020-04-01/15"}})
    assert column(tmp_path / "new", "eventDate") == ["2020-04-01/15", ""]


def test_a_record_is_one_line_and_importing_it_changes_nothing(export, leafgui, tmp_path):
    leafgui("collection", "add", tmp_path / "mine", photo(tmp_path / "Salix_alba_1.jpg"))
    mine = Collection(tmp_path / "mine")
    mine.update({1: {"species": "unknown tree 3", "place": "-33.9, 18.4", "notes": "torn\nold"}})
    mine.credit, before = "One\r\nTwo\u2028Three", mine.specimens()
    (row,), _ = export("collection", "export", mine.folder)
    terms = "scientificName", "verbatimIdentification", "locality", "occurrenceRemarks"
    assert [row[term] for term in terms] == ["", "unknown tree 3", "-33.9, 18.4", "torn old"]
    leafgui("collection", "import", mine.folder, tmp_path / "dwc.csv")
    assert mine.specimens() == before


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
def test_exif_dates(tmp_path, suffix):
    assert date_taken(PictureFile(photo(tmp_path / f"a{suffix}"))) == TAKEN
    assert not date_taken(PictureFile(photo(tmp_path / f"b{suffix}", "0000:00:00 00:00:00")))


@pytest.mark.parametrize(
    "text",
    ["2020", "2020-04", "2020-04-03T10:15Z", "2019/2020", "2020-04-03/15", "2020-04-03/2020-05-01"],
)
def test_iso_dates_times_and_ranges_are_event_dates(text):
    assert event_date(text) == text


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2020-04-03 10:15", "2020-04-03T10:15"),
        ("2020/04/03", "2020-04-03"),
        ("25 March 2020", "2020-03-25"),
        *((text, None) for text in ("3/4/2020", "spring 1998", "2020-13", "2020/04", "2021/2020")),
    ],
)
def test_other_dates_are_never_guessed(text, date):
    assert event_date(text) == date


@pytest.mark.parametrize(
    "name",
    [
        *("Quercus robur L.", "Protea cynaroides", "Fagaceae", "Acer", "Salix × fragilis L."),
        *("Picea abies (L.) H.Karst.", "Populus nigra var. italica", "Zea mays", "Aloe vera"),
        *("Acer palmatum 'Bloodgood'", "Cocos nucifera", "Theobroma cacao", "Coffea arabica"),
    ],
)
def test_a_scientific_name_is_kept(name):
    assert scientific_name(name) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Acer_Campestre", "Acer campestre"),
        *((text, "Acer") for text in ("Acer sp. 2", "Acer cf. opalus", "Acer opalus?")),
        *((text, None) for text in ("unknown tree 3", "Unknown tree", "Oak", "Silver birch", "")),
        *((text, None) for text in ("Common lime", "Sample A", "dub letní", "Species 12")),
    ],
)
def test_other_names_give_only_what_is_sure(text, name):
    assert scientific_name(text) == name
