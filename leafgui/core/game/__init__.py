"""The rules of a live game. They take the time as an argument, and keep no clock."""
