"""A result as it is shown: its words and its chart."""
