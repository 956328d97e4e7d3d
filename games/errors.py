class Refused(Exception):
    """A service refuses a request. The message is written for the person who made it."""
