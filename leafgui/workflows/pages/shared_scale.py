"""Which pictures may take the scale of another."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from leafgui.core.scale import Calibration, Sought
from leafgui.storage.work.keys import Pixels
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted


class ScaleEffect(Enum):
    """What becomes of a picture, in words that follow "picture"."""

    GIVEN = "given the scale"
    REPLACED = "given the scale in place of your earlier one"
    SAME = "that had it already"
    SCANNED = "with a scanner’s own dpi"
    OTHER_SIZE = "of another size"
    OTHER_TAG = "without the same dpi in the file"
    OWN = "with a scale that you set"
    UNREADABLE = "that cannot be read"


_LEFT_ALONE = (
    ScaleEffect.SCANNED,
    ScaleEffect.OTHER_SIZE,
    ScaleEffect.OTHER_TAG,
    ScaleEffect.OWN,
    ScaleEffect.UNREADABLE,
)


@dataclass(frozen=True)
class SharedScale:
    """The `source` picture's scale, for others like it.

    With `replacing`, it takes the place of a scale that the user set. With `by_tag`, it is the
    source's doubtful tag, which says nothing of pictures that lack it.
    """

    calibration: Calibration
    source: Pixels
    replacing: bool = False
    by_tag: bool = False

    def fate(self, pixels: Pixels | None, own: Calibration | None) -> ScaleEffect:
        if pixels is None:
            return ScaleEffect.UNREADABLE
        # What is sought on each page suits pages of any size, and a new size mends an old one.
        is_fixed = not isinstance(self.calibration, Sought)
        replacing = self.replacing or (not is_fixed and isinstance(own, Sought))
        reasons = {
            ScaleEffect.SAME: own == self.calibration,
            ScaleEffect.SCANNED: is_fixed and pixels.tag is not None and pixels.tag.from_scanner,
            ScaleEffect.OTHER_SIZE: is_fixed and pixels.size != self.source.size,
            ScaleEffect.OTHER_TAG: self.by_tag and pixels.tag != self.source.tag,
            ScaleEffect.OWN: own is not None and not replacing,
            ScaleEffect.REPLACED: own is not None,
        }
        return next((fate for fate, holds in reasons.items() if holds), ScaleEffect.GIVEN)

    def report(self, fates: Mapping[Page, ScaleEffect]) -> str:
        """A summary, then a line for each picture."""
        counts = Counter(fates.values())
        changed = counts[ScaleEffect.GIVEN] + counts[ScaleEffect.REPLACED]
        is_sought = isinstance(self.calibration, Sought)
        done = "The scale will be looked for on" if is_sought else "Set the scale of"
        summary = [f"{done} {counted(changed, 'picture')}."]
        if replaced := counts[ScaleEffect.REPLACED]:
            summary.append(f"It replaced your earlier scale on {replaced}.")
        if left := [f"{counts[fate]} {fate.value}" for fate in _LEFT_ALONE if counts[fate]]:
            summary.append(f"Left alone: {', '.join(left)}.")
        if counts[ScaleEffect.OWN]:
            summary.append("To replace your own, use the scale for the selected pictures.")
        lines = (f"{page.title}: a picture {fate.value}" for page, fate in fates.items())
        return "\n".join([" ".join(summary), *lines])
