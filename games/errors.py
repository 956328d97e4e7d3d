class Refused(Exception):
    """This can't be done. The message is written for whoever asked."""
