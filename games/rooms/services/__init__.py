"""Rooms: who is in one, who sits where, and what is said there."""
