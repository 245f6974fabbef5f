"""A game's pages: its sheet, changes to it, and its history."""
