"""What a page left out, and why it deserves a look, in plain words."""

from leafgui.core.analysis import Analysis
from leafgui.core.segmentation.flags import NO_LEAF
from leafgui.workflows.wording import tally


def page_notes(analysis: Analysis) -> list[str]:
    """Sentences on what a page left out, and on why it deserves a look."""
    reasons = tally(each.reason for each in analysis.left_out)
    notes = {"Left out": reasons, "Check the page": page_doubts(analysis)}
    return [f"{heading}: {words}." for heading, words in notes.items() if words]


def page_doubts(analysis: Analysis) -> str:
    """The page's flags, but for having no leaf, which is said in its own place."""
    return "; ".join(flag for flag in analysis.flags if flag != NO_LEAF)
