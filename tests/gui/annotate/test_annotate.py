import csv
import json

import pytest
from PySide6.QtCore import Qt

from leafgui.core.corrections.picking import Remove
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.work.recipe import Recipe
from tests.drawings import paper, save, with_ellipse, with_leaf

LARGE, SMALL = (300, 110), (300, 300)


@pytest.fixture
def annotate(window, tmp_path, oak, settle):
    two = save(with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90), tmp_path / "two.png")
    window.open_paths([two, oak])
    workspace = window.go_to("Annotate")
    settle()
    return workspace


def type_keywords(workspace, qtbot, settle, number, text):
    workspace.state.choose([number])
    workspace.keywords.setText(text)
    qtbot.keyClick(workspace.keywords, Qt.Key.Key_Return)
    settle()


def test_each_leaf_shows_its_terms_with_reasons(annotate):
    marks = annotate.stage.canvas.marks
    assert [mark.label.split(",")[0] for mark in marks] == ["leaf", "leaf"]
    assert all("as long as wide" in mark.tip for mark in marks)


def test_a_keyword_is_corrected_and_undone(window, annotate, qtbot, settle):
    before = annotate.state.annotations[1].words
    type_keywords(annotate, qtbot, settle, 1, "Petal;  <b>dry</b> ,")
    assert annotate.state.annotations[1].words == ("petal", "<b>dry</b>")
    window.context.undo.undo()
    settle()
    assert annotate.state.annotations[1].words == before


def test_merged_regions_are_one(annotate, settle):
    areas = [each.region.area_px for each in annotate.state.annotations]
    annotate.state.choose([0, 1])
    annotate.merge.trigger()
    settle()
    (merged,) = annotate.state.annotations
    assert merged.region.area_px == pytest.approx(sum(areas), rel=0.02)


def test_a_filter_finds_the_pictures_that_are_not_on_show(window, annotate, oak, until):
    pictures = window.context.pictures
    annotate.listing.search.setText("Pinnately")
    until(pictures.layoutChanged, lambda: pictures.shown)
    assert [page.file.path for page in pictures.shown] == [oak]


def test_exports_carry_corrections(annotate, qtbot, settle, tmp_path):
    type_keywords(annotate, qtbot, settle, 0, "=petal, dry")
    annotate.state.export(tmp_path / "out.csv", tmp_path / "labelme")
    settle()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["keywords"] == "'=petal; dry"
    document = json.loads((tmp_path / "labelme" / "two.json").read_text())
    shape = document["shapes"][0]
    assert (document["imageWidth"], document["imageHeight"]) == (600, 400)
    assert (shape["label"], shape["flags"]) == ("=petal", {"dry": True})
    assert min(x for x, _ in shape["points"]) == pytest.approx(150, abs=4)


def test_typed_keywords_train_a_vocabulary(window, annotate, qtbot, settle, tmp_path):
    annotate.state.use("objects", "combined")
    settle()
    dialog = annotate.train()
    assert annotate.train() is dialog
    dialog.train_from_typed()
    settle()
    assert dialog.training is None
    assert any(character.isdigit() for character in dialog.message.text())

    def page(number):
        rgb = with_leaf(paper(), LARGE, 280 + 4 * (number * 2 % 5))
        rgb = with_ellipse(
            rgb, SMALL, (90 + number * 2 % 5, 50), 5 * (number * 2 % 5), (150, 60, 20)
        )
        return save(rgb, tmp_path / f"page{number}.png")

    for number in range(5):
        window.open_paths([page(number)])
        settle()
        for region, word in enumerate(("green", "brown") if number < 4 else ()):
            type_keywords(annotate, qtbot, settle, region, word)
    dialog.train_from_typed()
    settle()
    assert dialog.curve.losses[-1] < dialog.curve.losses[0]
    assert dialog.scores.rowCount() == 2
    dialog.save(tmp_path / "mine.leafvocab")
    settle()
    assert [each.words for each in annotate.state.annotations] == [("green",), ("brown",)]
    colours = [mark.colour for mark in annotate.stage.canvas.marks]

    rgb = with_ellipse(paper(), SMALL, (92, 50), 10, (150, 60, 20))
    rgb[20:90, 20:200] = (30, 40, 220)
    window.open_paths([save(rgb, tmp_path / "strange.png")])
    settle()
    assert annotate.stage.canvas.marks[0].colour == colours[1] != colours[0]
    annotate.state.choose([1])
    (refused,) = annotate.state.chosen
    assert (refused.words, [b.isVisible() for b in annotate.guesses]) == ((), [True, True, False])
    annotate.guesses[1].click()
    settle()
    assert annotate.state.chosen[0].words == refused.guesses[1].words


def test_objects_are_corrected_and_previewed_while_identify_rests(window, annotate, settle):
    state = annotate.state
    state.use("objects", "combined")
    settle()
    state.correct(Remove(SMALL))
    settle()
    assert [each.region.contains(LARGE) for each in state.annotations] == [True]
    window.context.undo.undo()
    state.edit("level", Recipe("threshold", (("level", 200),)), "level")
    settle()
    assert len(annotate.stage.canvas.marks) == 2
    assert state.overlay.histogram.level == 200
    for title in ("Measure", "Annotate", "Identify", "Annotate", "Measure"):
        awake = window.go_to(title).state
        assert [each.resting for each in (state, window.identify.state)] == [
            each is not awake for each in (state, window.identify.state)
        ]
    settle()
    assert len(awake.shown.leaves) == 1


def test_identify_shows_the_terms(window, tmp_path, settle):
    window.open_paths([save(leaf_picture("Acer palmatum"), tmp_path / "maple.png")])
    settle()
    assert "palmately lobed" in window.identify.measurements.terms.text()
