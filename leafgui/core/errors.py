"""Failures that are the user's to know about."""


class LeafguiError(Exception):
    """A failure whose message names the cause in words fit to show to the user."""
