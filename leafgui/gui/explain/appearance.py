"""The step that shows what the appearance model attends to."""

from weakref import WeakKeyDictionary

import cv2
import numpy as np
from PySide6.QtCore import QRectF

from leafgui.core.appearance.portrait import OBJECT_PX, LeafPortrait
from leafgui.core.arrays import RGB
from leafgui.core.cutout import Cutout
from leafgui.core.explain.hiding import GRID, reliance
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.task import Task
from leafgui.gui.explain.ink import Ink, columns
from leafgui.gui.explain.slide import Slide, Subject, image_of
from leafgui.gui.explain.trial import Trial
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.storage.models import required_network

_SHOWN_PX = 500
_made: WeakKeyDictionary[Cutout, tuple[RGB, RGB]] = WeakKeyDictionary()  # Each takes seconds.


def attention(subject: Subject, _: Trial) -> Slide:
    if not subject.has_appearance:
        return Slide(
            f"This step needs the {APPEARANCE_MODEL.title}, a neural network that sees veins and"
            f" texture as well as the outline.\nIt is a download of {APPEARANCE_MODEL.size_mb} MB,"
            " from Hugging Face."
        )
    if (cutout := subject.leaf.cutout) not in _made:
        _made[cutout] = _seen_and_heat(cutout, subject.task)
    seen, heat = _made[cutout]
    images = {
        "Our leaf": cutout_image(subject.leaf.pressed, _SHOWN_PX),
        "As the model is shown it": image_of(seen),
        "Yellow matters most, and purple least": image_of(heat),
    }

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        for side, (title, image) in zip(columns(box, (2, 3, 3)), images.items(), strict=True):
            ink.image(ink.captioned(side, title), image)

    return Slide(
        "A neural network looks inside the outline too. Hide a part, and see if it notices.",
        draw,
        "Each part was hidden in turn: the more the model’s numbers moved, the more it matters."
        "\nIt sees every leaf in one green, since colour changes with the light and the season.",
    )


def _seen_and_heat(cutout: Cutout, task: Task) -> tuple[RGB, RGB]:
    portrait = LeafPortrait.of(cutout)
    seen, cover = portrait.rgb(), portrait.cover[..., None]
    small = cv2.resize(seen, (OBJECT_PX, OBJECT_PX), interpolation=cv2.INTER_AREA)
    shown = cv2.resize(portrait.cover, (GRID, GRID), interpolation=cv2.INTER_AREA) > 0
    moves = reliance(required_network(APPEARANCE_MODEL), small, shown, task)
    # The colours span the leaf's own range, and the paper round it must not dim its edge.
    least = moves[shown].min()
    moves = np.where(shown, (moves - least) / max(1 - least, 1e-9), 0)
    total, weight = (cv2.resize(each, seen.shape[1::-1]) for each in (moves, shown.astype(float)))
    levels = (255 * total / np.maximum(weight, 1e-9)).clip(0, 255).astype(np.uint8)
    colours = cv2.applyColorMap(levels, cv2.COLORMAP_VIRIDIS)[..., ::-1]
    shade = seen[..., 1:2] / np.median(seen[..., 1][portrait.cover >= portrait.cover.max() / 2])
    heat = 255 + cover * (colours * (0.5 + 0.5 * shade) - 255)
    return seen, np.ascontiguousarray(heat.clip(0, 255), np.uint8)
