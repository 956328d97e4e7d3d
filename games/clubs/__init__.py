"""Clubs: a group that lasts, with its tables, seasons and game nights."""
