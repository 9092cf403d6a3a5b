import threading
from queue import Queue

import pytest

from leafgui.core.corrections.picking import Remove
from leafgui.gui.identify import state as state_module
from leafgui.workflows.pages.saved_work import saved_work
from tests.drawings import paper, save, with_leaf
from tests.workflows.identify.test_shown import PICTURE, SMALL


@pytest.fixture
def files(tmp_path):
    return save(PICTURE.rgb, tmp_path / "a.png"), save(with_leaf(paper()), tmp_path / "b.png")


@pytest.fixture
def state(window, files, settle):
    window.open_paths(files)
    settle()
    return window.identify.state


def test_a_slow_answer_holds_up_no_correction_and_the_selected_leaf_is_next(
    window, files, settle, until, monkeypatch
):
    state, asked, release = window.identify.state, Queue(), threading.Event()
    answer = state_module.answer_together

    def slow(identifier, leaves, scene):
        asked.put(leaves[0])
        release.wait(30)
        return answer(identifier, leaves, scene)

    monkeypatch.setattr(state_module, "answer_together", slow)
    state.set_search()  # Loads the references, so that they are ready before the leaves.
    settle()
    window.open_paths(files[:1])
    until(state.changed, lambda: state.shown.leaf)
    first, second, third = state.shown.leaves
    state.select(2)
    state.edit("remove", state.recipe.with_correction(Remove((5, 5))))
    until(state.changed, lambda: not state.shown.to_trace)
    assert state.shown.answers == (None,) * 3
    release.set()
    settle()
    assert list(asked.queue) == [first, third, second]


def test_outlines_come_first_and_a_name_before_the_other_leaves_are_measured(
    window, files, settle, until, monkeypatch
):
    state, release, seen = window.identify.state, threading.Event(), []
    draw = state._draw
    monkeypatch.setattr(state, "_draw", lambda found: release.wait(30) and draw(found))
    state.changed.connect(lambda: seen.append((len(state.overlay.leaves), bool(state.shown.leaf))))
    window.open_paths(files[:1])
    until(state.changed, lambda: state.shown.answer)
    assert list(dict.fromkeys(seen)) == [(0, False), (3, False), (3, True)]
    assert not state.overlay.axes
    release.set()
    settle()
    assert len(state.overlay.axes) == 3
    assert window.identify.batch.summary(state.page).leaves == 3


def test_the_batch_begins_no_page_while_the_one_in_view_waits_for_its_name(
    window, files, settle, until, monkeypatch
):
    state, batch, release = window.identify.state, window.identify.batch, threading.Event()
    answer, begun_early = state_module.answer_together, []
    summariser = batch._summariser

    def summarise(page, task):
        begun_early.append(not release.is_set())
        return summariser()(page, task)

    monkeypatch.setattr(batch, "_summariser", lambda: state.identifier and summarise)
    monkeypatch.setattr(state_module, "answer_together", lambda *a: release.wait(30) and answer(*a))
    window.open_paths(files)
    until(window.context.jobs.progressed, lambda: window.context.jobs.busy(batch.purpose))
    release.set()
    settle()
    assert begun_early == [False]


def test_an_answer_does_not_blink_while_another_leaf_is_corrected(window, state, settle):
    answer, seen = state.shown.answer, []
    state.changed.connect(lambda: seen.append(state.shown.answer))
    state.edit("remove", state.recipe.with_correction(Remove(SMALL)))
    settle()
    window.context.undo.undo()
    settle()
    state.set_search(descriptor=state.search.descriptor)
    assert seen
    assert all(each is answer for each in seen)


@pytest.mark.parametrize("answered", [True, False])
def test_a_name_for_a_pool_names_every_picture_as_one_step(window, state, settle, answered):
    pages = window.context.pictures.pages
    state.pool_leaves([0, 2], pages[1:])
    if answered:
        settle()
    state.name("Mine")
    settle()
    assert state.shown.names == ("Mine", None, "Mine")
    assert [label.text for label in saved_work(pages[1]).names] == ["Mine"]
    window.context.undo.undo()
    settle()
    assert [saved_work(page).names for page in pages] == [(), ()]


@pytest.mark.parametrize("waited", [True, False])
def test_a_name_typed_for_four_pooled_pictures_names_every_leaf(
    window, tmp_path, settle, until, qtbot, waited
):
    scans = [with_leaf(paper(), length=300 + 10 * n) for n in range(4)]
    window.open_paths([save(rgb, tmp_path / f"{n}.png") for n, rgb in enumerate(scans)])
    pictures = window.context.pictures
    until(pictures.pages_changed, lambda: pictures.pages)
    if waited:
        settle()
    window.desk.picture_list.selectAll()
    qtbot.keyClick(window, "p")
    settle()
    qtbot.keyClick(window, "n")
    qtbot.keyClicks(window.focusWidget(), "Mine\r")
    settle()
    names = [label.text for page in pictures.pages for label in saved_work(page).names]
    assert names == ["Mine"] * 4


def test_a_pool_with_an_unreadable_picture_ends_and_says_why(window, state, files, settle):
    files[1].write_text("no picture")
    state.pool_leaves([0, 1], window.context.pictures.pages[1:])
    settle()
    assert state.shown.pool is None
    assert "b.png" in window.notices.text.text()


def test_the_window_pools_a_page_as_the_command_does(window, state, files, settle, leafgui):
    window.identify.tools.pool.trigger()
    settle()
    leaf = leafgui("identify", files[0], "--pool", "--json").records[0]["leaves"][0]
    distances = [match.distance for match in state.shown.answer.matches]
    assert distances == [match["distance"] for match in leaf["matches"]]


def test_undo_names_a_correction_in_words(window, state):
    window.identify.tools.split.trigger()
    assert window.context.undo.undoText() == "split into leaflets"


def test_a_crowded_page_is_answered_in_few_rounds(window, tmp_path, settle):
    rgb = paper(1400, 1000)
    for number in range(80):
        rgb = with_leaf(rgb, (115 + 130 * (number % 10), 115 + 110 * (number // 10)), 100, 50)
    state, rounds = window.identify.state, []
    state.changed.connect(lambda: rounds.append(sum(map(bool, state.shown.answers))))
    window.open_paths([save(rgb, tmp_path / "crowd.png")])
    settle()
    assert rounds[-1] == 80
    assert len(set(rounds)) < 20
