"""The measurements in which two leaves differ most."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log

from leafgui.core.shape.measure import QUANTITIES

Fields = Mapping[str, float | None]

# For each field, what is added before comparing (one tooth against none is no great ratio),
# and the log ratio that is usual between leaves of one species.
_YARDSTICKS = {
    "length_mm": (0, 0.2),
    "width_mm": (0, 0.2),
    "aspect_ratio": (0, 0.12),
    "solidity": (0, 0.04),
    "circularity": (0, 0.12),
    "lobes": (3, 0.2),
    "teeth": (10, 0.3),
}
_TITLES = {quantity.key: quantity.title for quantity in QUANTITIES}


@dataclass(frozen=True)
class Difference:
    title: str
    mine: str
    theirs: str


def comparable(fields: Fields) -> dict[str, float]:
    """Those of `Measurements.fields` that mean the same at any resolution, and are known."""
    return {key: value for key in _YARDSTICKS if (value := fields.get(key)) is not None}


def differences(mine: Fields, theirs: Fields, most: int = 3) -> list[Difference]:
    """Up to `most` measurements in which two leaves differ, the most unusual first.

    Each is ranked by its log ratio, over the log ratio that is usual within a species.
    """
    first, second = comparable(mine), comparable(theirs)

    def surprise(key: str) -> float:
        offset, usual = _YARDSTICKS[key]
        return abs(log(max(first[key] + offset, 1e-9) / max(second[key] + offset, 1e-9))) / usual

    keys = sorted((key for key in first if key in second), key=surprise, reverse=True)
    found = (
        Difference(
            _TITLES[key.removesuffix("_mm")], _text(key, first[key]), _text(key, second[key])
        )
        for key in keys
    )
    return [each for each in found if each.mine != each.theirs][:most]


def _text(key: str, value: float) -> str:
    if key.endswith("_mm"):
        return f"{value:.0f} mm"
    return f"{value:.0f}" if key in ("lobes", "teeth") else f"{value:.2f}"
