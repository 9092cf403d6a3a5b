"""Ways to turn a leaf into numbers, each with its distance."""
