"""The line from the base of a blade to its tip, and how its ends are found."""
