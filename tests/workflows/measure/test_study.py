from pathlib import Path

import pytest

from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.measure.export import copied, export_table
from leafgui.workflows.measure.masses import Masses, Weighing
from leafgui.workflows.measure.measuring import MeasuredPage
from leafgui.workflows.measure.samples import READY_RULES, SampleRule
from leafgui.workflows.measure.study import Per, Study, study_of
from leafgui.workflows.measure.table import StudyTable, TableChoices
from leafgui.workflows.pages.pages import Page


def measured(name, *areas_mm2, scaled=True, error=None, **fields):
    """A page's record with no picture behind it, and with areas alone."""
    empty = MeasuredPage.without_result(Page(PictureFile(Path("/scans", name))), error)
    leaves = [
        {"number": len(areas_mm2) - place, "bbox": [0, 0, 1, 1], "terms": [], "flags": []}
        | {"area_px": area, "area_mm2": float(area) if scaled else None}
        for place, area in enumerate(areas_mm2)
    ]
    found = {"leaves": leaves, "mm_per_px": 1.0 if scaled else None}
    return MeasuredPage(empty.page, empty.record | ({} if error else found) | fields)


def masses(*rows):
    return Masses(Path("m.csv"), tuple(Weighing(*r, f"line {n}") for n, r in enumerate(rows, 2)))


def samples(pages, weighed=None, rule=None):
    rows = study_of(pages, rule, weighed).rows(Per.SAMPLE)
    return {row.cells["sample"]: row.cells | {"flags": row.flags} for row in rows}


def test_pages_add_up_by_the_rule_that_fits_the_masses():
    pages = [measured("p1_oak_1.png", 300, 100), measured("p1_oak_2.png", 600)]
    oak = samples(pages, masses(("p1_oak", 50)))["p1_oak"]
    assert (oak["pages"], oak["leaf_count"], oak["area_mm2"], oak["flags"]) == (2, 3, 1000, ())
    assert (oak["sla_mm2_per_mg"], oak["lma_g_per_m2"]) == (20, 50)


@pytest.mark.parametrize(
    ("spoilt", "why"), [({"scaled": False}, "has no scale"), ({"error": "damaged"}, "failed")]
)
def test_a_sample_with_a_page_that_lacks_sizes_has_no_total(spoilt, why):
    pages = [measured("a_1.png", 300), measured("a_2.png", 600, **spoilt)]
    found = samples(pages, masses(("a", 50)))["a"]
    assert (found["area_mm2"], found["sla_mm2_per_mg"], found["dry_mass_mg"]) == (None, None, 50)
    assert found["flags"] == (f"no total: a_2.png {why}",)


def test_ids_are_text_and_any_liberty_taken_is_flagged():
    pages = [measured(f"{name}.png", 1) for name in ("007", "7", "08", "1.1", "1.10", "a", "b")]
    weighed = masses(("007", 1), ("7", 2), ("8", 3), ("1.1", 4), ("a", 5), ("a", 6), ("c", 7))
    found = samples(pages, weighed)
    with_mass = {key: each["dry_mass_mg"] for key, each in found.items() if each["dry_mass_mg"]}
    assert with_mass == {"007": 1, "7": 2, "08": 3}
    assert found["08"]["flags"] == ("mass taken from the row for “8”",)
    assert found["1.1"]["flags"] == ("the mass in line 5 may be that of “1.10”",)
    assert found["a"]["flags"] == ("several masses (line 6; line 7)",)
    assert study_of(pages, None, weighed).unmatched == (["1.10", "b"], ["c (line 8)"])


def test_each_rule_finds_its_id_and_a_typed_one_overrules_it():
    page = measured("site/p1_oak-12b.png", codes=["S 4"])
    ids = [rule.sample_of(page) for rule in READY_RULES.values()]
    assert ids == ["p1_oak-12b", "p1_oak", "p1_oak-12", "p1", "p1_oak", "12b", "site", "S 4"]
    assert SampleRule("code").sample_of(measured("a.png", codes=["S 4", "S 5"])) is None
    assert SampleRule().sample_of(measured("a.png", sample="mine")) == "mine"


def test_only_a_photo_sheet_gives_its_code_unasked():
    assert list(samples([measured("IMG_1.png", 1, codes=["oak"], on_sheet=True)])) == ["oak"]
    assert list(samples([measured("IMG_1.png", 1, codes=["4006381333931"])])) == ["IMG_1"]


def test_files_of_one_name_are_not_joined_in_silence():
    assert samples([measured("x/1.png", 1), measured("y/1.png", 2)])["1"]["flags"]


def test_a_page_that_is_counted_twice_is_flagged():
    found = samples([measured("a_1.png", 5), measured("a_2.png", 5)], masses(("a", 1)))
    assert found["a"]["flags"] == ("a_2.png seems to be a copy of a_1.png",)


def test_a_table_is_filtered_sorted_and_totalled_in_its_unit():
    pages = [
        measured("a.png", 300, 100),
        measured("b.png", 5, scaled=False),
        measured("c.png", 200),
    ]
    study = study_of(pages, None, None)
    table = StudyTable.of(study, TableChoices(sort_by="area", descending=True))
    area = next(column for column in table.columns if column.key == "area")
    assert [area.value(row) for row in table.rows] == [3, 2, 1, None]
    assert table.totals == "4 leaves  ·  Area (cm²): 6.00 for 3 of them"
    assert table.place_of(pages[0].page, 1) == 2
    assert len(StudyTable.of(study, TableChoices(search="A.PNG")).rows) == 2
    assert [r.page for r in StudyTable.of(study, TableChoices(only="No scale")).rows] == [
        pages[1].page
    ]


def test_a_new_field_of_the_leaves_gets_a_column_by_itself():
    page = measured("a.png", 1)
    page.record["leaves"][0] |= {"vein_px": 40, "vein_mm": 20.0}
    table = StudyTable.of(study_of([page], None, None), TableChoices(columns=("vein",)))
    assert copied(table.columns, table.rows)[0] == "vein_cm\tflags\n2\t\n"


def test_copies_and_exports_keep_text_as_text(tmp_path):
    pages = [measured("a.png", 150, sample="=1+<b>"), measured("b.png", 1, scaled=False)]
    table = StudyTable.of(study_of(pages, None, None), TableChoices(columns=("sample", "area")))
    text, html = copied(table.columns, table.rows, ",")
    assert text == "sample\tarea_cm2\tflags\n'=1+<b>\t1,5\t\nb\t\tno scale\n"
    assert "=1+&lt;b&gt;" in html
    assert ">=1" not in html
    report = export_table(table, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8").splitlines()[1].startswith("'=1+<b>,1.5,,")
    assert report.has_doubts
    assert "2 leaves (1 with no scale)" in report.text


def test_a_pages_codes_are_plain_text_in_its_rows():
    pages = [measured("a.png", 1, codes=["S 4", "S 5"]), measured("b.png", 1, codes=[])]
    assert [row.cells["codes"] for row in Study(pages).rows(Per.LEAF)] == ["S 4; S 5", None]


def test_whole_numbers_of_pixels_are_grouped_like_the_rest():
    table = StudyTable.of(Study([measured("a.png", 1)]), TableChoices(unit="px"))
    area = next(column for column in table.columns if column.key == "area")
    assert area.text(71200) == area.text(71200.0) == "71,200"
