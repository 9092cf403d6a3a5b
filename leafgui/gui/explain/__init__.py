"""The Explain view: how a computer sees the current leaf, for a projector."""
