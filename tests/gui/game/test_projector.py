import subprocess
import sys

import pytest
import zxingcpp
from PIL import ImageQt

from leafgui.core.game.game import Phase
from leafgui.gui.game import hosting
from leafgui.storage.game.network import OwnAddress
from leafgui.storage.quiz.saved import SavedQuiz
from tests.gui.conftest import PATIENCE_MS
from tests.phones import Pupil
from tests.quizzes import made_up


@pytest.fixture
def space(window, settle, monkeypatch):
    """The Quiz workspace with a quiz open, where the only network is loopback."""
    monkeypatch.setattr(hosting, "networks", lambda: [OwnAddress("127.0.0.1", "lo")])
    monkeypatch.setattr(hosting, "ask", lambda *_, **__: True)
    space = window.go_to("Quiz")
    settle()
    space.state.open_saved(SavedQuiz.create(made_up(1)))
    settle()
    return space


def test_a_game_is_left_resumed_and_ends_in_the_quiz_s_results(space, qtbot, until, settle):
    def host():
        space.room.host_game.trigger()
        qtbot.waitUntil(lambda: space.room.hosting.projector is not None, timeout=PATIENCE_MS)
        projector = space.room.hosting.projector
        until(projector.refreshed, lambda: projector.game)
        return projector

    def go_on(title):
        projector.go_on.click()
        until(projector.refreshed, lambda: projector.slide.screen_shown.title.startswith(title))
        projector.slide.grab()

    projector = host()
    assert projector.isFullScreen()
    [code] = zxingcpp.read_barcodes(ImageQt.fromqpixmap(projector.slide.grab()))
    assert code.text == projector.host.address
    ann = Pupil(projector.host.address, 1).join("<b>Ann")
    Pupil(projector.host.address, 2).join("Bo")
    go_on("Leaf 1 of 1")
    assert ann.answer(0, 0) == 200
    with qtbot.waitSignal(space.room.hosting.ended, timeout=PATIENCE_MS):
        projector.close()
    with pytest.raises(ConnectionRefusedError):
        ann.ask("view")
    settle()

    projector = host()
    assert projector.game.paused
    projector.go_on.click()
    until(projector.refreshed, lambda: not projector.game.paused)
    go_on("Acer campestre")
    go_on("The podium")
    assert projector.game.phase is Phase.PODIUM
    with qtbot.waitSignal(space.room.hosting.ended, timeout=PATIENCE_MS):
        projector.go_on.click()
    settle()
    assert [(each.nickname, each.answers) for each in space.state.sheets] == [("<b>Ann", (0,))]


def test_the_server_is_not_imported_until_a_game_is_hosted():
    code = "import sys, leafgui.cli.main, leafgui.gui.quiz.workspace; print(*sys.modules)"
    assert "aiohttp" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
