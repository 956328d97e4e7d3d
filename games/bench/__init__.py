"""Plays the site from outside, over real sockets, as `manage.py bench` and the fault tests do."""
