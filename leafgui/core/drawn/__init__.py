"""Leaves that Leafgui draws itself, for samples, practice and tests."""
