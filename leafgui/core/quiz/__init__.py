"""People against the machine, on the same leaves and the same references."""
