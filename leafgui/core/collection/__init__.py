"""What a collection has to work out about its specimens."""
