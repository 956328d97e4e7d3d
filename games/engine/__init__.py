"""What every card game here shares. Pure Python: no Django, clock or global randomness."""
