"""Hosting a live game from the window."""
