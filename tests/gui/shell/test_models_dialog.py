from threading import Event

import pytest
from PySide6.QtWidgets import QFileDialog

from leafgui.core.models import APPEARANCE_MODEL
from leafgui.storage import models
from tests.models import TINY_FILE, carry_tiny_model, use_tiny_model


@pytest.fixture
def card(window, monkeypatch, tmp_path):
    use_tiny_model(monkeypatch)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    return window.desk.commands.show_models().cards["appearance"]


def test_a_model_is_installed_from_a_folder_and_removed(window, card, qtbot, tmp_path):
    (tmp_path / "model.safetensors").write_bytes(TINY_FILE)
    for button, state in ((card.install, "Installed"), (card.remove, "Not installed")):
        with qtbot.waitSignal(window.context.models_changed):
            button.click()
        assert card.state.text() == state
        assert models.is_installed(APPEARANCE_MODEL) == (state == "Installed")


def test_only_the_users_copy_of_a_carried_model_is_removed(
    window, card, settle, tmp_path, monkeypatch
):
    (tmp_path / "model.safetensors").write_bytes(TINY_FILE)
    card.install.click()
    settle()
    carry_tiny_model(monkeypatch, tmp_path / "app")
    card.remove.click()
    settle()
    assert card.state.text() == "Installed with the app"
    assert not any(each.isVisible() for each in (card.download, card.install, card.remove))


def test_a_failure_shows_in_the_dialog_or_else_in_the_window(window, card, settle):
    card.install.click()
    settle()
    assert "Cannot read" in card.problem.text()
    card.install.click()
    card.window().close()
    settle()
    assert "Cannot read" in window.notices.text.text()


def test_a_download_shows_progress_and_can_be_cancelled(window, card, qtbot, monkeypatch):
    cancelled = Event()

    def download(model, task):
        task.report("Downloading", 1, 4)
        cancelled.wait(60)

    monkeypatch.setattr(models, "download", download)
    with qtbot.waitSignal(window.context.jobs.progressed):
        card.download.click()
    assert (card.bar.text(), card.download.isEnabled()) == ("25%", False)
    card.cancel.click()
    cancelled.set()
    assert (card.bar.isVisible(), card.download.isEnabled()) == (False, True)
