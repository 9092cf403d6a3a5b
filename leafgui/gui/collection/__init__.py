"""The Collection workspace."""
