"""Tournaments: rounds of matches that the site seats and runs, in a club or without one."""
