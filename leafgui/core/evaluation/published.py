"""Published figures, in percent, by descriptor key.

Those for leaves are from Suk, Flusser and Novotný (2013), and those for keywords from Oujoura,
Minaoui and Fakir (2012).
"""

from leafgui.core.evaluation.leaves import Clues

LEAF_PAPER = "Suk, Flusser and Novotný (2013)"
# Its Table 1: how often the first guess was right, among 9,745 leaves of 151 species (MEW 2012).
SUCCESS_RATES = {
    key: dict(zip(Clues, rates, strict=True))
    for key, rates in {
        "fourier": (79.88, 81.84, 85.43, 86.86),
        "zernike": (69.03, 72.31, 78.10, 80.70),
        "legendre": (66.69, 69.01, 75.04, 77.31),
        "chebyshev1": (69.13, 71.92, 77.38, 80.14),
        "chebyshev2": (74.98, 77.47, 77.19, 79.69),
        "cartesian": (64.55, 67.42, 74.01, 76.47),
        "polar": (63.16, 66.67, 73.12, 76.16),
    }.items()
}

ANNOTATION_PAPER = "Oujoura, Minaoui and Fakir (2012)"
# Its Table 1: F1 on ETH-80, for each of these keywords and then their mean.
ETH_80_KEYWORDS = ("apple", "car", "cow", "cup", "dog", "horse", "pear", "tomato")
F1_SCORES = {
    "hu": (79.54, 68.53, 25.14, 76.57, 51.57, 31.83, 79.99, 76.06, 61.15),
    "region-zernike": (79.54, 83.49, 41.17, 58.91, 70.78, 53.33, 69.54, 66.49, 65.41),
    "region-legendre": (92.13, 62.18, 44.39, 73.20, 84.61, 50.28, 70.78, 76.52, 69.26),
}
