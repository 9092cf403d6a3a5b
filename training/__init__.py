"""Makes the networks that tell leaves from clutter: `python -m training DATA`."""
