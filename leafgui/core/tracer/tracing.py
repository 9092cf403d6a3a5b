"""From clicks to a leaf."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Box, Matrix, Point
from leafgui.core.corrections.picking import Join
from leafgui.core.geometry.borders import borders_of, within_borders
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.tracer.choice import Proposal
from leafgui.core.tracer.decoder import Role
from leafgui.core.tracer.edge import drawn
from leafgui.core.tracer.network import CELLS, Tracer

_EARLIER_LOGIT = 3  # Faint, so that a click can overrule the outline that it amends.
_HOLE_LOGIT = -3
_LEAST_CELLS = 6


@dataclass(frozen=True)
class Hints:
    """Points `on` one leaf and `off` it, and perhaps a box round it."""

    on: tuple[Point, ...] = ()
    off: tuple[Point, ...] = ()
    box: Box | None = None

    def prompt(self) -> list[tuple[Point, Role]]:
        points = [*((at, Role.ON) for at in self.on), *((at, Role.OFF) for at in self.off)]
        if not self.box:
            return points
        x, y, width, height = self.box
        return [((x, y), Role.TOP_LEFT), ((x + width, y + height), Role.BOTTOM_RIGHT), *points]


def trace(
    tracer: Tracer, picture: Picture, hints: Hints, earlier: Region | None = None
) -> Region | None:
    """The leaf that the hints mean, if there is one. `earlier` is the outline that they amend."""
    before = None if earlier is None else _as_logits(earlier, picture)
    proposals = list(map(Proposal, tracer.guesses(picture, hints.prompt(), before)))
    # Only a single click leaves doubt about how much is meant.
    best = proposals[0] if len(hints.prompt()) > 1 else max(proposals, key=lambda p: p.likeness)
    return outlined(best, picture, hints.on) if best.likeness else None


def outlined(proposal: Proposal, picture: Picture, on: Sequence[Point] = ()) -> Region | None:
    """The proposal in the picture's pixels: its largest piece, joined to any that was clicked."""
    logits, size = proposal.guess.logits, (picture.width, picture.height)
    body = proposal.body.within((0, 0, CELLS, CELLS))
    clicked = [(x, y) for x, y in (np.reshape(on, (-1, 2)) + 0.5) * CELLS / size - 0.5]
    wanted = body.copy()
    for piece in Region((logits > 0) & ~body).parts():
        if any(map(piece.contains, clicked)):
            piece.crop(wanted)[piece.mask] = True
    mended = np.where(wanted, logits, -np.abs(logits))
    for gap in Region(body & (logits <= 0)).parts():
        # A vein or a spot is often left out, but only faintly, unlike a hole.
        if np.median(gap.crop(logits)[gap.mask]) > _HOLE_LOGIT or any(map(gap.contains, clicked)):
            gap.crop(mended)[gap.mask] = -_HOLE_LOGIT

    least_px = _LEAST_CELLS * picture.width * picture.height / CELLS**2
    pieces = _solid_pieces(drawn(mended, picture), least_px)
    if not pieces:
        return None
    leaf = pieces[0]
    for piece in pieces[1:]:
        if any(map(piece.contains, on)):
            both = Segmentation((leaf, piece))
            (leaf,) = Join(leaf.inner_point, piece.inner_point).apply(both, picture).leaves
    return leaf


def _solid_pieces(region: Region, least_px: float) -> list[Region]:
    """Largest first, without the specks and pinholes that are smaller than `least_px`."""
    borders = [each for each in borders_of(region) if cv2.contourArea(each) >= least_px]
    return within_borders(borders).parts() if borders else []


def _as_logits(region: Region, picture: Picture) -> Matrix:
    mask = region.within((0, 0, picture.width, picture.height)).view(np.uint8)
    cells = cv2.resize(mask, (CELLS, CELLS), interpolation=cv2.INTER_NEAREST_EXACT)
    return np.where(cells, _EARLIER_LOGIT, -_EARLIER_LOGIT)
