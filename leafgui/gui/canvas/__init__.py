"""The picture view that workspaces share."""
