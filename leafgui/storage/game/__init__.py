"""A live game’s record on disk, and its place on the network."""
