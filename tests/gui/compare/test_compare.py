import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from leafgui.gui.compare import saving
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.widgets import theme
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.weights import read_weights
from leafgui.storage.files import user_folder, write_bytes
from leafgui.workflows.evaluate.scores import Protocol
from tests.models import TINY_FILE


@pytest.fixture
def workspace(window, species, tmp_path, settle):
    workspace = window.go_to("Compare")
    window.desk.commands.collection.add(species, tmp_path / "mine")
    settle()
    return workspace


def test_with_no_collection_it_offers_the_open_ones(window):
    workspace = window.go_to("Compare")
    shown = {each.text() for each in workspace.findChildren(QPushButton) if each.isVisible()}
    assert {"Download Kew", "Download Porto"} <= shown
    assert not any(each.isEnabled() for each in workspace.saving.actions)


def test_appearance_joins_once_installed_unless_it_is_unticked(workspace, settle):
    assert not workspace.appearance.isChecked()
    write_bytes(user_folder() / "appearance" / "model.safetensors", TINY_FILE)
    workspace.context.models_changed.emit()
    settle()
    assert workspace.appearance.isChecked()
    assert "appearance" in workspace.state.comparison.scores
    workspace.appearance.click()
    settle()
    assert not workspace.state.comparison.leaf_set.with_appearance


def test_opening_it_imports_neither_the_pages_nor_their_workflows():
    code = "import sys, leafgui.gui.compare.workspace; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = {"matplotlib", "leafgui.gui.compare.page", "leafgui.workflows.evaluate.compare"}
    assert not late & set(loaded)


def test_a_page_is_built_when_first_shown_and_then_follows_the_comparison(workspace, settle):
    assert len(workspace.findChildren(ResultPage)) == 1
    workspace.tabs.setCurrentIndex(3)
    assert len(workspace.findChildren(ResultPage)) == 2
    assert workspace.shapes.species.count() == 3
    workspace.state.run()
    assert workspace.shapes.species.count() == 0
    settle()
    assert workspace.shapes.species.count() == 3


def test_scores_are_shown_saved_and_themed(workspace, settle, monkeypatch, tmp_path):
    page = workspace.scores
    own, published = page.tables.own.table, page.tables.published.table
    assert [own.item(0, 1).text(), published.item(0, 1).text()] == ["100.0%", "79.88%"]
    assert "100.0% (61–100)" in own.item(0, 1).toolTip()
    assert all(own.item(n, 0).text() == published.item(n, 0).text() for n in range(7))
    assert (own.columnCount(), published.columnCount()) == (2, 5)
    assert "No leaf has a scale" in page.left_out.text()
    page.shown.set_value("Chart")
    page.refresh()
    assert "flatters" in page.warnings.text()
    for action, name in ((workspace.saving.figure, "a.svg"), (workspace.saving.table, "a.csv")):
        monkeypatch.setattr(saving, "ask_save_path", lambda *_, name=name: tmp_path / name)
        action.trigger()
        settle()
    assert "flatters" in (tmp_path / "a.svg").read_text("utf-8")
    assert "combined,f,1.0," in (tmp_path / "a.csv").read_text("utf-8")
    theme.wear(theme.DARK, workspace.window())
    QApplication.processEvents()
    settle()
    assert page.view.image.pixelColor(0, 0).lightness() < 128


def test_keywords_are_scored_when_shown_and_again_after_a_stop(workspace, settle, qtbot):
    workspace.state.set_up(Protocol(repeats=1), appearance=False)
    settle()
    page = workspace.keywords
    assert not workspace.context.jobs.busy()
    workspace.tabs.setCurrentIndex(1)
    workspace.context.jobs.cancel(page)
    page.again.click()
    settle()
    own, published = page.tables.own.table, page.tables.published.table
    assert [published.item(0, n).text() for n in (1, 2, 3)] == ["61.15%", "65.41%", "69.26%"]
    assert (own.rowCount(), own.item(3, 0).text()) == (4, "Salix fragilis")
    assert own.item(3, 1).text() == "100.00%"
    assert len(list(page.rows())) == 9
    qtbot.waitUntil(workspace.saving.table.isEnabled)
    workspace.state.run()
    assert (own.rowCount(), page.rows()) == (0, None)


def test_a_cell_opens_its_leaves(workspace, qtbot, settle):
    page = workspace.confusions
    workspace.tabs.setCurrentIndex(2)
    settle()
    middle = page.matrix.box(1, 1).center().toPoint()
    qtbot.mouseClick(page.matrix.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert {specimen.species for specimen in page.grid.specimens} == {"Quercus robur"}
    assert page.caption.text() == "<i>Quercus robur</i>, named rightly in 10 of 10 tests"
    qtbot.keyClick(page.matrix, Qt.Key.Key_Right)
    assert "taken for <i>Salix fragilis</i> in 0 of 10" in page.caption.text()
    assert not page.grid.specimens


def test_tuning_is_kept_and_forgotten_without_comparing_again(window, workspace, settle):
    collection, comparison = Collection(window.context.collection), workspace.state.comparison
    workspace.tune.trigger()
    settle()
    assert workspace.tuning.table.rowCount() == len(read_weights(collection)) == 6
    workspace.forget.trigger()
    settle()
    assert workspace.tuning.table.rowCount() == len(read_weights(collection)) == 0
    assert workspace.state.comparison is comparison


def test_it_can_be_cancelled_and_follows_the_collection(window, workspace, settle):
    workspace.state.run()
    workspace.stop.click()
    assert workspace.message.text().startswith("Stopped")
    workspace.again.click()
    settle()
    assert workspace.status.startswith("12 leaves of 3 species")
    Collection(window.context.collection).delete(range(5, 13))
    window.context.collection_changed.emit()
    settle()
    assert "two or more species" in workspace.message.text()
    assert not workspace.saving.figure.isEnabled()
