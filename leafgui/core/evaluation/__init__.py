"""Fair scores, and descriptors side by side: trials, confusions, tuning and a map of shapes."""
