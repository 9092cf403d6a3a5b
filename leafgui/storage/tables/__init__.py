"""Tables and outlines in the formats of other programs."""
