"""Outside bots in the arena, as programs that read states and write moves. No Django here."""
