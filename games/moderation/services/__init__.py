"""What moderators do about reports and rooms."""
