"""Boink's bots, the yardstick that they are measured against, and the coach."""
