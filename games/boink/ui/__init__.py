"""What a Boink player sees and reads."""
