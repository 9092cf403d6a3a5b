"""A guide's statistics, and how they are learned."""
