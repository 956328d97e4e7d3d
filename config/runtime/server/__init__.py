"""daphne, set up for card tables. The site also runs without this, on any ASGI server."""
