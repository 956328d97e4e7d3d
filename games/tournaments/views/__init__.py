"""A tournament's pages, and what their buttons do."""
