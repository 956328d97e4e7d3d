"""The climb: rated challenges against each bot profile in turn, for one person alone."""
