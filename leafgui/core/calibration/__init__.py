"""Reading a scale, and codes, from what lies on a page."""
