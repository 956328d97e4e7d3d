"""Friends, people who were played lately, and inviting either to a room."""
