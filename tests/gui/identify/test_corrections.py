from dataclasses import replace
from math import dist

import numpy as np
import pytest
from PySide6.QtCore import Qt

from leafgui.core.scale import Dpi
from leafgui.gui.panels import scale_dialogs
from tests.drawings import BITE_CENTRE, bitten_leaf, paper, save, with_leaf

LARGE, SMALL = (300, 110), (300, 300)
OVER_SMALL = [(170, 235), (430, 365)]


@pytest.fixture
def state(window, tmp_path, settle):
    rgb = with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90)
    files = save(rgb, tmp_path / "a.png", dpi=(254, 254)), save(rgb[::-1], tmp_path / "b.png")
    window.open_paths(files)
    settle()
    return window.identify.state


@pytest.fixture
def use(window, qtbot, settle):
    """Chooses a tool by its key, then clicks each point or drags along each list of points."""
    canvas = window.identify.stage.canvas

    def gesture(key, *strokes, held=Qt.KeyboardModifier.NoModifier):
        qtbot.keyClick(canvas, key)
        for stroke in strokes:
            points = stroke if isinstance(stroke, list) else [stroke]
            points = [canvas.to_screen(point).toPoint() for point in points]
            qtbot.mousePress(canvas, Qt.MouseButton.LeftButton, held, points[0])
            for point in points[1:]:
                qtbot.mouseMove(canvas, point)
            qtbot.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=points[-1])
            settle()

    return gesture


def areas(state):
    return [leaf.tissue.area_px for leaf in state.shown.analysis.leaves]


@pytest.mark.parametrize(
    ("key", "strokes", "count"),
    [
        ("b", [[LARGE, SMALL]], 1),
        ("e", [[(300, 20), (300, 200)]], 3),
        ("c", [[(300, 20), (300, 200)]], 3),
        ("j", [LARGE, SMALL], 1),
        ("x", [SMALL], 1),
        ("f", [[(20, 20), (80, 20), (80, 80), (20, 80)]], 3),
        ("i", [OVER_SMALL], 1),
    ],
)
def test_a_correction_is_matched_undone_and_redone(window, state, use, settle, key, strokes, count):
    before = areas(state)
    use(key, *strokes)
    after = areas(state)
    assert len(after) == len(state.shown.answers) == count
    window.context.undo.undo()
    settle()
    assert areas(state) == before
    window.context.undo.redo()
    settle()
    assert areas(state) == after


@pytest.mark.parametrize(
    ("key", "strokes"),
    [("v", [SMALL]), ("s", [SMALL]), ("g", [[(170, 235), (430, 365)], [SMALL, (320, 300)]])],
)
def test_a_missing_leaf_is_brought_back(state, use, key, strokes):
    before = areas(state)
    use("x", SMALL)
    use(key, *strokes)
    assert areas(state) == pytest.approx(before, rel=0.04)


def test_the_selection_follows_the_leaf_when_numbers_change(state, use):
    use("v", SMALL)
    use("c", [(300, 20), (300, 200)])
    assert state.shown.leaf.tissue.contains(SMALL)


def test_a_doubtful_tag_is_believed_only_after_a_click(window, state, settle):
    area = window.identify.measurements.values["area"]
    assert area.text().endswith("px²")
    window.identify.scale.offer.click()
    settle()
    assert area.text() == f"{areas(state)[0] / 1e4:.1f} cm²"
    assert "254 dpi" in window.identify.scale.source.text()


def test_a_dragged_line_serves_all_pictures(window, state, use, settle, monkeypatch):
    monkeypatch.setattr(scale_dialogs, "ask", lambda *_, **__: True)
    use("r", [(50, 20), (550, 20)])
    window.identify.scale.for_all.trigger()
    window.desk.picture_list.step(1)
    settle()
    assert state.shown.analysis.scale.mm_per_px == pytest.approx(0.2, rel=0.01)


def test_four_corners_are_an_a4_page(state, use, monkeypatch):
    monkeypatch.setattr(scale_dialogs, "ask", lambda *_, **__: True)
    use("q", (10, 10), (10, 390), (547, 10), (547, 390))
    assert state.shown.analysis.scale.mm_per_px == pytest.approx(210 / 380, rel=0.01)


def test_the_corners_of_a_square_are_not_taken_for_a4(state, use, monkeypatch):
    monkeypatch.setattr(scale_dialogs, "ask", lambda *_, **__: True)
    use("q", (110, 10), (110, 390), (490, 10), (490, 390))
    assert state.shown.analysis.scale.mm_per_px == pytest.approx(100 / 380, rel=0.01)


def test_a_square_is_refused_as_a4(state, use, monkeypatch, qtbot):
    monkeypatch.setattr(scale_dialogs, "ask_sides_mm", lambda *_: (210, 297))
    with qtbot.waitSignal(
        state.context.noticed, check_params_cb=lambda text: "proportions" in text
    ):
        use("q", (10, 10), (10, 390), (390, 10), (390, 390))
    assert state.recipe.calibration is None


@pytest.mark.parametrize("handle", range(4))
def test_the_axis_is_dragged_by_its_handles_and_undone(window, state, use, settle, handle):
    before = state.shown.leaf.axis.ends
    assert [mark.handles for mark in window.identify.stage.canvas.marks if mark.handles] == [before]
    target = tuple(np.average([before[handle], LARGE], axis=0, weights=[3, 2]))
    use("v", [before[handle], target])
    axis, measured = state.shown.leaf.axis, state.shown.leaf.measurements
    assert axis.ends[handle] == pytest.approx(target, abs=1.5)
    assert (measured.length_px, measured.width_px) == pytest.approx(
        (dist(*axis.ends[:2]), dist(*axis.ends[2:]))
    )
    window.context.undo.undo()
    settle()
    assert state.shown.leaf.axis.ends == before


def test_a_click_on_a_handle_and_a_drag_beside_one_change_nothing(state, use):
    use("v", state.shown.leaf.axis.tip, [(250, 90), (270, 130)])
    assert state.recipe.amendments == ()


def test_base_and_tip_are_swapped_and_reset(window, state, settle):
    amending, (base, tip, *_) = window.identify.tools.amending, state.shown.leaf.axis.ends
    assert not amending.reset.isEnabled()
    amending.swap.trigger()
    settle()
    assert np.allclose(state.shown.leaf.axis.ends[:2], (tip, base), atol=0.1)
    amending.reset.trigger()
    settle()
    assert state.shown.leaf.axis.ends[:2] == (base, tip)


def test_a_term_is_corrected_and_taken_back(window, state, settle):
    amending, shown = window.identify.tools.amending, window.identify.measurements.terms
    for choice, word in (amending.words["toothed"], "toothed"), (amending.as_measured, "entire"):
        choice.trigger()
        settle()
        assert word in shown.text()
        assert [each for each in ("entire", "toothed") if amending.words[each].isChecked()] == [
            word
        ]
    assert state.recipe.amendments == ()


def test_the_lasso_takes_away_with_shift(state, use):
    large, _ = areas(state)
    loop = [(170, 235), (430, 235), (430, 365), (170, 365)]
    use("f", loop, held=Qt.KeyboardModifier.ShiftModifier)
    assert areas(state) == [large]


def test_a_region_is_ignored_on_every_page_and_by_the_commands(window, state, use, settle, leafgui):
    context, canvas = window.context, window.identify.stage.canvas

    def left_out():
        pages = leafgui("identify", *(page.file for page in context.pictures.pages), "--json")
        return [[each["reason"] for each in page["left_out"]] for page in pages.records]

    use("i", OVER_SMALL)
    assert left_out() == [["ignored region"]] * 2
    assert canvas.hatched == [pytest.approx((170, 235, 260, 130), abs=2)]
    use("i", SMALL)
    assert not canvas.hatched
    assert not any(context.worklog[page].recipe.ignored for page in context.pictures.pages)
    context.undo.undo()
    settle()
    assert all(context.worklog[page].recipe.ignored for page in context.pictures.pages)


def test_hovering_a_leaf_tells_its_name_and_area(window, state, qtbot, settle):
    canvas = window.identify.stage.canvas
    state.name("<b>Salix alba")
    state.edit("scale", replace(state.recipe, calibration=Dpi(254)))
    settle()
    qtbot.mouseMove(canvas, canvas.to_screen(LARGE).toPoint())
    assert canvas.caption.text == f"<b>Salix alba\n{areas(state)[0] / 10_000:.1f} cm²"
    assert canvas.caption.latin == "<b>Salix alba"
    assert canvas.scale.mm_per_px == pytest.approx(0.1)
    qtbot.mouseMove(canvas, canvas.to_screen((10, 10)).toPoint())
    assert not canvas.caption.text


def test_the_notice_of_an_ignored_region_takes_it_back_from_every_page(window, state, use, qtbot):
    context = window.context
    with qtbot.waitSignal(context.notified) as notified:
        use("i", OVER_SMALL)
    (notice,) = notified.args
    assert notice.text == "The region is ignored on 2 pictures."
    _, undo = notice.action
    undo()
    assert not any(context.worklog[page].recipe.ignored for page in context.pictures.pages)


@pytest.fixture
def bitten(window, tmp_path, settle):
    window.open_paths([save(bitten_leaf(), tmp_path / "bitten.png")])
    settle()
    return window.identify.state


def test_a_bite_is_shown_dashed_and_its_line_is_pulled_and_undone(window, bitten, use, settle):
    before, (x, y) = bitten.shown.leaf.measurements, BITE_CENTRE
    (dashed,) = (mark for mark in window.identify.stage.canvas.marks if mark.dashed)
    assert (dashed.bounds.center().x(), dashed.bounds.top()) == pytest.approx((x, y), abs=4)
    use("m", [(x, y), (x, y - 30)])
    after = bitten.shown.leaf.measurements
    assert after.eaten_area_px - before.eaten_area_px == pytest.approx(2000, rel=0.15)
    assert after.area_px == before.area_px
    window.context.undo.undo()
    settle()
    assert bitten.shown.leaf.measurements == before


def test_a_bite_is_dismissed_drawn_again_and_reset(window, bitten, use, settle):
    before, (x, y) = bitten.shown.leaf.measurements, BITE_CENTRE
    use("m", (x, y + 25))
    assert bitten.shown.leaf.measurements.eaten_area_px == 0
    use("m", [(x - 52, y + 4), (x, y - 1), (x + 52, y + 4)])
    assert bitten.shown.leaf.measurements.eaten_share == pytest.approx(before.eaten_share, abs=0.01)
    window.identify.tools.restoring.reset.trigger()
    settle()
    assert bitten.recipe.amendments == ()


def test_accepting_the_intact_outline_keeps_its_area(window, bitten, use, settle):
    before = bitten.shown.leaf.measurements.intact_area_px
    use("m", (20, 20), [(250, 220), (350, 220)])
    assert bitten.recipe.amendments == ()
    window.identify.tools.restoring.accept.trigger()
    settle()
    assert len(bitten.recipe.amendments) == 1
    assert bitten.shown.leaf.measurements.intact_area_px == pytest.approx(before, rel=0.001)
