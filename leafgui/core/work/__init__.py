"""What a user has set, corrected and named on a page."""
