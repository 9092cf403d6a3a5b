"""The script that one might write instead: read, threshold, label, trace, and run pyefd."""

import sys
from collections.abc import Iterator

import numpy as np
from pyefd import elliptic_fourier_descriptors
from skimage.color import rgb2gray
from skimage.filters import threshold_otsu
from skimage.io import imread
from skimage.measure import find_contours, label, regionprops

LEAST_LEAF_PX, HARMONICS = 5000, 20


def leaves_in(path: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each leaf's crop, and its second harmonic."""
    rgb = imread(path)
    grey = rgb2gray(rgb)
    for region in regionprops(label(grey < threshold_otsu(grey))):
        if region.area >= LEAST_LEAF_PX:
            outline = max(find_contours(np.pad(region.image, 1), 0.5), key=len)
            harmonics = elliptic_fourier_descriptors(outline, HARMONICS, normalize=True)
            yield rgb[region.slice], harmonics[1]


if __name__ == "__main__":
    for path in sys.argv[1:]:
        for _, harmonic in leaves_in(path):
            print(path, harmonic)
