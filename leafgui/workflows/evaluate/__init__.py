"""Scoring descriptors on named leaves, tuning them and reporting on them."""
