"""Matches: starting one, its log, its bots and its result."""
