"""The user's work on pages, and the results that are cached beside it."""
