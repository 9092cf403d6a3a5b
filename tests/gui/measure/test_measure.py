import csv
import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from leafgui.core.corrections.picking import Remove
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.lesions.doubts import NO_GREEN
from leafgui.core.scale import Dpi
from leafgui.gui.measure import samples_panel
from leafgui.gui.shell.window import Window
from leafgui.workflows.measure.measuring import WAITING
from leafgui.workflows.measure.samples import SampleRule
from leafgui.workflows.measure.study import Per
from tests.drawings import BITE_CENTRE, bitten_leaf, save, study_folder


@pytest.fixture
def measure(window, tmp_path, until):
    measure = window.go_to("Measure")
    window.open_paths([study_folder(tmp_path)])
    state = measure.state
    until(state.table_changed, lambda: len(state.table.rows) == 4 and is_done(state))
    return measure


def is_done(state):
    return not any(WAITING in row.flags for row in state.table.rows)


def cells(state, *keys):
    return [tuple(row.cells[key] for key in keys) for row in state.table.rows]


def test_measuring_starts_no_naming_until_identify_is_visited(window, measure, settle):
    settle()
    assert window.identify.state.identifier is None
    assert not window.identify.batch.reviewed
    window.go_to("Identify")
    settle()
    assert window.identify.state.shown.answer


def test_a_row_and_its_leaf_select_each_other(measure, settle):
    state, grid = measure.state, measure.table.grid
    assert [mark.label for mark in state.overlay.leaves] == ["2", "1"]
    assert grid.currentIndex().row() == 1
    state.step(1)
    assert grid.currentIndex().row() == 0
    for row, name, rank in ((3, "b_1.png", 0), (0, "a_1.png", 1)):
        grid.selectRow(row)
        settle()
        assert (state.page.title, state.shown.selected) == (name, rank)
        assert grid.currentIndex().row() == row


def test_opening_a_page_leaves_the_table_as_it_is(window, measure, settle):
    page = window.context.pictures.pages[2]
    before = measure.state.batch.so_far(page)
    window.context.pictures.show(page)
    settle()
    assert measure.state.batch.so_far(page) is before
    assert not measure.state.batch.is_stale(page)


def test_a_correction_reaches_the_table_and_changes_no_number(measure, until):
    state = measure.state
    state.correct(Remove((120, 200)))
    until(state.table_changed, lambda: len(state.table.rows) == 3)
    assert cells(state, "file", "number")[0] == ("a_1.png", 2)


def test_masses_give_a_table_of_samples_to_export(window, measure, tmp_path, settle):
    pictures, state = window.context.pictures, measure.state
    pictures.edit_recipes(pictures.pages, "scale", calibration=Dpi(254))
    measure.samples.load_masses(tmp_path / "masses.csv")
    settle()
    assert state.table.choices.per is Per.SAMPLE
    assert measure.samples.unmatched.text() == "1 row unmatched"
    measure.table.outputs.export_to(tmp_path / "out.csv")  # Before the batch has caught up.
    settle()
    a, b = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (a["sample"], a["leaf_count"], a["flags"]) == ("a", "3", "")
    assert float(b["sla_mm2_per_mg"]) == pytest.approx(226.2 / 20, rel=0.01)


def test_a_missing_unit_is_asked_for(measure, tmp_path, settle, monkeypatch):
    def answer(parent, title, choice, advice):
        choice.setCurrentIndex(choice.findData("g"))
        return True

    monkeypatch.setattr(samples_panel, "ask", answer)
    (tmp_path / "bare.csv").write_text("id,mass\na,2\n")
    measure.samples.load_masses(tmp_path / "bare.csv")
    settle()
    assert cells(measure.state, "sample", "dry_mass_mg") == [("a", 2000), ("b", None)]


def test_a_typed_id_can_be_undone(window, measure, qtbot, until):
    state = measure.state
    qtbot.keyClicks(measure.samples.typed, "007")
    qtbot.keyClick(measure.samples.typed, Qt.Key.Key_Return)
    until(state.table_changed, lambda: cells(state, "sample")[0] == ("007",))
    window.context.undo.undo()
    until(state.table_changed, lambda: cells(state, "sample")[0] == ("a_1",))
    assert measure.samples.typed.text() == ""


def test_the_sorted_table_is_copied(measure, settle):
    measure.state.choose(unit="px", columns=("file", "area"))
    settle()
    measure.table.grid.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    settle()
    measure.table.outputs.copy.trigger()
    settle()
    lines = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    QGuiApplication.clipboard().clear()
    assert lines[0] == ["file", "area_px", "flags"]
    assert [line[0] for line in lines[1:]] == ["a_1.png", "b_1.png", "a_2.png", "a_1.png"]


@pytest.mark.parametrize("up", ["", "area"])
def test_a_click_on_a_plot_opens_the_leaf(measure, qtbot, settle, up):
    state, plots = measure.state, measure.plots
    state.choose(unit="px")
    measure.tabs.setCurrentWidget(plots)
    settle()
    plots.up.setCurrentIndex(plots.up.findData(up))
    plots.across.setCurrentIndex(plots.across.findData("area"))
    plots.up.activated.emit(0)
    settle()
    area = state.table.rows[3].cells["area_px"]
    at = QPoint(*map(int, plots.plot.to_screen(area, area if up else 0.5)))
    qtbot.mouseClick(plots.plot, Qt.MouseButton.LeftButton, pos=at)
    settle()
    assert (state.page.title, plots.plot.marked) == ("b_1.png", 3)
    assert not plots.plot.grab().isNull()


def test_a_dismissed_bite_leaves_the_table(window, tmp_path, until, settle):
    measure, (x, y) = window.go_to("Measure"), BITE_CENTRE
    window.open_paths([save(bitten_leaf(), tmp_path / "bitten.png")])
    state, tool = measure.state, measure.tools.restoring.tool
    until(state.table_changed, lambda: state.table.rows and is_done(state))
    settle()
    assert state.table.rows[0].cells["eaten_share"] > 0.05
    assert any(mark.dashed for mark in measure.stage.canvas.marks)
    tool.press((x, y + 25), 1)
    tool.release((x, y + 25), 1)
    until(state.table_changed, lambda: cells(state, "eaten_share") == [(0,)])


@pytest.mark.parametrize("is_same_study", [True, False])
def test_a_restart_keeps_a_studys_masses_and_rule(
    qtbot, window, measure, tmp_path, settle, until, is_same_study
):
    (tmp_path / "bare.csv").write_text("id,mass\na,2\n")
    measure.samples.load_masses(tmp_path / "bare.csv", {"mass-unit": "g"})
    measure.state.set_rule(SampleRule("name", re.compile("^.")))
    settle()
    files = [page.file.path for page in window.context.pictures.pages]
    window.close()

    qtbot.addWidget(later := Window())
    again = later.go_to("Measure")
    later.open_paths(files if is_same_study else [save(bitten_leaf(), tmp_path / "a.png")])
    state = again.state
    until(state.table_changed, lambda: state.table.rows and is_done(state))
    if is_same_study:
        until(state.table_changed, lambda: state.table.study.masses)
        assert cells(state, "sample", "dry_mass_mg") == [("a", 2000), ("b", None)]
        assert again.samples.pattern.text() == "^."
    else:
        assert (state.masses, state.rule) == (None, None)
    later.close()


def test_a_dead_leaf_is_marked_in_measure_but_not_in_identify(window, tmp_path, settle):
    rgb = leaf_picture("Fagus sylvatica") // 4 * 3 + 20
    state = window.go_to("Measure").state
    window.open_paths([save(rgb, tmp_path / "dead.png")])
    settle()
    (mark,) = state.overlay.leaves
    assert (mark.label, mark.tip.lower()) == ("1 !", NO_GREEN)
    assert NO_GREEN in state.batch.so_far(state.page).record["leaves"][0]["flags"]
    window.go_to("Identify")
    settle()
    assert not window.identify.batch.summary(state.page).flagged


def test_the_table_keeps_its_place_and_shows_the_selected_row(window, measure, settle):
    state, grid = measure.state, measure.table.grid
    bar = grid.verticalScrollBar()
    grid.setFixedHeight(grid.horizontalHeader().height() + 2 * grid.rowHeight(0))
    grid.selectRow(3)
    settle()
    for per in (Per.PAGE, Per.LEAF):
        state.choose(per=per)
        settle()
        assert bar.value() > 0
        assert grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()).center())
    bar.setValue(1)
    state.choose(unit="mm")
    settle()
    assert bar.value() == 1
    state.choose(sort_by="number")
    settle()
    assert bar.value() == 0


def test_adding_masses_leaves_the_keyboard_in_the_panel(window, measure, tmp_path, settle, qtbot):
    samples = measure.samples
    window.activateWindow()
    samples.add_button.setFocus()
    qtbot.waitUntil(samples.add_button.hasFocus)
    samples.load_masses(tmp_path / "masses.csv")
    settle()
    assert samples.hasFocus()


def test_a_plots_list_shows_every_trait_without_scrolling(measure, settle):
    measure.tabs.setCurrentWidget(measure.plots)
    settle()
    box = measure.plots.up
    box.showPopup()
    assert box.count() > 10
    assert box.view().verticalScrollBar().maximum() == 0
    box.hidePopup()
