"""Which game the referee and the rulebook are talking about."""

from flask import Response, request

from companion.rules.registry import RULESETS
from companion.rules.sheet import Sheet
from companion.web import cookies, visit

_COOKIE = "game"


def chosen() -> str | None:
    """The game asked for, else the one that is open, else the one that this browser last asked for."""
    open_game = visit.game().kind if visit.in_game() else None
    wishes = (request.args.get("game"), open_game, request.cookies.get(_COOKIE))
    return next((wish for wish in wishes if wish in RULESETS), None)


def kind() -> str:
    return chosen() or next(iter(RULESETS))


def open_sheet(of_kind: str) -> Sheet | None:
    """The sheet of the game that is open, if it is of this kind."""
    return visit.game().sheet if visit.in_game() and visit.game().kind == of_kind else None


def remember_choice(response: Response) -> Response:
    if response.mimetype == "text/html" and request.args.get("game") in RULESETS:
        cookies.keep(response, _COOKIE, request.args["game"])
    return response
