"""Taking an evening home as a file, and bringing it back."""
