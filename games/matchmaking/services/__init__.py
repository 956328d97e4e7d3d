"""The queue lives in the database, and moves when those in it ask how it stands."""
