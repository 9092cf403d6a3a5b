"""Parting leaves that touch."""
