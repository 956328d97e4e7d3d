"""What members can do, as functions that raise `Refused`."""
