"""Arrays in, frozen values out: no files, no Qt, no plots."""
