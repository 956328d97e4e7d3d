"""Reports, and what moderators do to rooms and results."""
