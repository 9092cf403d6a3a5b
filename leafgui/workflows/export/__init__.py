"""Writing leaves out as tables, outlines and masks."""
