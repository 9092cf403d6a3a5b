"""Regions and outlines, which know nothing of leaves."""
