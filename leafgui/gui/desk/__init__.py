"""The part of the main window that needs the core, and so loads after the rest shows."""
