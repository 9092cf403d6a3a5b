"""Keywords for regions, and the networks that give them."""
