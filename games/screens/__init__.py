"""What every screen shares: regions, frames, cards, and the contract for a game's presenter."""
