"""What a step is made from, what it becomes, and the widget that shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from leafgui.core.arrays import Array, Box
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.leaf import Leaf
from leafgui.core.picture import Picture, shrink
from leafgui.core.recognition.verdict import Answer
from leafgui.core.work.recipe import Recipe
from leafgui.gui.explain.ink import Ink
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_image
from leafgui.workflows.identify.identify import Identifier

Draw: TypeAlias = Callable[[Ink, QRectF, int], None]

_SHOWN_PX = 1200
_CLOSE_UP_MARGIN = 0.08
_LEAST_WIDTH, _LEAST_HEIGHT = 960, 520
_MARGIN, _SENTENCE_HEIGHT, _NOTE_HEIGHT = 24, 84, 46


@dataclass(frozen=True)
class Subject:
    """A leaf and its settings. Those that a step ignores stay unset, so it is not made again."""

    picture: Picture
    recipe: Recipe
    leaf: Leaf
    descriptor: Descriptor
    identifier: Identifier | None = None
    answer: Answer | None = None
    tolerance: int | None = None
    degrees: int = 0
    percent: int = 100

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
    """Made on a worker's thread, so that `draw(ink, box, frame)` has only to paint."""

    sentence: str
    draw: Draw | None = None
    note: str = ""
    frames: int = 1


class SlideView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.slide = Slide("")
        self.frame = 0

    def show_slide(self, slide: Slide) -> None:
        self.slide = slide
        self.setAccessibleName(slide.sentence)
        self.setAccessibleDescription(slide.note)
        self.update()

    def show_frame(self, frame: int) -> None:
        self.frame = frame
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = min(self.width() / _LEAST_WIDTH, self.height() / _LEAST_HEIGHT)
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
            ink.text(foot, slide.note, 16, colour=theme.colours().quiet)
            figure = page.adjusted(0, _SENTENCE_HEIGHT + 6, 0, -_NOTE_HEIGHT - 2)
            slide.draw(ink, figure, min(self.frame, slide.frames - 1))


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
