"""What Leafgui knows of species and their names."""
