"""The daily deal: one match of each game a day, with the same cards and bots for everyone."""
