"""The application and its main window, around the workspaces."""
