"""The one HTML file that a class plays on where there is no network."""

from pathlib import Path

from leafgui.core.quiz.contest import Quiz
from leafgui.storage.files import write_bytes
from leafgui.storage.quiz.page import kit_page


def write_kit(path: Path, quiz: Quiz) -> None:
    write_bytes(path, kit_page(quiz).encode())
