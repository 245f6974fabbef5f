"""From the bytes of a file, however an editor saved it, to the JSON object in it."""

import json
from typing import Any

from companion.evening.errors import TooLarge, Unreadable

MAX_MEGABYTES = 24
"""Room for the largest export: `MAX_ENTRIES` results, each with counted hands for a full table."""
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# Parsed, a file of nothing but tiny values would take thirty times its size in memory.
MAX_VALUES = 2_000_000

# What editors and DOS tools leave around the text.
_PADDING = " \t\r\n\ufeff\x00\x1a"


def too_large() -> TooLarge:
    return TooLarge("file-too-large", most=MAX_MEGABYTES)


def parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES or sum(map(data.count, b",[{")) > MAX_VALUES:
        raise too_large()
    text = _decode(data).rstrip(_PADDING).lstrip("\ufeff")
    if not text:
        raise Unreadable("file-empty")
    if not text.lstrip().startswith("{"):
        raise Unreadable("file-not-json")
    try:
        whole: dict[str, Any] = json.loads(text, parse_float=_number, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _where_it_broke(text, error) from error
    except (ValueError, RecursionError) as error:
        raise Unreadable("file-not-json") from error
    return whole


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00").startswith(b"{"):
            raise Unreadable("file-cut-off") from error
        # Notepad's "ANSI". A file that is partly UTF-8 is damaged, and guessing would garble its names.
        if encoding == "utf-8" and data.decode(errors="ignore").isascii():
            return data.decode("cp1252", errors="replace")
        raise Unreadable("file-encoding" if b'"format"' in data else "file-not-json") from error


def _number(text: str) -> float:
    """Some programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Unreadable("file-field-twice", field=name)
        fields[name] = value
    return fields


def _where_it_broke(text: str, error: json.JSONDecodeError) -> Unreadable:
    at_the_end = "}" not in text[error.pos :] and error.msg != "Extra data"
    if at_the_end or error.msg.startswith("Unterminated string"):
        return Unreadable("file-cut-off")
    return Unreadable("file-broken", line=error.lineno, column=error.colno)
