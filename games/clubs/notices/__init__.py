"""What a club tells its members: when, in which words, and when that stops holding."""
