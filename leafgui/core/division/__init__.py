"""Where a blade narrows, and whether it is divided into leaflets there."""
