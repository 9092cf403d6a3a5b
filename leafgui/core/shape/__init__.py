"""A leaf's parts, its measurements and the botanist's words for them."""
