"""What people can do with a deal, and what the tries at it add up to."""
