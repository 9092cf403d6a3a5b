import csv
from dataclasses import replace

import pytest

from leafgui.core.corrections.drawing import Brush
from leafgui.core.scale import Dpi, KnownLine
from leafgui.gui.shell.window import Window
from leafgui.gui.widgets.export_dialog import ExportChoice
from leafgui.storage.files import user_folder
from leafgui.workflows.pages.saved_work import saved_work
from tests.drawings import paper, save, with_leaf
from tests.workflows.pages.test_saved_work import TWO, tagged

LINE = KnownLine((0, 0), (100, 0), 20)


@pytest.fixture
def state(window, tmp_path, settle):
    window.open_paths([tagged(tmp_path / "a.png")])
    settle()
    return window.identify.state


@pytest.fixture
def both(window, state, qtbot, until):
    """A second window on the same picture, and a way to wait for the two."""
    other = Window()
    qtbot.addWidget(other)
    other.open_paths([state.page.file.path])

    def wait():
        while busy := [each.context.jobs for each in (window, other) if each.context.jobs.busy()]:
            until(busy[0].ended, lambda: not busy[0].busy())

    wait()
    yield other.identify.state, wait
    other.close()


def set_scale(state, calibration):
    state.edit("scale", replace(state.recipe, calibration=calibration))


def exported(window, settle, path):
    window.identify.outputs.export_to(ExportChoice("csv", path, False))
    settle()
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def scanned(rgb, path, dpi):
    """As a scanner writes it: with its name, and the size that the picture was made at."""
    tags = {271: "EPSON", 272: "Perfection V600", 40962: rgb.shape[1], 40963: rgb.shape[0]}
    return save(rgb, path, dpi=(dpi, dpi), tiffinfo=tags)


def test_two_windows_keep_each_others_work(window, state, both):
    other, wait = both
    state.name("Large one")
    set_scale(state, Dpi(254))
    wait()
    other.select(1)
    other.name("Small one")
    wait()
    assert (other.shown.names, other.recipe.calibration) == (("Large one", "Small one"), Dpi(254))
    window.context.undo.undo()
    window.context.undo.undo()
    wait()
    assert (state.shown.names, state.recipe.calibration) == ((None, "Small one"), None)
    assert saved_work(state.page) == window.context.worklog[state.page]


def test_the_later_of_two_names_for_a_leaf_wins(window, state, both):
    other, wait = both
    state.edit("brush", state.recipe.with_correction(Brush(((330, 110),), 75)))
    wait()
    assert state.shown.leaf.tissue.inner_point != other.shown.leaf.tissue.inner_point
    state.name("Earlier")
    wait()
    other.name("Later")
    wait()
    window.context.undo.undo()
    wait()
    assert state.shown.names == other.shown.names == ("Later", None)


def test_an_export_has_the_names_after_metadata_is_edited(window, state, settle, tmp_path):
    state.name("Large one")
    settle()
    tagged(state.page.file.path, 6, "edited")
    rows = exported(window, settle, tmp_path / "t.csv")
    assert [row["confirmed_name"] for row in rows] == ["Large one", ""]
    window.context.pictures.show(state.page)
    settle()
    assert state.shown.names == ("Large one", None)
    window.context.undo.undo()
    settle()
    assert state.shown.names == (None, None)


def test_an_export_follows_a_changed_scale_tag(window, settle, tmp_path):
    window.open_paths([scanned(TWO, tmp_path / "a.tif", 300)])
    settle()
    scanned(TWO, tmp_path / "a.tif", 600)
    window.identify.state.name("Large one")
    settle()
    large, _ = exported(window, settle, tmp_path / "t.csv")
    assert float(large["mm_per_px"]) == pytest.approx(25.4 / 600)
    assert large["confirmed_name"] == "Large one"


def test_damage_is_reported_and_the_windows_work_is_saved_again(window, state, settle, oak):
    state.name("Large one")
    settle()
    page = state.page
    (user_folder() / "work.sqlite").write_text("damaged" * 1000)
    window.open_paths([oak])
    settle()
    assert "work.damaged" in window.notices.text.text()
    assert state.shown.leaf
    assert [label.text for label in saved_work(page).names] == ["Large one"]


@pytest.fixture
def mixed(window, tmp_path, settle):
    """Three pictures with one doubtful tag and size, then one with no tag, a larger and a scan."""
    drawn = [with_leaf(paper(), (250 + n, 200)) for n in range(5)]
    files = [save(drawn[n], tmp_path / f"{n}.png", dpi=(254, 254)) for n in range(3)]
    files.append(save(drawn[3], tmp_path / "3.png"))
    files.append(save(with_leaf(paper(900)), tmp_path / "4.png", dpi=(254, 254)))
    window.open_paths([*files, scanned(drawn[4], tmp_path / "5.tif", 300)])
    settle()
    pictures = window.context.pictures
    for number, calibration in ((2, Dpi(50)), (0, None)):
        pictures.show(pictures.pages[number])
        settle()
        set_scale(window.identify.state, calibration)

    def scales():
        settle()
        return [saved_work(page).recipe.calibration for page in pictures.pages]

    return scales


def test_a_scale_for_all_reaches_like_pictures_and_is_undone_from_any(window, mixed):
    set_scale(window.identify.state, LINE)
    window.identify.scale.for_all.trigger()
    assert mixed() == [LINE, LINE, Dpi(50), LINE, None, None]
    assert window.notices.text.text().startswith(
        "Set the scale of 2 pictures. Left alone: 1 with a scanner’s own dpi, 1 of another size, "
        "1 with a scale that you set."
    )
    pictures = window.context.pictures
    pictures.show(pictures.pages[3])
    window.context.undo.undo()
    assert mixed() == [LINE, None, Dpi(50), None, None, None]
    pictures.show(pictures.pages[1])
    window.context.undo.redo()
    assert mixed() == [LINE, LINE, Dpi(50), LINE, None, None]
    pictures.show(pictures.pages[0])
    window.context.undo.undo()
    window.context.undo.undo()
    assert mixed() == [None, None, Dpi(50), None, None, None]


def test_a_scale_for_the_selected_says_what_it_replaced(window, mixed):
    set_scale(window.identify.state, LINE)
    window.context.pictures.selected = window.context.pictures.pages[2:]
    window.identify.scale.for_selected.trigger()
    assert mixed() == [LINE, None, LINE, LINE, None, None]
    assert "replaced your earlier scale on 1" in window.notices.text.text()


def test_a_doubtful_tag_is_accepted_once_for_like_pictures(window, mixed):
    window.identify.scale.offer.click()
    assert mixed() == [Dpi(254), Dpi(254), Dpi(50), None, None, None]
