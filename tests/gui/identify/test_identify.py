import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from leafgui.gui.correcting import state as state_module
from leafgui.gui.jobs import Lane
from leafgui.gui.shell import launch
from leafgui.gui.shell.window import Window
from leafgui.gui.widgets.rows import ROW
from tests.drawings import paper, save, with_leaf

LEFT = Qt.MouseButton.LeftButton


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def unfold(window):
    """Put every match on show, however unlikely."""
    state = window.identify.state
    if state.shown.answer and state.listed != state.shown.answer.matches:
        window.identify.matches.guesses.click()


def listed(window):
    unfold(window)
    model = window.identify.matches.model
    return [model.index(row).data(ROW).title for row in range(model.rowCount())]


def test_a_dropped_scan_shows_what_the_command_line_prints(window, settle, leafgui, data):
    scan = data / "formats" / "scanner-300dpi" / "l5nr039.tif"
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(scan)])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, Qt.NoModifier))
    settle()
    (leaf,) = leafgui("identify", scan, "--json").records[0]["leaves"]
    assert listed(window) == [match["species"] for match in leaf["matches"]]
    *_, whole, stalk = (
        m.path.boundingRect() for m in window.identify.stage.canvas.marks if m.solid
    )
    assert whole.getRect() == pytest.approx(leaf["bbox"], abs=3)
    assert stalk.bottom() == pytest.approx(whole.bottom(), abs=1)


@pytest.mark.parametrize("key", ["fourier", "zernike"])
def test_window_and_command_line_agree(window, state, settle, leafgui, oak, key):
    choose(window.identify.search.descriptor, key)
    settle()
    (leaf,) = leafgui("identify", oak, "--descriptor", key, "--json").records[0]["leaves"]
    assert state.shown.leaf.tissue.area_px == leaf["area_px"]
    assert listed(window) == [match["species"] for match in leaf["matches"]]
    assert [m.distance for m in state.shown.answer.matches] == [
        m["distance"] for m in leaf["matches"]
    ]


def test_a_slow_answer_for_the_last_picture_is_never_shown(
    window, oak, tmp_path, settle, monkeypatch, qtbot
):
    started, release = threading.Event(), threading.Event()
    analyse, state, shown = state_module.analyse, window.identify.state, []

    def slow(*arguments):
        started.set()
        release.wait(30)
        return analyse(*arguments)

    monkeypatch.setattr(state_module, "analyse", slow)
    state.changed.connect(
        lambda: shown.append((state.shown.leaf, state.overlay.leaves, listed(window)))
    )
    window.open_paths([oak, save(paper(), tmp_path / "blank.png")])
    qtbot.waitUntil(started.is_set)
    qtbot.keyClick(window, Qt.Key.Key_D)
    release.set()
    settle()
    assert window.identify.answer.title.text() == "No leaf found"
    assert not any(map(any, shown))


def test_a_bad_file_is_explained_beside_its_name(window, oak, tmp_path, settle):
    bad = tmp_path / "<b>notes.jpg"
    bad.write_text("not a picture")
    window.open_paths([bad, oak])
    settle()
    assert "not a picture" in window.context.pictures.index(0).data(ROW).note
    assert "<b>notes.jpg" in window.identify.stage.canvas.message
    window.desk.picture_list.step(1)
    settle()
    assert len(listed(window)) == 5


def test_a_failed_job_reaches_the_user(window, settle):
    window.context.jobs.submit("broken", lambda _: 1 / 0, print)
    settle()
    assert window.notices.lasting.isVisible()
    assert "ZeroDivisionError" in window.notices.text.text()


def test_long_work_shows_progress_and_can_be_cancelled(window, qtbot, settle):
    def endless(task):
        while True:
            task.report("Counting", 1, 2)

    cancelled = []
    with qtbot.waitSignal(window.context.jobs.progressed):
        window.context.jobs.submit(
            "endless", endless, print, on_cancel=lambda: cancelled.append(1), lane=Lane.LONG
        )
    qtbot.mouseClick(window.progress.cancel, LEFT)
    settle()
    assert cancelled
    assert not window.progress.isVisible()


def test_closing_during_a_job_is_clean(species, tmp_path):
    script = f"""
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from leafgui.__main__ import main
from leafgui.gui.shell.window import Window

show = Window.show_on_screen
def show_then_close(window):
    show(window)
    window.context.jobs.progressed.connect(window.close)
    window.desk.commands.collection.add(Path({str(species)!r}), Path({str(tmp_path / "mine")!r}))
Window.show_on_screen = show_then_close
sys.argv[1:] = [{str(species)!r}]
main()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert result.returncode == 0
    assert b"Traceback" not in result.stderr
    assert b"QThread" not in result.stderr


def test_dragging_the_threshold_previews_then_matches_and_undoes(
    window, tmp_path, settle, until, qtbot
):
    rgb = with_leaf(with_leaf(paper(), colour=(150,) * 3), length=150, width=60, colour=(20,) * 3)
    window.open_paths([save(rgb, tmp_path / "two tones.png")])
    settle()
    panel, state = window.identify.segmentation, window.identify.state
    window.identify.method.set_open(True)
    choose(panel.method, "threshold")
    settle()
    whole = state.shown.leaf.tissue.area_px
    qtbot.mouseClick(panel.histogram, LEFT, pos=QPoint(panel.histogram.width() // 4, 10))
    until(state.changed, lambda: state.overlay.leaves[0].path.boundingRect().width() < 160)
    until(state.changed, lambda: state.shown.answer is not None)
    assert state.shown.leaf.tissue.area_px < whole / 3
    window.context.undo.undo()
    settle()
    assert state.shown.leaf.tissue.area_px == whole


def test_a_collection_made_in_the_window_is_searched_and_remembered(
    window, state, species, tmp_path, settle, qtbot
):
    window.desk.commands.collection.add(species, tmp_path / "mine")
    settle()
    assert listed(window)[0] == "Quercus robur"
    window.close()
    again = Window()
    qtbot.addWidget(again)
    assert again.context.collection == tmp_path / "mine"


def test_the_sample_says_that_it_is_drawn(window, settle):
    window.opener.sample.trigger()
    settle()
    assert "drawn" in window.notices.passing.text.text()
    assert "150 dpi" in window.status.text()
    assert len(listed(window)) == 5


def test_zoom_keeps_the_point_under_the_cursor(window, state):
    canvas, cursor = window.identify.stage.canvas, QPointF(200, 150)
    before = canvas.to_picture(cursor)
    canvas.zoom_by(3, cursor)
    assert canvas.to_picture(cursor) == pytest.approx(before)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_a_missing_library_is_named(monkeypatch):
    def refuse(_):
        raise OSError("libxcb-icccm.so.4: cannot open shared object file")

    monkeypatch.setattr(launch.ctypes, "CDLL", refuse)
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0"})
    assert "libxcb-icccm.so.4 is missing" in launch.linux_problem()
