"""What a climber can do, and what follows from it."""
