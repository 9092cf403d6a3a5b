"""The user's changes to what segmentation found."""
