import pytest
from PIL import Image
from pypdf import PdfReader

from benchmarks.measuring.staging import Camera, printed
from leafgui.core.calibration.codes import codes_on
from leafgui.core.picture import Picture
from tests.core.calibration.pages import LEAF_MM2, dotted_page


@pytest.mark.parametrize(
    "table",
    ["A-1\nB $2$\nA-1\n", "id;Sample ID;mass\n1;A-1;2,5\n2;B $2$;3\n"],
    ids=["list", "table"],
)
def test_a_sheet_is_printed_for_each_sample(leafgui, tmp_path, table):
    samples, out = tmp_path / "samples.csv", tmp_path / "sheet.pdf"
    samples.write_text(table)
    leafgui("sheet", "--out", out)
    leafgui("sheet", "--out", out, "--paper", "letter", "--samples", samples)
    pages = PdfReader(out).pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 2
    assert codes_on(Picture(printed(out.read_bytes(), 1))) == ("B $2$",)


@pytest.mark.parametrize("table", ["", "plot,mass\n1,2\n", "x" * 99])
def test_a_table_without_usable_names_is_refused(leafgui, tmp_path, table):
    (tmp_path / "samples.csv").write_text(table)
    leafgui("sheet", "--out", tmp_path / "a.pdf", "--samples", tmp_path / "samples.csv", status=1)
    assert not (tmp_path / "a.pdf").exists()


def test_dots_are_found_on_the_command_line(leafgui, tmp_path):
    page = dotted_page(((50, 30), (200, 30), (200, 180), (50, 180)))
    Image.fromarray(Camera(4, 20, size=(1200, 1000)).photo(page)).save(path := tmp_path / "a.png")
    (record,) = leafgui("identify", path, "--dots", 150, "--json").records
    assert record["leaves"][0]["area_mm2"] == pytest.approx(LEAF_MM2, rel=0.015)
    leafgui("identify", path, "--dots", 150, "--dpi", 300, status=2)
    leafgui("identify", path, "--dots", "nan", status=2)
