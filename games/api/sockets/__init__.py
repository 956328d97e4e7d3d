"""The sockets of outside bots, and the work that a process does for them."""
