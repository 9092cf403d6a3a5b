"""The script that one might write instead: read, threshold, label, trace, and run pyefd."""

import sys

import numpy as np
from pyefd import elliptic_fourier_descriptors
from skimage.color import rgb2gray
from skimage.filters import threshold_otsu
from skimage.io import imread
from skimage.measure import find_contours, label, regionprops

LEAST_LEAF_PX, HARMONICS = 5000, 20

for path in sys.argv[1:]:
    grey = rgb2gray(imread(path))
    for region in regionprops(label(grey < threshold_otsu(grey))):
        if region.area >= LEAST_LEAF_PX:
            outline = max(find_contours(np.pad(region.image, 1), 0.5), key=len)
            print(path, elliptic_fourier_descriptors(outline, HARMONICS, normalize=True)[1])
