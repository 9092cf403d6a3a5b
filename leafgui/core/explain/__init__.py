"""What a class is shown of how a leaf becomes numbers."""
