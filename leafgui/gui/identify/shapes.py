"""Thumbnails of species that suit a light ground and a dark one."""

from collections.abc import Iterable

from PySide6.QtGui import QImage

from leafgui.core.guide.guide import Form
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.workflows.identify.identify import Reference


def shape_image(
    shown: Form | Reference, longest_px: int, others: Iterable[Form | Reference]
) -> QImage:
    """A guide's shape is green on nothing, and a specimen keeps its own colours."""
    image = cutout_image(shown, longest_px, others)
    if not isinstance(shown.member if isinstance(shown, Reference) else shown, Form):
        return image
    cover = image.convertToFormat(QImage.Format.Format_Grayscale8)
    cover.invertPixels()
    shape = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    shape.fill(theme.DARK.fill)
    shape.setAlphaChannel(cover)
    return shape
