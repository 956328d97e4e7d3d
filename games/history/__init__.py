"""Looking back: matches, replays, profiles, imports and downloads."""
