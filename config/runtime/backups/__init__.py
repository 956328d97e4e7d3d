"""Writing, checking and restoring copies of the site's data."""
