"""Diseased or variegated tissue, and the colour of a blade."""
