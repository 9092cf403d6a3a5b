"""A coarse map of where a blade's tissue lies, and of which way its veins run."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Points
from leafgui.core.cached import cached_property
from leafgui.core.geometry.outline import shifted

_SIDE_PX, _CELL_HALVINGS = 224, 2
_CELL_PX = 1 << _CELL_HALVINGS
_LEAST_VEINED_PX = 60
_FRACTION_BITS = 4
_RIM = np.ones((7, 7), np.uint8)  # The edge of the blade is no vein.
_FINE_PX, _BROAD_PX = 0.8, 2.0
_NOISE = 4.0  # A squared slope of grey, as Sobel's filter gives it.
_SPREAD_CELLS = 1.2
_GOLDEN = (5**0.5 - 1) / 2  # Its multiples never fall into step with the rows of cells.
_SAMPLED = np.arange(160) * _GOLDEN % 1


@dataclass(frozen=True, eq=False)
class VeinMap:
    """Cells (rows, columns), of which the first lies at `origin` in the picture.

    `cover` is the share of tissue. `grains` (rows, columns, 2) are those of all veins and of the
    main ones, as complex structure tensors (Bigün and Granlund 1987): the argument is twice the
    veins' bearing, and the modulus says how marked they are. They are 0 for a silhouette.
    """

    cover: Array
    grains: Array
    origin: complex
    cell_px: float

    @classmethod
    def of(cls, outline: Points, rgb: RGB | None = None, mask: Mask | None = None) -> "VeinMap":
        """`rgb` and `mask` are a crop of the blade, in which its outline (n, 2) lies."""
        coordinates = outline.T.copy()
        least = coordinates.min(axis=1)
        extent = coordinates.max(axis=1) - least
        zoom = _SIDE_PX / max(extent.max(), 1e-9)
        corner = least - 2 * _CELL_PX / zoom
        columns, rows = (np.ceil(extent * zoom / _CELL_PX).astype(int) + 4).tolist()
        cover = np.zeros((rows * _CELL_PX, columns * _CELL_PX), np.uint8)
        polygon = np.rint(shifted(outline, *-corner) * (zoom * 2**_FRACTION_BITS)).astype(np.int32)
        cv2.fillPoly(cover, [polygon], (1,), shift=_FRACTION_BITS)

        grains: Array = np.zeros((rows, columns, 2), np.complex64)
        if rgb is not None and mask is not None and extent.max() >= _LEAST_VEINED_PX:
            # Green shows veins best.
            grey, tissue = (_redrawn(each, corner, zoom, cover) for each in (rgb[..., 1], mask))
            inner = cv2.erode(cover * (tissue > 0.99).view(np.uint8), _RIM).view(bool)
            if inner.any():
                grains = _spread(cv2.merge(list(map(_cells, _grains(grey, inner))))).view(
                    np.complex64
                )
        origin = complex(*(corner + (_CELL_PX - 1) / 2 / zoom))
        return cls(_spread(_cells(cover.astype(np.float32))), grains, origin, _CELL_PX / zoom)

    @cached_property
    def samples(self) -> tuple[Array, Array]:
        """Complex places (n,) spread evenly over the blade, and the two grains (n, 2) there."""
        cells = np.flatnonzero(self.cover >= self.cover.max() / 2)
        rows, columns = np.divmod(cells[(_SAMPLED * len(cells)).astype(int)], self.cover.shape[1])
        places = self.origin + (columns + 1j * rows) * self.cell_px
        return places.astype(np.complex64), self.grains[rows, columns]

    def cover_at(self, places: Array) -> Array:
        """At complex places (n, m) in the picture."""
        return self._read(self.cover, places)

    def grains_at(self, places: Array) -> Array:
        return self._read(self.grains.view(np.float32), places).view(np.complex64)

    def _read(self, planes: Array, places: Array) -> Array:
        cells = ((places - self.origin) * (1 / self.cell_px)).astype(np.complex64)
        return cv2.remap(planes, cells[..., None].view(np.float32), None, cv2.INTER_LINEAR)


def _cells(plane: Array) -> Array:
    """The mean of each cell. OpenCV halves twice far sooner than it quarters."""
    for _ in range(_CELL_HALVINGS):
        plane = cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return plane


def _spread(cells: Array) -> Array:
    return cv2.GaussianBlur(cells, (0, 0), _SPREAD_CELLS)


def _redrawn(plane: Array, corner: Array, zoom: float, like: Array) -> Array:
    """On the map's pixels. Warping skips some where it shrinks, so they are averaged first."""
    stride = max(1, int(0.7 / zoom))
    plane = plane[::stride, ::stride].astype(np.float32)
    if zoom * stride < 0.8:
        plane = cv2.GaussianBlur(plane, (3, 3), 0)
    warp = np.column_stack([np.eye(2) * zoom * stride, -corner * zoom])
    return cv2.warpAffine(plane, warp, like.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def _grains(grey: Array, inner: Mask) -> Iterator[Array]:
    """Two tensors, as four real planes. Faint veins count for less in the second, broader one."""
    weight = inner.astype(np.float32)
    grey = grey * weight
    for sigma, middling in (_FINE_PX, 1), (_BROAD_PX, 8):
        size = (2 * round(2 * sigma) + 1,) * 2
        total, share = (cv2.GaussianBlur(each, size, sigma) for each in (grey, weight))
        blurred = total / (share + 1e-6)
        x, y = (cv2.Sobel(blurred, cv2.CV_32F, k, 1 - k) * weight for k in (1, 0))
        xx, yy = x * x, y * y
        energy = xx + yy
        energy += middling * cv2.sumElems(energy)[0] / int(np.count_nonzero(inner)) + _NOISE
        yield (yy - xx) / energy
        yield cv2.divide(x * y, energy, scale=-2)
