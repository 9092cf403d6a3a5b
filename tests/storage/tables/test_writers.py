import csv
import errno
import os
import tracemalloc

import numpy as np
import openpyxl
import pytest

from leafgui import LeafguiError
from leafgui.storage.tables import workbook
from leafgui.storage.tables.csv_file import write_csv
from leafgui.storage.tables.tps import tps_block
from leafgui.storage.tables.workbook import write_xlsx

WRITERS = pytest.mark.parametrize(("write", "name"), [(write_csv, "t.csv"), (write_xlsx, "t.xlsx")])


def test_csv_has_one_mark_and_keeps_text_whole(tmp_path):
    row = {"name": 'chêne, "x"\ny', "sum": "=1+1", "n": -1.5, "yes": True, "none": None}
    write_csv(tmp_path / "t.csv", [row, row])
    assert (tmp_path / "t.csv").read_text("utf-8").count("\ufeff") == 1
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[2] == [row["name"], "'=1+1", "-1.5", "TRUE", ""]


def test_a_short_first_row_does_not_disorder_the_columns(tmp_path):
    write_csv(tmp_path / "t.csv", [dict.fromkeys("ad"), dict.fromkeys("abcde")])
    assert (tmp_path / "t.csv").read_text("utf-8-sig").split()[0] == "a,b,c,d,e"


def test_text_stays_text_in_excel(tmp_path):
    texts = ["=1+1", "{=A1}", "007", "chêne 楓", "http://example.org", "<r>&</r>", "<b>", "a\nb"]
    write_xlsx(tmp_path / "t.xlsx", [{"text": text, "n": 1.5} for text in texts])
    _, *rows = openpyxl.load_workbook(tmp_path / "t.xlsx").active.rows
    found = [(text.value, text.data_type, text.hyperlink, n.value) for text, n in rows]
    assert found == [(text, "s", None, 1.5) for text in texts]


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ([{"a": 1}] * 3, "3 rows"),
        ([dict.fromkeys(map(str, range(16_385)))], "16,384 columns"),
        ([{"a": "x" * 32_768}], "32,767 characters"),
    ],
)
def test_what_excel_cannot_hold_is_refused(tmp_path, monkeypatch, rows, limit):
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)
    write_xlsx(tmp_path / "t.xlsx", [{"a": 1}] * 2)
    with pytest.raises(LeafguiError, match=f"{limit}.*as CSV"):
        write_xlsx(tmp_path / "t.xlsx", rows)


@WRITERS
def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch, write, name):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LeafguiError, match="No space left"):
        write(tmp_path / name, [{"a": 1}])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@WRITERS
def test_rows_are_not_held_in_memory(tmp_path, write, name):
    write(tmp_path / name, [{"name": "not Unicode \udce9"}])
    tracemalloc.start()
    write(tmp_path / name, ({"text": f"{n:05}" * 2000} for n in range(1000)))  # 10 MB.
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2e6


def test_tps_has_y_upwards_and_a_comment_cannot_pass_for_a_field():
    block = tps_block(7, np.array([[5, 5], [9, 5], [5, 8.0]]), 0.1, "ELM\nLM=3\r\u2028SCALE=9 é")
    assert block.decode().splitlines() == [
        *("LM=3", "0.000 3.000", "4.000 3.000", "0.000 0.000"),
        *("ID=7", "SCALE=0.1000000000", "COMMENT=Elm lm 3 scale 9 é"),
    ]


@pytest.mark.parametrize(
    ("text", "guard"),
    [
        *((text, "") for text in ("-33.9, 18.4", "-33,9; -18,4", "+4.5 -7", "-33.9, 18.4 (WGS84)")),
        *((text, "'") for text in ("-1+1", "-2+cmd|' /C calc'!A0", "-A1", "+SUM(1)", "-1 -SUM(1)")),
    ],
)
def test_coordinates_stay_as_they_are_and_formulas_inert(tmp_path, text, guard):
    write_csv(tmp_path / "t.csv", [{"place": text}])
    lines = (tmp_path / "t.csv").read_text("utf-8-sig").splitlines()
    assert list(csv.reader(lines))[1] == [guard + text]
