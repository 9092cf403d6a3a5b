"""Leafgui finds, measures and names leaves in scans and photos."""

__version__ = "0.1.0"

OUTPUT_MARK = "Leafgui export"
"""Written into masks, overlays and figures, so that none is later taken for a picture of leaves."""


class LeafguiError(Exception):
    """A failure whose message names the cause in words fit to show to the user."""
