"""Pages composed of leaves and clutter, on which it is known what every pixel is."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import RGB, Array
from leafgui.core.segmentation import method
from training import foliage, things
from training.things import between, clouds, one_of

LEAF = "leaf"
PAPERS = [
    *[(246, 246, 242)] * 6,
    *[(255, 255, 255), (215, 215, 215), (185, 180, 180), (150, 150, 150), (225, 210, 190)],
    *[(90, 180, 230), (30, 70, 210), (240, 100, 150), (190, 90, 180), (20, 20, 20), (40, 35, 40)],
]
_TABLES = [
    (25, 22, 20),
    (60, 58, 60),
    (120, 85, 50),
    (175, 135, 85),
    (140, 140, 145),
    (215, 195, 150),
]
_TRIES = 12
_LEAST_LEAF_PX = 8


class Composition:
    """A page in the making. `owners` gives, for each pixel, its thing's place in `kinds`."""

    def __init__(self, rng: Generator, paper: Array, side: int) -> None:
        self.rng, self.paper = rng, paper
        self.side = side
        self.width, self.height = rng.permutation(
            [self.side, int(self.side * rng.uniform(0.62, 0.85))]
        )
        self.rgb = np.full((self.height, self.width, 3), paper, np.float32)
        self.owners = np.zeros((self.height, self.width), np.int32)
        self.kinds = [method.SHADOW]
        self.shade = rng.uniform(0.1, 0.55) if rng.random() < 0.4 else 0.0
        self.fall = rng.normal(0, 0.03, 2)

    def lay(
        self, thing: Array, kind: str, length: float, angle: float, at_edge: bool = False
    ) -> None:
        """Put a thing, `length` of the page's side long, where there is room, if there is any."""
        zoom = length * self.side / max(thing.shape[:2])
        thing = turned(thing, zoom, angle)
        solid = thing[..., 3] > 20
        # A margin keeps things apart.
        room = cv2.dilate(solid.view(np.uint8), np.ones((5, 5), np.uint8)).view(bool)
        spare = np.subtract(self.owners.shape, solid.shape)
        for _ in range(_TRIES):
            corner = (spare * self.rng.random(2)).astype(int)
            if at_edge:
                axis = int(spare[1] > spare[0])
                beyond = int(self.rng.uniform(0, 0.4) * solid.shape[axis]) + 3
                corner[axis] = self.rng.choice([-beyond, spare[axis] + beyond])
            start, stop = np.maximum(corner, 0), np.minimum(corner + solid.shape, self.owners.shape)
            there = np.s_[start[0] : stop[0], start[1] : stop[1]]
            shown = tuple(map(slice, start - corner, stop - corner))
            if solid[shown].any() and not self.owners[there][room[shown]].any():
                self._paint(thing[shown], there, kind)
                return

    def tile(self, thing: Array, length: float) -> None:
        """Fill the page with rows of one leaf, as close as they will go."""
        zoom = length * self.side / max(thing.shape[:2])
        step, turn = (
            int(length * self.side * self.rng.uniform(1.05, 1.6)) + 2,
            self.rng.choice([5, 180]),
        )
        poses = [turned(thing, zoom, self.rng.uniform(-turn, turn)) for _ in range(6)]
        margin = max(max(pose.shape[:2]) for pose in poses)
        for y in range(4, self.height - margin, step):
            for x in range(4, self.width - margin, step):
                pose = poses[self.rng.integers(len(poses))]
                self._paint(pose, np.s_[y : y + len(pose), x : x + pose.shape[1]], LEAF)

    def _paint(self, thing: Array, there: tuple[slice, slice], kind: str) -> None:
        alpha, ground = thing[..., 3:] / 255, self.rgb[there]
        if self.shade and kind != method.LABEL:
            shift = np.column_stack([np.eye(2), self.fall * min(alpha.shape[:2])])
            cast = cv2.warpAffine(alpha, shift, alpha.shape[1::-1])
            ground *= 1 - self.shade * cv2.blur(cast, (5, 5))[..., None]
        ground += (thing[..., :3] - ground) * alpha
        self.owners[there][alpha[..., 0] > 0.08] = len(self.kinds)
        self.kinds.append(kind)

    def surround(self) -> None:
        """Show the table, the scanner's lid or a taped frame along some of the sides."""
        rng, size = self.rng, np.array([self.width, self.height])
        insets = between(rng, 0.01, 0.16) * rng.uniform(0.3, 1, (2, 2))
        insets[rng.random((2, 2)) < 0.4] = -0.05
        (left, top), (right, bottom) = insets[0] * size, (1 - insets[1]) * size
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        corners = (corners + rng.normal(0, rng.choice([0.5, 4, 10]), (4, 2))).astype(np.int32)
        table = cv2.fillPoly(np.ones(self.owners.shape, np.uint8), [corners], (0,))
        if rng.random() < 0.3:
            table = cv2.polylines(0 * table, [corners], True, (1,), int(between(rng, 1, 25)))
        colour = one_of(rng, _TABLES) if rng.random() < 0.75 else self.paper * rng.uniform(0.5, 0.9)
        mottle = 1 + rng.uniform(0, 0.4) * clouds(
            rng, self.height, self.width, int(rng.integers(3, 30))
        )
        np.copyto(self.rgb, colour.astype(np.float32) * mottle, where=table.view(bool)[..., None])
        self.owners[table.view(bool)] = len(self.kinds)
        self.kinds.append(method.PAGE_EDGE)

    def crease(self) -> None:
        """Folds of cloth, stains, glare, or the shadow of a hand."""
        cells = int(between(self.rng, 5, 45))
        folds = np.maximum(
            clouds(self.rng, self.height, self.width, cells) - self.rng.uniform(1, 2), 0
        )
        self.rgb += (
            np.minimum(folds, 0.7)
            * self.rng.uniform(20, 70)
            * (1 if self.paper.mean() < 160 else -1)
        )

    def reduce_to(self, copy: RGB) -> None:
        """Bring `owners` to the size of the working copy, whose pixels the objects are in."""
        self.owners = cv2.resize(
            self.owners, copy.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT
        )

    def photographed(self, grey: bool) -> RGB:
        rng, rgb = self.rng, self.rgb
        if rng.random() < 0.08:  # By lamplight.
            rgb = rgb * np.array(
                [0.85, 0.85 * rng.uniform(0.8, 0.95), rng.uniform(0.45, 0.7)], np.float32
            )
        if rng.random() < 0.5:
            rgb = rgb * (rng.uniform(0.65, 1) * (1 + rng.normal(0, 0.035, 3))).astype(np.float32)
            rgb *= 1 + rng.uniform(0, 0.08) * clouds(rng, self.height, self.width, 3)
            rgb += rng.uniform(0, 3) * rng.standard_normal((*rgb.shape[:2], 1), np.float32)
        picture = np.clip(rgb, 0, 255).astype(np.uint8)
        if rng.random() < 0.5:
            picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.9))
        if grey:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        return picture


def turned(thing: Array, zoom: float, angle: float) -> Array:
    """Scaled and turned, with a clear margin for its shadow."""
    size = np.maximum(np.rint(np.multiply(thing.shape[1::-1], zoom)), 1).astype(int)
    thing = cv2.resize(thing, size.tolist(), interpolation=cv2.INTER_AREA)
    turn = cv2.getRotationMatrix2D((size / 2).tolist(), angle, 1)
    box = np.abs(turn[:, :2]) @ size + 6 + 0.1 * size.min()
    turn[:, 2] += (box - size) / 2
    box_px = box.astype(int).tolist()
    turned = cv2.warpAffine(thing, turn, box_px, borderMode=cv2.BORDER_REPLICATE)
    turned[..., 3] = cv2.warpAffine(np.ascontiguousarray(thing[..., 3]), turn, box_px)
    return turned


def compose(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """A page of any kind, with leaves drawn from the `real` ones, which are RGBA."""
    chance = rng.random()
    if chance < 0.04:
        return _muddle(rng)
    silhouettes = chance > 0.95
    layout = int(rng.choice(5, p=[0.3, 0.3, 0.14, 0.18, 0.08]))
    # Small leaves are looked at in a finer copy, where the picture has the pixels for one.
    fine = rng.random() < (0, 0, 0, 0.12, 0.45)[layout]
    side = 1100 if fine else int(rng.choice([560] * 10 + [240, 400]))
    paper = np.full(3, rng.choice([0, 255])) if silhouettes else one_of(rng, PAPERS)
    page = Composition(rng, paper, side)
    if chance < 0.07:
        _calibration(page)
        return page.photographed(grey=False), page
    if chance < 0.085:
        page.tile(foliage.leaf(rng, real, drawn=rng.random() < 0.4), between(rng, 0.03, 0.15))
        return page.photographed(grey=False), page
    if not silhouettes and rng.random() < 0.25:
        page.crease()
    if not silhouettes and rng.random() < 0.4:
        page.surround()
    busy = rng.choice([0, 0.6, 1.2])
    late = rng.random() < 0.5
    if not late:
        scatter_clutter(page, busy)
    upright = rng.random() < 0.4
    for thing, length in leaves_for(rng, real, layout) if chance > 0.14 else ():
        shown = (
            foliage.recoloured(rng, thing, 255 - page.paper, flat=True) if silhouettes else thing
        )
        angle = (
            rng.choice([0, 90]) + rng.choice([0, 4]) * rng.normal()
            if upright
            else rng.uniform(0, 360)
        )
        page.lay(
            shown,
            LEAF,
            max(length, _LEAST_LEAF_PX / page.side),
            angle,
            at_edge=length > 0.15 and rng.random() < 0.06,
        )
    if late:
        scatter_clutter(page, busy)
    return page.photographed(grey=silhouettes or rng.random() < 0.04), page


def leaves_for(rng: Generator, real: Sequence[Array], layout: int) -> Iterator[tuple[Array, float]]:
    """The leaves for a page with their lengths: one, a few, large with small, or many tiny ones."""
    lengths = [
        [rng.uniform(0.08, 0.85)],
        between(rng, 0.15, 0.45) * rng.uniform(0.6, 1.2, rng.integers(2, 8)),
        between(rng, 0.06, 0.2) * rng.uniform(0.6, 1.2, rng.integers(6, 18)),
        [rng.uniform(0.4, 0.75), *(between(rng, 0.033, 0.2) for _ in range(rng.integers(1, 7)))],
        between(rng, 0.01, 0.05) * rng.uniform(0.8, 1.2, rng.integers(8, 45)),
    ][layout]
    drawn, unusual = rng.random() < 0.22, rng.choice([0, 0, 0.5, 1])
    one_kind = rng.random() < 0.4 or len(lengths) > 17
    special = rng.choice(3, p=[0.82, 0.1, 0.08])
    thing = None
    for length in lengths:
        if special == 1 and length > 0.1 and rng.random() < 0.8:
            yield foliage.strip(rng), min(1.8 * length, 0.8)
        elif special == 2 and length > 0.03 and rng.random() < 0.7:
            yield foliage.round_leaf(rng), 0.7 * length
        else:
            if thing is None or not one_kind:
                thing = foliage.leaf(rng, real, drawn)
                if rng.random() < unusual:
                    thing = foliage.recoloured(rng, thing, foliage.unusual_colour(rng))
                if rng.random() < 0.2:
                    thing = foliage.spotted(rng, thing)
            yield thing, length


def scatter_clutter(page: Composition, busy: float) -> None:
    rng = page.rng
    for draw, kind, often, least, most in things.CLUTTER:
        if rng.random() < often * busy:
            length, thing = between(rng, least, most), draw(rng)
            several = length < 0.05 or (draw is things.coin and rng.random() < 0.3)
            for _ in range(rng.integers(1, 9) if several else 1):
                angle = rng.choice([0, 90]) + rng.choice([0, 2, 30]) * rng.normal()
                if kind == method.SPECK or draw is things.coin:
                    length, thing = between(rng, least, most), draw(rng)
                page.lay(thing, kind, length, angle, at_edge=length > 0.2 and rng.random() < 0.45)


def _calibration(page: Composition) -> None:
    """Squares and discs of known area, in one flat colour."""
    rng = page.rng
    colour = one_of(rng, [*foliage.GREENS, (10, 10, 10), (200, 30, 30)])
    for number in range(rng.integers(2, 7)):
        disc = number > 1 and rng.random() < 0.6
        thing = things.filled(150 * things.circle(), colour) if disc else things.square(rng, colour)
        page.lay(thing, method.SCALE_MARK, between(rng, 0.1, 0.3 if number else 0.6), 0)


def _muddle(rng: Generator) -> tuple[RGB, Composition]:
    """Noise and blotches, with no leaf and no plain background."""
    page = Composition(rng, rng.uniform(60, 190, 3), 400)
    page.kinds = [method.OTHER]
    for _ in range(rng.integers(1, 4)):
        cells, planes = int(between(rng, 4, 400)), int(rng.choice([1, 3]))
        blotches = clouds(rng, page.height, page.width, cells, planes)
        page.rgb += rng.uniform(15, 70) * (
            np.sign(blotches) if cells > 12 and rng.random() < 0.3 else blotches
        )
    return page.photographed(grey=rng.random() < 0.2), page
