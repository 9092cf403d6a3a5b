"""Every descriptor, by key, in the order in which they are offered."""

from leafgui.core.descriptors.coordinates import CARTESIAN, POLAR
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.polynomial import CHEBYSHEV1, CHEBYSHEV2, LEGENDRE
from leafgui.core.descriptors.zernike import ZERNIKE

DESCRIPTORS: dict[str, Descriptor] = {
    descriptor.key: descriptor
    for descriptor in (FOURIER, ZERNIKE, LEGENDRE, CHEBYSHEV1, CHEBYSHEV2, CARTESIAN, POLAR)
}
DEFAULT_DESCRIPTOR = next(iter(DESCRIPTORS.values()))
