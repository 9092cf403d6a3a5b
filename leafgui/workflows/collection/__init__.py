"""Adding to a collection, and browsing, editing, checking and sharing it."""
