"""What a person sees and reads: rooms, tables and replays, each as a flat set of regions."""
