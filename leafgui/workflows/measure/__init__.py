"""A trait study: from pages and dry masses to one table."""
