"""Card Companion: a score sheet, referee and rulebook for card games at the kitchen table."""
