"""An outline as a sum of circular motions."""

import numpy as np

from leafgui.core.arrays import Array, Points
from leafgui.core.geometry.outline import as_complex, resample

_SAMPLES = 2048


def spectrum(outline: Points) -> Array:
    """The complex Fourier coefficients (2048,) of x + iy, in the outline's own units.

    This is Eq. 2 of Suk, Flusser and Novotný (2013), sampled by arc length and divided by the
    number of samples. Index it by harmonic, of either sign. Translation changes only harmonic 0;
    rotation and the starting point change only the phases.
    """
    return np.fft.fft(as_complex(resample(outline, _SAMPLES)), norm="forward")
