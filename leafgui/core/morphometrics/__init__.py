"""Outlines as numbers that other programs can analyse."""
