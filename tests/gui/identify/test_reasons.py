import pytest
from PySide6.QtCore import Qt

from leafgui.core.drawn.pictures import leaf_picture
from leafgui.gui.widgets.rows import ROW
from leafgui.storage import models
from tests.drawings import save
from tests.gui.identify.test_identify import choose


def figures(window):
    model = window.identify.matches.model
    return [model.index(row).data(ROW).figure for row in range(model.rowCount())]


def test_only_the_learned_distance_shows_percentages(window, state, settle):
    assert all(figure.endswith("%") for figure in figures(window))
    choose(window.identify.search.descriptor, "fourier")
    settle()
    assert [float(figure) for figure in figures(window)] == sorted(map(float, figures(window)))


def test_a_stranger_says_where_it_was_looked_for(window, species, tmp_path, settle):
    window.desk.commands.collection.add(species, tmp_path / "mine")
    window.open_paths([save(leaf_picture("Ginkgo biloba"), tmp_path / "ginkgo.png")])
    settle()
    assert window.identify.state.shown.answer.verdict == "unknown"
    assert "3 species in the collection “mine”" in window.identify.answer.advice.text()


def test_the_best_match_is_explained_without_a_click(window, species, oak, tmp_path, settle):
    window.desk.commands.collection.add(species, tmp_path / "mine")
    window.open_paths([oak])
    settle()
    reasons = window.identify.reasons
    assert reasons.characters.isVisible()
    assert "pinnate lobes" in reasons.characters.text()
    assert reasons.contrast.text().startswith("Unlike ")
    assert reasons.note.text().startswith("Model-labelled note: ")
    assert not reasons.marks


def test_a_selected_match_lies_on_the_leaf_until_the_answer_changes(window, state, settle):
    matches, reasons = window.identify.matches, window.identify.reasons
    matches.list.setCurrentIndex(matches.model.index(0))
    settle()
    laid = window.identify.stage.canvas.marks[-1].path.boundingRect()
    assert laid.getRect() == pytest.approx(state.shown.leaf.blade.bbox, abs=60)
    assert "Fagaceae" in reasons.names.text()
    assert "Pink" in reasons.hint.text()
    choose(window.identify.search.descriptor, "fourier")
    assert not reasons.marks


def test_leaves_are_pooled_by_shift_click_and_across_pictures(window, oak, settle, qtbot):
    window.opener.sample.trigger()
    settle()
    state, canvas = window.identify.state, window.identify.stage.canvas
    third = canvas.to_screen(state.shown.analysis.leaves[2].tissue.inner_point).toPoint()
    qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, third)
    settle()
    leaves = state.shown.analysis.leaves
    assert state.shown.answer == state.identifier.answer(leaves[0].cutout, leaves[2].cutout)
    qtbot.keyClick(canvas, Qt.Key.Key_F9)  # Lets go of Shift.
    window.open_paths([oak])
    settle()
    window.desk.picture_list.selectAll()
    window.identify.tools.pool.trigger()
    settle()
    assert window.identify.answer.subject.text() == "7 leaves pooled"


def test_the_guide_is_searched_by_english_name(window, settle):
    browser = window.desk.commands.browse()
    settle()
    browser.search.setText("FIELD maple")
    assert {form.species for form in browser.model.forms} == {"Acer campestre"}


def test_installing_the_model_reloads_the_references(window, state, settle, monkeypatch):
    monkeypatch.setattr(models, "download", lambda model, task: None)
    before = state.identifier
    window.desk.commands.show_models().cards["appearance"].download.click()
    settle()
    assert state.identifier not in (None, before)
