"""The JSON routes and their schema, and the pages for people who own or host bots."""
