"""Which pictures may take the scale of another."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from leafgui.core.scale import Calibration
from leafgui.storage.work.keys import Pixels
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted


class Fate(Enum):
    """What becomes of a picture, in words that follow "picture"."""

    GIVEN = "given the scale"
    REPLACED = "given the scale in place of your earlier one"
    SAME = "that had it already"
    SCANNED = "with a scanner’s own dpi"
    OTHER_SIZE = "of another size"
    OTHER_TAG = "without the same dpi in the file"
    OWN = "with a scale that you set"
    UNREADABLE = "that cannot be read"


_LEFT_ALONE = (Fate.SCANNED, Fate.OTHER_SIZE, Fate.OTHER_TAG, Fate.OWN, Fate.UNREADABLE)


@dataclass(frozen=True)
class Sharing:
    """The `source` picture's scale, for others like it.

    With `replacing`, it takes the place of a scale that the user set. With `by_tag`, it is the
    source's doubtful tag, which says nothing of pictures that lack it.
    """

    calibration: Calibration
    source: Pixels
    replacing: bool = False
    by_tag: bool = False

    def fate(self, pixels: Pixels | None, own: Calibration | None) -> Fate:
        if pixels is None:
            return Fate.UNREADABLE
        reasons = {
            Fate.SAME: own == self.calibration,
            Fate.SCANNED: pixels.tag is not None and pixels.tag.from_scanner,
            Fate.OTHER_SIZE: pixels.size != self.source.size,
            Fate.OTHER_TAG: self.by_tag and pixels.tag != self.source.tag,
            Fate.OWN: own is not None and not self.replacing,
            Fate.REPLACED: own is not None,
        }
        return next((fate for fate, holds in reasons.items() if holds), Fate.GIVEN)

    def report(self, fates: Mapping[Page, Fate]) -> str:
        """A summary, then a line for each picture."""
        counts = Counter(fates.values())
        changed = counts[Fate.GIVEN] + counts[Fate.REPLACED]
        summary = [f"Set the scale of {counted(changed, 'picture')}."]
        if replaced := counts[Fate.REPLACED]:
            summary.append(f"It replaced your earlier scale on {replaced}.")
        if left := [f"{counts[fate]} {fate.value}" for fate in _LEFT_ALONE if counts[fate]]:
            summary.append(f"Left alone: {', '.join(left)}.")
        if counts[Fate.OWN]:
            summary.append("To replace your own, use the scale for the selected pictures.")
        lines = (f"{page.title}: a picture {fate.value}" for page, fate in fates.items())
        return "\n".join([" ".join(summary), *lines])
