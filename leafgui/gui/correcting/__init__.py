"""Finding and correcting the leaves of the current picture, for Identify and Measure."""
