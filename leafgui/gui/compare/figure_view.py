"""A figure, rendered on a worker to fit the widget and its theme."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_image
from leafgui.gui.widgets.rows import draw_fitted
from leafgui.plots.canvas import Plot, PlotColours, rendered

_RESIZING_REST_MS = 120
# A figure is laid out at about this height and then enlarged, so that it reads on a projector.
_LAID_OUT_PX = 420


class FigureView(QWidget):
    def __init__(self, name: str, jobs: Jobs) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(340, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image: QImage | None = None
        self._jobs = jobs
        self._drawing: Plot | None = None
        self._asked: object = None
        self._resting = QTimer(self, singleShot=True, interval=_RESIZING_REST_MS)
        self._resting.timeout.connect(self._render)

    def show_plot(self, plot: Plot | None) -> None:
        self._drawing = plot
        if plot is None:
            self._jobs.cancel(self)
            self._show(None)
        self._render()

    def showEvent(self, event: QShowEvent) -> None:
        self._resting.start()  # The page paints first, without sharing the interpreter's lock.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resting.start()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self._render()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().surface)
            if self.image:
                draw_fitted(painter, self.rect(), self.image)

    def _render(self) -> None:
        if not (self.isVisible() and self._drawing):
            return
        colours = theme.colours()
        look = PlotColours(colours.text.name(), colours.surface.name())
        zoom = max(self.height() / _LAID_OUT_PX, 1)
        size = round(self.width() / zoom), round(self.height() / zoom)
        wanted = self._drawing, look, size, zoom * self.devicePixelRatio()
        if wanted != self._asked:
            self._asked = wanted
            self._jobs.submit(self, lambda _: to_image(rendered(*wanted)), self._show)

    def _show(self, image: QImage | None) -> None:
        self.image = image
        self.update()
