"""Evenings as they are stored: reading them, and every way to change them."""
