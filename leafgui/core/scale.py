"""Real size, which is never guessed."""

from dataclasses import dataclass

from leafgui.core.picture import MM_PER_INCH, Picture


@dataclass(frozen=True)
class Scale:
    """The size of a pixel, and where it came from in words for the user."""

    mm_per_px: float
    source: str


@dataclass(frozen=True)
class Dpi:
    """A resolution that the user typed or confirmed."""

    dpi: float

    def scale(self) -> Scale:
        return Scale(MM_PER_INCH / self.dpi, f"{self.dpi:g} dpi, set by you")


def scale_of(picture: Picture, calibration: Dpi | None) -> Scale | None:
    """What the user set, else a scanner's tag, else nothing."""
    if calibration:
        return calibration.scale()
    if picture.tag and picture.tag.from_scanner:
        return Scale(MM_PER_INCH / picture.tag.dpi, f"{picture.tag.dpi:.0f} dpi from the file")
    return None
