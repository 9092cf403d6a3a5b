"""Asking for a photo sheet, and saving it."""

from functools import partial

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from leafgui.core.calibration.sheet import PAPERS
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import combo
from leafgui.gui.widgets.dialogs import ask, ask_file, ask_save_path
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.export.sheet import write_sheets
from leafgui.workflows.wording import counted

_ADVICE = (
    "Print it, lay leaves on it and take a photo. Its markers give the scale and undo the tilt."
    " A code on each page can also name its sample."
)


def save_photo_sheet(parent: QWidget, context: AppContext) -> None:
    paper = combo("Paper", ((key, layout.title) for key, layout in PAPERS.items()))
    if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
        paper.setCurrentIndex(paper.findData("letter"))
    pages = combo("Pages", ((False, "One, with no code"), (True, "One for each sample in a table")))
    pages.setMinimumContentsLength(28)
    if not ask(parent, "Photo sheet", paper, pages, advice=_ADVICE):
        return
    layout, samples = PAPERS[paper.currentData()], None
    if pages.currentData():
        kinds = "Tables (*.csv *.xlsx *.tsv *.txt);;All files (*)"
        if not (samples := ask_file(parent, "Choose the list of samples", kinds)):
            return
    if not (path := ask_save_path(parent, "Save the photo sheet", "Photo sheet", {".pdf": "PDF"})):
        return

    def tell(count: int) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path))
        text = f"Saved {counted(count, 'page')} as {path.name}. Print at 100% (actual size)."
        context.notify(text, Tone.SUCCESS, ("Open", show))

    context.jobs.submit(
        object(), partial(write_sheets, path, layout, samples), tell, lane=Lane.LONG
    )
