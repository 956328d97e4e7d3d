"""What entrants and organisers can do, as functions that raise `Refused`."""
