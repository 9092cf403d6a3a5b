"""Choosing among the tracer's guesses, whose own favourite may be a midrib or a lesion."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.cached import cached_property
from leafgui.core.geometry.region import Region
from leafgui.core.tracer.network import CELLS, Guess

_SURE_LOGIT = 1
_VEIN_THICKNESS = 0.15  # Half the greatest width, over the root of the area.
_GROUND_RIM_SHARE = 0.4


@dataclass(frozen=True, eq=False)
class Proposal:
    """A guess, judged on its own grid of cells."""

    guess: Guess

    @cached_property
    def body(self) -> Region:
        """Its largest piece, without holes."""
        whole = Region(self.guess.logits > 0)
        return next((part.filled() for part in whole.parts(most=1)), whole)

    @property
    def share(self) -> float:
        """Of the picture."""
        return self.body.area_px / CELLS**2

    @cached_property
    def firmness(self) -> float:
        """From 0 to 1: how little its area depends on where the logits are cut."""
        logits = self.guess.logits
        return int((logits > _SURE_LOGIT).sum()) / max(1, int((logits > -_SURE_LOGIT).sum()))

    @cached_property
    def rim_share(self) -> float:
        """How much of the picture's rim it covers. The outermost cells are unreliable."""
        cells = self.body.within((1, 1, CELLS - 2, CELLS - 2))
        return float(np.mean([cells[0], cells[-1], cells[:, 0], cells[:, -1]]))

    @cached_property
    def likeness(self) -> float:
        """A leaf is firm, in one piece, no vein, and larger than its parts. 0 means it is none.

        The powers were chosen on real leaves, outdoors and laid over outdoor photos.
        """
        body, whole = self.body, Region(self.guess.logits > 0)
        if not body.area_px or self.rim_share > _GROUND_RIM_SHARE:
            return 0
        pixels = np.pad(body.mask.view(np.uint8), 1)
        hull_px = cv2.contourArea(cv2.convexHull(cv2.findNonZero(pixels))) + 1
        thickness = cv2.distanceTransform(pixels, cv2.DIST_L2, 3).max() / body.area_px**0.5
        return float(
            (self.guess.score + 1.5)
            * self.firmness**0.5
            * body.iou(whole)
            * min(1, body.area_px / hull_px) ** 0.15
            * min(1, thickness / _VEIN_THICKNESS)
            * self.share**0.15
            * (1 - self.rim_share) ** 4
        )
