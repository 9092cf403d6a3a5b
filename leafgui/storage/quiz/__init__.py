"""A quiz's files: its key, its answer sheets and its kit."""
