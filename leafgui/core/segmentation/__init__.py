"""Ways to part a picture into objects and background."""
