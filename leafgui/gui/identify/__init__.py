"""The Identify workspace."""
