"""Find a game: a queue that brings strangers to one table."""
