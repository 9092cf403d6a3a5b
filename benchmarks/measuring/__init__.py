"""Scales, terms, the axis, bites and lesions."""
