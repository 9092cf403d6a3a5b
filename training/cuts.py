"""Single leaves, heaps and shoots, with what each cut across them is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.finding.heaps import (
    Piece,
    Source,
    any_way,
    heap_of,
    laid_against,
    page_of,
    shoot_of,
)
from leafgui.core.arrays import RGB, Array
from leafgui.core.division.necks import Silhouette, find_necks, is_nearly_convex, sampled
from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import Region
from leafgui.core.touching.cuts import ASTRAY, BETWEEN, ON_A_SHOOT, WITHIN

_MOST_TRIED = 30
_RIGHT_ERROR = 0.07
NEARLY = -1  # Near enough to a right cut that it teaches nothing.


@dataclass(frozen=True, eq=False)
class Example:
    """One object, its necks, and what each neck is."""

    shape: Silhouette
    rgb: RGB
    necks: tuple[Array, Array]
    kinds: Array


def examples(leaves: Sequence[Source], count: int, rng: Generator) -> Iterator[Example]:
    """Single leaves, heaps and shoots."""
    plants = defaultdict(list)
    for leaf in leaves:
        plants[leaf.plant].append(leaf)
    broad = [leaf for leaf in leaves if leaf.path.parts[0] != "leafsnap-large"]
    simple = [leaf for leaf in broad if not leaf.compound]
    # A leaf with deep gaps is the one that might be cut, so it is shown more often.
    gaps = np.array([len(leaf.whole.region.outline) / leaf.whole.size for leaf in leaves])
    chances = gaps.clip(4, 12) ** 1.5 / (gaps.clip(4, 12) ** 1.5).sum()
    for _ in range(count):
        kind = rng.choice([WITHIN, BETWEEN, ON_A_SHOOT], p=[0.45, 0.46, 0.09])
        if kind == WITHIN:
            pieces = varied([leaves[rng.choice(len(leaves), p=chances)]], rng)
        elif kind == ON_A_SHOOT:
            kin = plants[rng.choice(simple).plant]
            pieces = shoot_of(
                varied(rng.choice(kin, rng.choice([2, 2, 2, 3, 3, 4, 5, 7])), rng), rng
            )
        else:
            kin = plants[rng.choice(broad).plant] if rng.random() < 0.5 else broad
            chosen = [kin[n] for n in rng.choice(len(kin), rng.choice([2, 2, 2, 2, 2, 3, 3, 5]))]
            pieces = _heaped(varied(chosen, rng), rng)
        if example := _example(pieces, kind, rng):
            yield example


def varied(leaves: Sequence[Source], rng: Generator) -> list[Piece]:
    """Leaves as one page might have them: of any size, stalkless, eaten, or of one colour."""
    size, way = rng.uniform(45, 170), any_way(rng)
    stalkless, eaten, in_rows, flat, matched = rng.random(5) < [0.2, 0.15, 0.25, 0.12, 0.3]
    colour = leaves[0].whole.colour
    pieces = []
    for leaf in leaves:
        piece = leaf.blade if stalkless else leaf.whole
        zoom = size / piece.size * np.exp(rng.uniform(-1, 0.4) * rng.choice([0.3, 1]))
        piece = piece.turned(
            zoom * (way * np.exp(0.15j * rng.normal()) if in_rows else any_way(rng))
        )
        if flat:
            tint = (colour + rng.choice([0, 8]) * rng.normal()).clip(0, 255)
            piece = replace(piece, rgb=np.full_like(piece.rgb, tint))
        elif matched:
            shift = colour - piece.colour
            piece = replace(piece, rgb=cv2.add(piece.rgb, (*shift, 0)))
        pieces.append(eaten_by_insects(piece, rng) if eaten else piece)
    return pieces


def eaten_by_insects(leaf: Piece, rng: Generator) -> Piece:
    mask = leaf.region.mask.astype(np.uint8)
    edge = leaf.region.outline - leaf.region.bbox[:2]
    for start in rng.choice(edge, rng.integers(1, 7)):
        radius = leaf.size * rng.uniform(0.03, 0.16)
        for x, y in start + np.cumsum(rng.normal(size=(4, 2)) * 0.7 * radius, axis=0):
            cv2.circle(mask, (int(x), int(y)), int(radius * rng.uniform(0.5, 1)), (0,), -1)
    if mask.sum() < 0.6 * leaf.region.area_px:
        return leaf
    return replace(leaf, region=replace(leaf.region, mask=mask > 0)).trimmed()


def _heaped(leaves: list[Piece], rng: Generator) -> list[Piece]:
    share = np.exp(rng.uniform(*np.log([0.0005, 0.02] if rng.random() < 0.8 else [0.02, 0.15])))
    if len(leaves) > 2 or rng.random() < 0.8:
        return heap_of(leaves, share, rng)
    # Chance alone would seldom bring one leaf's stalk to the other's stalk or tip.
    first, second = leaves
    outwards = rng.choice([1, 1, -1]) * (first.base - first.pixels.mean())
    end = first.pixels[(first.pixels / outwards).real.argmax()]
    way = outwards / abs(outwards) * np.exp(1j * rng.uniform(-1.7, 1.7))
    lead = second.pixels.mean() - second.base
    second = second.turned(way * abs(lead) / lead * np.exp(0.3j * rng.normal()))
    aim = end - 0.1 * rng.random() * outwards + second.pixels.mean() - second.base
    return [first, laid_against(first.region, second, min(share, 0.002), aim, way)]


def _example(pieces: Sequence[Piece], kind: int, rng: Generator) -> Example | None:
    picture, numbers = page_of(pieces, 4)
    # Segmentation rounds notches, and a shadow fills them.
    blurred = cv2.GaussianBlur((numbers > 0) * np.uint8(255), (0, 0), rng.uniform(0.4, 1.1))
    closing = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.choice([1, 1, 3, 5])),) * 2)
    mask = cv2.morphologyEx((blurred > 110).view(np.uint8), cv2.MORPH_CLOSE, closing)
    region = Region(mask > 0).parts(most=1)[0]
    shape = Silhouette.of(region)
    if region.area_px < 0.97 * np.count_nonzero(numbers) or is_nearly_convex(region):
        return None
    necks = find_necks(shape)
    if not len(necks[0]):
        return None
    kinds = _kinds(shape, numbers, necks) if kind == BETWEEN else np.full(len(necks[0]), kind)
    return Example(shape, picture.rgb, necks, kinds)


def _kinds(shape: Silhouette, numbers: Array, necks: tuple[Array, Array]) -> Array:
    """What each neck of a heap is. It is right if it keeps closest to where the leaves meet."""
    edge = shape.in_picture(shape.edge)
    for reach in (3, 3, 7):
        numbers = np.where(numbers, numbers, cv2.dilate(numbers, np.ones((reach, reach), np.uint8)))
    owners = sampled(numbers, as_complex(edge))
    rims = (owners[:, None] == np.unique(owners[owners > 0])).astype(int)
    small = shape.along(rims, *necks)
    taken = small > rims.sum(axis=0) / 2
    astray = np.where(taken, rims.sum(axis=0) - small, small).sum(axis=1)
    costs = astray + 30 * abs(shape.edge[necks[0]] - shape.edge[necks[1]]) / shape.size
    near = taken.any(axis=1) & ~taken.all(axis=1) & (astray < 0.5 * (taken @ rims.sum(axis=0)))
    kinds = np.full(len(costs), ASTRAY)
    owned = np.where(shape.mask, _owners(shape, numbers), 0)
    least: dict[bytes, float] = {}
    for neck in sorted(np.flatnonzero(near), key=costs.__getitem__)[:_MOST_TRIED]:
        error = _error(owned, shape.arc(necks[0][neck], necks[1][neck]))
        if (
            error < _RIGHT_ERROR
            and costs[neck] < least.setdefault(taken[neck].tobytes(), costs[neck]) + 6
        ):
            kinds[neck] = BETWEEN
        elif error < 2 * _RIGHT_ERROR:
            kinds[neck] = NEARLY
    return kinds


def _owners(shape: Silhouette, numbers: Array) -> Array:
    rows, columns = (np.arange(side) for side in shape.mask.shape)
    xs, ys = shape.in_picture(columns + 0j)[:, 0], shape.in_picture(1j * rows)[:, 1]
    return sampled(numbers, xs + 1j * ys[:, None])


def _error(owners: Array, side: Array) -> float:
    """The area that a cut puts on its wrong side, as a share of the leaves on its smaller one."""
    inside = np.zeros(owners.shape, np.uint8)
    cv2.fillPoly(inside, [np.rint(as_points(side)).astype(np.int32)], (1,))
    areas, small = (cv2.calcHist([owners], [0], m, [8], [1, 9]).ravel() for m in (None, inside))
    taken = small > areas / 2
    astray = np.where(taken, areas - small, small).sum()
    return float(astray / max(1, min(areas[taken].sum(), areas[~taken].sum())))
