"""Parts of a side panel that any workspace on the open pictures can use."""
