"""Django's admin shows a moment as `spell_out` does on every other page, with its time zone."""
