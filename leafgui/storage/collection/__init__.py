"""A collection's folder: its catalogue, crops and caches."""
