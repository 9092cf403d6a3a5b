"""Ways to rank species, given descriptor values."""
