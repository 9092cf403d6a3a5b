"""Keywords for objects of any kind."""
