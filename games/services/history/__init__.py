"""Matches that are over: lists, records, replays, imports and exports."""
