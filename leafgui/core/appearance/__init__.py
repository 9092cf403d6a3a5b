"""What a leaf looks like, colour and veins included, to a pretrained vision transformer."""

from leafgui.core.appearance.network import Network

__all__ = ["Network"]
