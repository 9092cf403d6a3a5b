"""The Explain workspace: how a computer sees the current leaf, for a projector."""
