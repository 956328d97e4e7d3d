"""The rows of the status page, each in a host's words and with what to do."""
