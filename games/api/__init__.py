"""Bots and tools from outside: tokens, JSON routes and sockets, and the bot ladder."""
