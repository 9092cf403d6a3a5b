"""The open pictures, their list, and the work done on them."""
