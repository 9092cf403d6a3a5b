"""Naming leaves, with the guide and with collections."""
