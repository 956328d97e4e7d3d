"""What a person sees and reads. Words are put into a language only here, as they are shown."""
