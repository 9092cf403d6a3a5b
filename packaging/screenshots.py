"""Make the manual's pictures, by taking its three walk-throughs in the real window.

    xvfb-run -a -s "-screen 0 1280x720x24" python packaging/screenshots.py

Every leaf is drawn by Leafgui. Buttons are found by the labels that the manual gives them, so this
fails if one is renamed. It uses a data folder of its own, and hosts its game on loopback.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QWidget

from leafgui.core.drawn.painting import blank_paper
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.game.game import Contestant, Game, Phase
from leafgui.core.quiz.contest import PlayerPick, Quiz
from leafgui.gui.explain.lesson import Lesson
from leafgui.gui.game import hosting
from leafgui.gui.measure.workspace import MeasureWorkspace
from leafgui.gui.quiz.workspace import QuizWorkspace
from leafgui.gui.shell import opening
from leafgui.gui.shell.app import application
from leafgui.gui.shell.window import Window
from leafgui.storage.game.network import OwnAddress

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCAN_DPI, A4_PX = 150, (1754, 1240)
# Each sample's kind of leaf, its length in pixels, and the dry mass of its two pages in grams.
SAMPLES = {
    "shade_birch": ("Betula pendula", 380, 0.74),
    "shade_oak": ("Quercus robur", 520, 1.38),
    "sun_birch": ("Betula pendula", 300, 0.71),
    "sun_oak": ("Quercus robur", 420, 1.42),
}
CLASS_SIZE = 24
PATIENCE_S = 120


def name_a_leaf(window: Window) -> None:
    photograph(window, "start")
    press(window, "Try the sample")
    window.notices.dismiss()
    for _ in range(2):
        type_key(window, Qt.Key.Key_Period)
    press(window, "Not now")
    photograph(window, "identify")
    type_key(window, Qt.Key.Key_1)
    for title in ("Add to collection", "Export…"):
        button(window, title)


def measure_a_study(window: Window, folder: Path) -> None:
    scans, masses = draw_study(folder)
    with patch.object(opening, "ask_folder", return_value=scans):
        press(window, "Measure a folder")
    state = window.findChild(MeasureWorkspace).state
    wait_until(lambda: state.table.rows and not any(row.flags for row in state.table.rows))
    settle(window)
    photograph(window, "measure-leaves")
    with patch.object(QFileDialog, "getOpenFileName", return_value=(str(masses), "")):
        press(window, "Add dry masses…")
    press(window, "Samples")
    photograph(window, "measure-samples")
    button(window, "Export…")


def run_a_class(window: Window) -> None:
    press(window, "Teach a class")
    window.notices.dismiss()
    lesson = window.findChild(Lesson)
    while lesson.course[lesson.steps.currentIndex()].title != "Threshold":
        type_key(window, Qt.Key.Key_PageDown)
    photograph(window, "explain")

    press(window, "Quiz")
    quiz = window.findChild(QuizWorkspace)
    press(window, "Practise on drawn leaves")
    photograph(window, "quiz")

    with patch.multiple(
        hosting, networks=lambda: [OwnAddress("127.0.0.1", "lo")], ask=lambda *_, **__: True
    ):
        button(window, "Host a game…").click()
        wait_until(lambda: quiz.room.hosting.projector and quiz.room.hosting.projector.game)
    projector = quiz.room.hosting.projector
    projector.resize(window.size())
    projector.host.order(seat_the_class)
    wait_until(lambda: projector.game.players)
    button(projector, "Start").click()
    wait_until(lambda: projector.game.phase is Phase.ASKING)
    projector.host.order(partial(answer_for_the_class, quiz.state.quiz))
    wait_until(lambda: projector.game.phase is Phase.REVEAL)
    photograph(projector, "game")
    projector.close()
    wait_until(lambda: quiz.room.hosting.projector is None)


def seat_the_class(game: Game, _now: float) -> Game:
    for seat in range(CLASS_SIZE):
        game = game.join(str(seat), Contestant(f"Player {seat + 1}", seat))
    return game


def answer_for_the_class(quiz: Quiz, game: Game, now: float) -> Game:
    """Most of the class is right, and the others choose the two species that follow."""
    for seat, secret in enumerate(game.players):
        species = (quiz.questions[0].truth + (0, 0, 1, 0, 1, 2)[seat % 6]) % len(quiz.species)
        game = game.answer(secret, PlayerPick(0, species), now)
    return game


def draw_study(folder: Path) -> tuple[Path, Path]:
    """A folder with two A4 scans of each sample, and the table of their dry masses."""
    scans, masses = folder / "scans", folder / "masses.csv"
    scans.mkdir()
    for sample, (kind, length_px, _) in SAMPLES.items():
        for number in (1, 2):
            page = blank_paper(*A4_PX)
            for place in range(3):
                leaf = leaf_picture(kind, 3 * number + place, length_px * (1 - 0.08 * place))
                height, width = leaf.shape[:2]
                top, left = (A4_PX[1] - height) // 2, 320 + 560 * place - width // 2
                spot = page[top : top + height, left : left + width]
                np.minimum(spot, leaf, out=spot)
            Image.fromarray(page).save(scans / f"{sample}_{number}.jpg", dpi=(SCAN_DPI, SCAN_DPI))
    rows = (f"{sample},{grams}\n" for sample, (*_, grams) in SAMPLES.items())
    masses.write_text("".join(["sample,dry mass (g)\n", *rows]), "utf-8")
    return scans, masses


def button(parent: QWidget, title: str) -> QAbstractButton:
    for each in parent.findChildren(QAbstractButton):
        if each.isVisible() and title in (each.text().replace("&", ""), each.accessibleName()):
            return each
    raise LookupError(f"The manual names a button “{title}”, and the window shows none.")


def press(window: Window, title: str) -> None:
    button(window, title).click()
    settle(window)


def type_key(window: Window, key: Qt.Key) -> None:
    QTest.keyClick(QApplication.focusWidget(), key)
    settle(window)


def settle(window: Window) -> None:
    """Some jobs are started by timers, so the window must be idle several times over."""
    for _ in range(3):
        pause()
        wait_until(lambda: not window.context.jobs.busy())


def wait_until(condition: Callable[[], object]) -> None:
    for _ in range(PATIENCE_S * 5):
        if condition():
            return
        pause()
    raise TimeoutError("The window did not get there.")


def pause() -> None:
    """A fifth of a second in which the window and its workers run."""
    loop = QEventLoop()
    QTimer.singleShot(200, loop.quit)
    loop.exec()


def photograph(widget: QWidget, name: str) -> None:
    """A palette of 256 colours keeps the file small."""
    pause()
    picture = ImageQt.fromqpixmap(widget.grab()).convert("RGB")
    picture = picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(IMAGES / f"{name}.png", optimize=True)


def fresh_window(folder: Path) -> Window:
    folder.mkdir()
    os.environ["LEAFGUI_HOME"] = str(folder)
    window = Window()
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return window


def main() -> None:
    app = application()
    with TemporaryDirectory() as scratch:
        walks = name_a_leaf, lambda window: measure_a_study(window, Path(scratch)), run_a_class
        for number, walk in enumerate(walks):
            window = fresh_window(Path(scratch, str(number)))
            try:
                walk(window)
            finally:
                window.close()
    app.quit()


if __name__ == "__main__":
    main()
