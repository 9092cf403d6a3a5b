"""Finding leaves, and telling them from one another and from clutter."""
