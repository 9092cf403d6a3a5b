"""The scale of the picture that is being looked at."""

from PySide6.QtCore import QObject, Signal

from leafgui.core.calibration.reading import ScaleReading, read_scale
from leafgui.core.scale import Calibration, scale_of
from leafgui.gui.jobs import Jobs
from leafgui.gui.pictures.pictures import LoadedPage, Pictures
from leafgui.gui.pictures.worklog import Worklog


class CurrentScale(QObject):
    """A stated scale shows at once, and one that is read from the page when the worker has it."""

    changed = Signal()

    def __init__(self, parent: QObject, jobs: Jobs, pictures: Pictures, worklog: Worklog) -> None:
        super().__init__(parent)
        self.reading = ScaleReading()
        self._jobs, self._pictures = jobs, pictures
        self._asked: tuple[LoadedPage | None, Calibration | None] = None, None
        pictures.current_changed.connect(self._read)
        worklog.changed.connect(self._read)

    def _read(self) -> None:
        loaded, calibration = asked = self._pictures.loaded, self._pictures.recipe.calibration
        if asked == self._asked:
            return
        self._asked = asked
        self._jobs.cancel(self)
        self._show(ScaleReading(scale_of(loaded.picture, calibration) if loaded else None))
        if loaded:
            picture = loaded.picture
            # A page that cannot be read fails its analysis too, which says why.
            self._jobs.submit(
                self, lambda _: read_scale(picture, calibration), self._show, lambda _: None
            )

    def _show(self, reading: ScaleReading) -> None:
        self.reading = reading
        self.changed.emit()
