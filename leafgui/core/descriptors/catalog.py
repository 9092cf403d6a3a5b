"""Every descriptor, by key, in the order in which they are offered."""

from leafgui.core.descriptors.coordinates import CARTESIAN, POLAR
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.descriptors.polynomial import CHEBYSHEV1, CHEBYSHEV2, LEGENDRE
from leafgui.core.descriptors.region_moments import HU, REGION_LEGENDRE, REGION_ZERNIKE
from leafgui.core.descriptors.zernike import ZERNIKE

_OF_THE_LEAF_PAPER = (FOURIER, ZERNIKE, LEGENDRE, CHEBYSHEV1, CHEBYSHEV2, CARTESIAN, POLAR)

# These need no download, and are the ones that a guide holds.
OUTLINE_DESCRIPTORS = (COMBINED, *_OF_THE_LEAF_PAPER)
REGION_DESCRIPTORS = (HU, REGION_ZERNIKE, REGION_LEGENDRE)
DESCRIPTORS: dict[str, Descriptor] = {
    descriptor.key: descriptor
    for descriptor in (*OUTLINE_DESCRIPTORS, *REGION_DESCRIPTORS, APPEARANCE)
}
DEFAULT_DESCRIPTOR = COMBINED
