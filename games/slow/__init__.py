"""Slow games: turns that last days, at tables that run with nobody connected."""
