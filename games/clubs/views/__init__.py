"""A club's pages, and what their buttons do."""
