"""Lessons, hints, reviews and other tries at a position."""
