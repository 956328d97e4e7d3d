"""BOYO's bots, the yardsticks that they are measured against, and the coach."""
