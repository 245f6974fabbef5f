"""The evening's pages: starting games, the standings, sharing, and players' own phones."""
