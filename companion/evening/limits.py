"""How large an evening can grow. Each is well above what a table brings."""

MAX_PLAYERS = 60
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
MAX_GAMES = 200
MAX_ENTRIES = 10_000
