"""The Quiz workspace."""
