"""Reading a JSON request, and writing a JSON answer."""

import json
from typing import Any

from flask import Response, abort, request


def body() -> dict[str, Any]:
    try:
        value = json.loads(request.get_data())
    except (ValueError, RecursionError):
        abort(400)
    if not isinstance(value, dict):
        abort(400)
    return value


def answer(value: object, status: int = 200) -> Response:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Response(text, status, content_type="application/json")
