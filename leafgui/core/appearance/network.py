"""Running the appearance model on leaves, objects and scenes."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from leafgui.core.appearance.dinov2 import FIRST_PLACE, PATCH_PX
from leafgui.core.appearance.portrait import OBJECT_PX, LeafPortrait, object_portrait
from leafgui.core.appearance.scene import Scene
from leafgui.core.arrays import RGB, Array, Mask, Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.graph import Run, standardised

# Patches this near to a leaf are shown too, so that every stretch of margin has paper beside it.
_SURROUND = np.ones((9, 9), np.uint8)
_LEAST_WEIGHT = 1e-6


class Network:
    """It runs the graph of `dinov2_graph`. Nothing in it changes, so threads can share one."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def embed_leaf(self, leaf: LeafPortrait) -> Vector:
        """(2 * width + 3,): the class token, the mean token along the margin, and the colour.

        The tokens are the mean of two views. The sharp one shows fine teeth, and the smaller,
        mirrored one carries over better to other cameras. They are worked out side by side.
        """
        rgb, size = leaf.rgb(), (OBJECT_PX, OBJECT_PX)
        small = (cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in (rgb, leaf.cover))
        with ThreadPoolExecutor(1) as beside:
            mirrored = beside.submit(lambda: self._blade(*(cv2.flip(each, 1) for each in small)))
            views = self._blade(rgb, leaf.cover), mirrored.result()
        return np.concatenate([np.mean(views, axis=0), leaf.colour])

    def _blade(self, square: RGB, cover: Array) -> Vector:
        """Blank paper is left out, which halves the work."""
        shown = _patches(cv2.dilate(cover, _SURROUND)).max(axis=1) > 0
        covered = _patches(cover).mean(axis=1)[shown]
        on_margin = np.minimum(8 * covered * (1 - covered), 1) + _LEAST_WEIGHT
        tokens = self.tokens(square, shown)
        return np.concatenate([tokens[0], on_margin @ tokens[1:] / on_margin.sum()])

    def embed_object(self, cutout: Cutout) -> Vector:
        """(2 * width,): the class token and the mean patch token, in colour and as it lies."""
        return self._whole(object_portrait(cutout))

    def embed_scene(self, scene: Scene) -> Vector:
        """(2 * width,): the same two tokens, as a mean over the scene's views."""
        with ThreadPoolExecutor() as pool:
            return np.asarray(np.mean(list(pool.map(self._whole, scene.views)), axis=0))

    def _whole(self, square: RGB) -> Vector:
        tokens = self.tokens(square)
        return np.concatenate([tokens[0], tokens[1:].mean(axis=0)])

    def tokens(self, square: RGB, shown: Mask | slice = slice(None)) -> Matrix:
        """The last hidden state (1 + patches, width) of a portrait, or of some of its patches.

        The class token is first, and the patches follow row by row.
        """
        patches = _patches(standardised(square))
        places = np.arange(len(patches)) + FIRST_PLACE[len(square)]
        (tokens,) = self._run({"patches": patches[None, shown], "places": places[shown]})
        return np.asarray(tokens[0])


def _patches(square: Array) -> Matrix:
    """A row for each patch, ordered by channel, then y, then x."""
    grid = len(square) // PATCH_PX
    tiles = square.reshape(grid, PATCH_PX, grid, PATCH_PX, -1).transpose(0, 2, 4, 1, 3)
    return np.asarray(tiles.reshape(grid**2, -1))
