"""Leafgui finds, measures and names leaves in scans and photos."""

__version__ = "0.1.0"
