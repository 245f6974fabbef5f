"""Ids and keys."""

import re
import secrets

from companion.rules.refusal import Refusal

ID_PATTERN = r"[A-Za-z0-9_-]{8,64}"


def new_key() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def new_id() -> str:
    # The letter keeps JavaScript and spreadsheets from taking an id for a number.
    return "i" + secrets.token_hex(5)


def read_id(value: object, field: str = "id") -> str:
    if not isinstance(value, str) or not re.fullmatch(ID_PATTERN, value):
        raise Refusal("not-an-id", field=field)
    return value
