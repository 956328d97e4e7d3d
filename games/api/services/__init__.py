"""What outside bots, their owners and their hosts can do."""
