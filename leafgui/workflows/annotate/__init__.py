"""Giving regions keywords, and training vocabularies."""
