"""What a BOYO player sees and reads."""
