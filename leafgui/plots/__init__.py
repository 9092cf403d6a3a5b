"""Matplotlib figures from core values, without pyplot."""
