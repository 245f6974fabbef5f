"""The server's log: warnings and errors on standard error, and never a key."""

import logging
import re

# Whatever has a key's shape, wherever it stands: in a path, a traceback or the database's own message.
_KEY = re.compile(r"(?<![\w-])(?![a-z_]{22})[\w-]{22}(?![\w-])", re.ASCII)


class _Keyless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("<key>", super().format(record))


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Keyless("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # It warns whenever a request has to wait for a thread, which is how a busy server works.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
