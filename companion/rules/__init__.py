"""The rules of the games: pure functions over immutable values, with the standard library only."""
