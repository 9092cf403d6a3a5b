"""Running the tracer: a picture is prepared once, and then answers any number of prompts."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Matrix, Point
from leafgui.core.graph import Run, standardised
from leafgui.core.picture import Picture, shrink
from leafgui.core.tracer.decoder import FEATURES, Role
from leafgui.core.tracer.encoder import PATCH_PX, SIDE_PX

CELLS = SIDE_PX // PATCH_PX
"""A guess has this many cells along each side of the picture."""


@dataclass(frozen=True, eq=False)
class Guess:
    """`logits` are positive on the object. `score` is the IoU that the model expects of them."""

    logits: Matrix
    score: float


def as_square(rgb: RGB) -> RGB:
    """The picture as the encoder takes it."""
    return cv2.resize(shrink(rgb, 3 * SIDE_PX // 2), (SIDE_PX, SIDE_PX))


class Tracer:
    """It runs the graphs of `encoder_graph` and `decoder_graph`. Threads can share one."""

    def __init__(self, encode: Run, decode: Run) -> None:
        self._encode, self._decode = encode, decode
        self._features: WeakKeyDictionary[Picture, dict[str, Array]] = WeakKeyDictionary()
        # One picture takes every core and much memory, so others wait their turn.
        self._turn = Lock()

    def prepare(self, picture: Picture) -> None:
        """The slow step. Its result is kept for as long as the picture is."""
        if picture in self._features:
            return
        with self._turn:
            if picture not in self._features:
                features = self._encode({"pixels": standardised(as_square(picture.rgb))[None]})
                self._features[picture] = dict(zip(FEATURES, features, strict=True))

    def guesses(
        self, picture: Picture, prompt: Sequence[tuple[Point, Role]], earlier: Matrix | None = None
    ) -> list[Guess]:
        """Four readings of the prompt, as `decoder_graph` describes them."""
        self.prepare(picture)
        points, roles = zip(*prompt, ((0, 0), Role.END), strict=True)
        places = np.add(points, 0.5) / (picture.width, picture.height)
        mask = np.zeros((CELLS, CELLS)) if earlier is None else earlier
        masks, scores = self._decode(
            {
                **self._features[picture],
                "points": places.astype(np.float32),
                "roles": np.array(roles, np.int64),
                "earlier": mask[None, None].astype(np.float32),
                "has_earlier": np.array(earlier is not None),
            }
        )
        return [Guess(mask, float(score)) for mask, score in zip(masks, scores, strict=True)]
