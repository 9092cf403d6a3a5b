"""The theme, and the widgets and dialogs that workspaces share."""
