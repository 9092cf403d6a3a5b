"""Descriptors side by side: the leaf paper's Table 1, confusions, tuning and a map of shapes."""
