"""Naming leaves, and giving the reasons."""
