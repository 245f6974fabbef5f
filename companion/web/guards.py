"""What every request must pass, and what every answer carries."""

import gzip
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request

from companion.evening.errors import Forbidden

MAX_BODY = 64 * 1024
WORTH_COMPRESSING = 1400

_EVERY_ANSWER = {"X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex, nofollow"}
_EVERY_PAGE = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Not `no-referrer`, which makes forms send `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.before_request(_refuse_other_origins)
    app.after_request(_finish)


def _refuse_other_origins() -> None:
    """This stands in for form tokens, which would expire on a phone left open all evening."""
    if request.method in ("GET", "HEAD"):
        return
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() not in _own_origins()
    if foreign or request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise Forbidden("other-origin")


def _own_origins() -> set[str]:
    """With https in any case, since a proxy may have added that without saying so."""
    own = [f"{request.scheme}://{request.host}", f"https://{request.host}"]
    if public := current_app.config["PUBLIC_URL"]:
        own.append(urlsplit(public)._replace(path="").geturl())
    return {origin.lower() for origin in own}


def _finish(response: Response) -> Response:
    response.headers.update(_EVERY_ANSWER)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if response.mimetype == "text/html" and response.status_code != 304:
        response.headers.update(_EVERY_PAGE)
    if (response.content_length or 0) >= WORTH_COMPRESSING and _can_compress(response):
        response.set_data(gzip.compress(response.get_data(), compresslevel=4))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
    return response


def _can_compress(response: Response) -> bool:
    is_text = response.mimetype in ("text/html", "application/json") and not response.content_encoding
    return is_text and bool(request.accept_encodings["gzip"])
