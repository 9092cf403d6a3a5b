import csv

import pytest
from PySide6.QtCore import QPoint, Qt

from leafgui.gui.widgets import theme
from leafgui.workflows.measure.measuring import WAITING
from leafgui.workflows.measure.shapes import ShapeFields
from tests.core.lesions.test_lesions import BROWN, SPOTS, photographed, spotted
from tests.drawings import save, species_folder


@pytest.fixture
def measured(window, until, settle):
    """Opens a folder in Measure, and waits for this many leaves."""
    measure = window.go_to("Measure")

    def wait(folder, leaves):
        window.open_paths([folder])
        state = measure.state
        until(
            state.table_changed,
            lambda: sum(WAITING not in row.flags for row in state.table.rows) == leaves,
        )
        settle()
        return measure

    return wait


def test_a_click_teaches_every_page_and_the_commands(
    window, measured, tmp_path, qtbot, settle, leafgui
):
    for name, flip in ("a", 1), ("b", -1):
        save(photographed(spotted(BROWN)).rgb[::flip], tmp_path / "scans" / f"{name}.png")
    measure = measured(tmp_path / "scans", 2)
    canvas = measure.stage.canvas

    def counts(*options):
        pages = leafgui("measure", tmp_path / "scans", "--json", *options).records
        return [page["leaves"][0]["lesion_count"] for page in pages]

    def outlined():
        return [mark.tip for mark in canvas.marks if mark.colour is theme.LESION]

    assert outlined()[0].startswith("3 lesions, 4.")
    measure.teaching.tool.trigger()
    spot = canvas.to_screen(SPOTS[0]).toPoint()
    qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, spot)
    settle()
    assert not outlined()
    assert (counts(), counts("--no-saved")) == ([0, 0], [3, 3])
    measure.teaching.forget.trigger()
    settle()
    assert outlined()
    for expected in [0, 0], [3, 3]:
        window.context.undo.undo()
        settle()
        assert counts() == expected


def test_a_click_on_the_map_opens_its_leaf(measured, tmp_path, qtbot, settle):
    measure = measured(species_folder(tmp_path / "scans", seeds=[0]), 3)
    panel, state = measure.shapes, measure.state
    measure.tabs.setCurrentWidget(panel)
    settle()
    assert all(sample in panel.legend.text() for sample in panel.plot.colours)
    assert len(panel.map.rows) == 3
    x, y = panel.plot.to_screen(*panel.map.shapes.places[2])
    qtbot.mouseClick(panel.plot, Qt.MouseButton.LeftButton, pos=QPoint(int(x), int(y)))
    settle()
    assert (state.page, panel.plot.marked) == (panel.map.rows[2].page, 2)
    state.choose(search="Quercus")
    settle()
    assert panel.map is None


def test_the_window_and_the_command_export_the_same_shapes(measured, tmp_path, settle, leafgui):
    folder = species_folder(tmp_path / "scans", seeds=[0])
    measured(folder, 3).table.outputs.export_to(tmp_path / "out.csv", ShapeFields.FOURIER)
    settle()
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    pages = leafgui("measure", folder, "--fourier", "--outlines", "--json", "--no-saved").records
    for row, page in zip(rows, pages, strict=True):
        (leaf,) = page["leaves"]
        assert [float(row[key]) for key in ("efd_a1", "efd_d20")] == [1, leaf["efd_d20"]]
        assert "outline_x1" not in row
        assert leaf["outline_y65"] == pytest.approx(1, abs=0.05)
    assert "efd_a1" not in leafgui("measure", folder, "--json").records[0]["leaves"][0]
    assert "--per leaf" in leafgui("measure", folder, "--fourier", status=2).output
