"""Leaves that Leafgui draws itself, for samples, practice and tests."""

from leafgui.core.drawn.kinds import KINDS, Kind
from leafgui.core.drawn.pictures import blade_outline, leaf_picture, sample_page

__all__ = ["KINDS", "Kind", "blade_outline", "leaf_picture", "sample_page"]
