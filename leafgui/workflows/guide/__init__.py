"""Making guides."""
