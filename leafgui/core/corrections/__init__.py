"""The user's changes to what segmentation found.

Each is geometry in the picture's pixels and never a leaf's number, so it still means the same
after a slider has moved or a method has changed. One that finds nothing to act on does nothing.
"""

from leafgui.core.corrections.correction import Correction
from leafgui.core.corrections.drawing import Brush, Cut, Erase
from leafgui.core.corrections.finding import Grab, Grow
from leafgui.core.corrections.picking import Join, Remove, Split, TakeIn

CORRECTIONS = (Brush, Cut, Erase, Grab, Grow, Join, Remove, Split, TakeIn)

__all__ = [
    "CORRECTIONS",
    "Brush",
    "Correction",
    "Cut",
    "Erase",
    "Grab",
    "Grow",
    "Join",
    "Remove",
    "Split",
    "TakeIn",
]
