"""What a leaf looks like, colour and veins included, to a pretrained vision transformer."""
