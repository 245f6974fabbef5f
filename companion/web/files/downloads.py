"""Answers that a browser saves as a file."""

import re
import unicodedata
from urllib.parse import quote

from flask import Response

from companion.evening.snapshot import Evening
from companion.web.templating import evening_title

# File systems allow 255 bytes, and a letter can take four.
_LONGEST_TITLE = 50


def file_name(evening: Evening, extension: str, *details: str) -> str:
    """Such as "Fredag i stugan 2026-10-09.csv", with nothing in it that a file system refuses."""
    title = "".join(char if _fits_a_file_name(char) else " " for char in evening_title(evening))
    day = evening.created_at.astimezone().date().isoformat()
    return " ".join([*title[:_LONGEST_TITLE].split(), *details, day]).lstrip("- ") + "." + extension


def _fits_a_file_name(char: str) -> bool:
    return char == "-" or unicodedata.category(char)[0] in "LMN"


def download(content: str | bytes, content_type: str, name: str) -> Response:
    """A header cannot hold "å", so the name goes percent-encoded, beside a plain one for old programs."""
    plain = re.sub(r"[^\w .-]", "", unicodedata.normalize("NFKD", name), flags=re.ASCII).strip()
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(content, content_type=content_type, headers={"Content-Disposition": disposition})
