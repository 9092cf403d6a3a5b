"""What a step is made from, what it becomes, and the widget that shows it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from leafgui.core.arrays import Array, Box
from leafgui.core.cutout import Cutout
from leafgui.core.leaf import Leaf
from leafgui.core.picture import Picture, shrink
from leafgui.core.recognition.verdict import Answer
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.gui.explain.ink import Handle, Ink
from leafgui.gui.explain.trial import Knob
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_image
from leafgui.workflows.identify.identify import Identifier

Draw: TypeAlias = Callable[[Ink, QRectF, int], None]

_SHOWN_PX = 1200
_CLOSE_UP_MARGIN = 0.08
_LEAST_WIDTH, _LEAST_HEIGHT = 960, 500
_MARGIN, _SENTENCE_HEIGHT, _NOTE_HEIGHT = 24, 76, 48


@dataclass(frozen=True)
class Subject:
    """A leaf on its page. What a step ignores stays unset, so that it is not made again."""

    picture: Picture
    recipe: Recipe
    leaf: Leaf
    identifier: Identifier | None = None
    answer: Answer | None = None
    has_appearance: bool = False
    task: Task = field(default_factory=Task, compare=False)
    """Through which a slow step reports, and is stopped."""

    @property
    def close_up(self) -> Box:
        """The leaf's box with a margin, inside the picture."""
        x, y, width, height = self.leaf.tissue.bbox
        margin = round(_CLOSE_UP_MARGIN * max(width, height))
        left, top = max(x - margin, 0), max(y - margin, 0)
        right = min(x + width + margin, self.picture.width)
        return left, top, right - left, min(y + height + margin, self.picture.height) - top

    @property
    def close_up_rgb(self) -> Array:
        x, y, width, height = self.close_up
        return self.picture.rgb[y : y + height, x : x + width]


@dataclass(frozen=True)
class Slide:
    """Made on a worker's thread, so that `draw(ink, box, frame)` has only to paint.

    `picked` holds the values that it took for knobs, and one that `plays` starts by itself.
    """

    sentence: str
    draw: Draw | None = None
    note: str = ""
    frames: int = 1
    plays: bool = False
    picked: Mapping[Knob, int] = field(default_factory=dict)


class SlideView(QWidget):
    tried = Signal(object, object)
    """The mouse has turned this knob to this value."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.slide = Slide("")
        self.frame = 0
        self.handles: list[Handle] = []
        self._held: Handle | None = None
        self._path: list[QPointF] = []
        self.setMouseTracking(True)

    @property
    def zoom(self) -> float:
        return min(self.width() / _LEAST_WIDTH, self.height() / _LEAST_HEIGHT)

    def show_slide(self, slide: Slide) -> None:
        self.slide = slide
        if slide.draw is None:
            self.handles, self._held = [], None
        self.setAccessibleName(slide.sentence)
        self.setAccessibleDescription(slide.note)
        self.update()

    def show_frame(self, frame: int) -> None:
        self.frame = frame
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held, self._path = self._handle_under(event), []
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            handle = self._handle_under(event)
            self.setCursor(handle.cursor if handle else Qt.CursorShape.ArrowCursor)
            return
        self._path.append(event.position() / self.zoom)
        if self._held.pen:
            self.update()
        else:
            self._turn(self._held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held and held.pen:
            self._turn(held)
            self.update()

    def _handle_under(self, event: QMouseEvent) -> Handle | None:
        """The smallest, so that one inside another can be reached."""
        under = (each for each in self.handles if each.box.contains(event.position() / self.zoom))
        return min(under, key=lambda each: each.box.width() * each.box.height(), default=None)

    def _turn(self, handle: Handle) -> None:
        self.tried.emit(handle.knob, handle.value([handle.share(each) for each in self._path]))

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = self.zoom
        page = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        page.adjust(_MARGIN, 6, -_MARGIN, -4)
        slide = self.slide
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().surface)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(zoom, zoom)
            ink = Ink(painter)
            if slide.draw is None:
                ink.text(page, slide.sentence, 24, colour=theme.colours().quiet)
                return
            head = QRectF(page.x(), page.y(), page.width(), _SENTENCE_HEIGHT)
            foot = QRectF(page.x(), page.bottom() - _NOTE_HEIGHT, page.width(), _NOTE_HEIGHT)
            ink.text(head, slide.sentence, 28, bold=True)
            ink.text(foot, slide.note, 17, colour=theme.colours().quiet)
            figure = page.adjusted(0, _SENTENCE_HEIGHT + 6, 0, -_NOTE_HEIGHT - 2)
            slide.draw(ink, figure, min(self.frame, slide.frames - 1))
            self.handles = ink.handles
            if self._held and self._held.pen:
                painter.setClipRect(self._held.box.adjusted(2, 2, -2, -2))
                painter.fillRect(self._held.box, theme.colours().surface)
                ink.line(QPolygonF(self._path), ink.accent, 4)


def image_of(pixels: Array) -> QImage:
    """A colour picture, a grey one or a mask, no larger than a projector needs."""
    small = shrink(pixels * np.uint8(255) if pixels.dtype == bool else pixels, _SHOWN_PX)
    return to_image(small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2RGB))


def with_alpha(rgba: Array) -> QImage:
    height, width, _ = rgba.shape
    return QImage(rgba.data, width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()


def cut_out(cutout: Cutout) -> QImage:
    """The leaf alone, on nothing."""
    rgba = np.dstack([cutout.rgb, cutout.mask * np.uint8(255)])
    return with_alpha(shrink(rgba, _SHOWN_PX))
