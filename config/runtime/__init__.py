"""What any site would need: the server, overload, limits, backups and health. No games here."""
