"""The tracer: the optional model that outlines what the user clicks."""
