"""Where people meet: doors, seats, chat, and starting and directing a match."""
