"""The table on a television, and the hands on phones."""
