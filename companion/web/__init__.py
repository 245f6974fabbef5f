"""Pages and JSON routes. They read a request, call `evening` or `rules`, and put the answer in words."""

from pathlib import Path

from flask import Flask

from companion.web import api, assets, errors, guards, home, language, quota, templating, visit
from companion.web.disputes import referee, rulebook
from companion.web.evening import overview, phones, sharing, start
from companion.web.files import transfer
from companion.web.sheet import changes, history, rounds
from companion.web.story import results

_ROUTES = (
    api,
    home,
    start,
    overview,
    sharing,
    phones,
    rounds,
    changes,
    history,
    referee,
    rulebook,
    results,
    transfer,
)


def install(app: Flask, static: Path) -> None:
    assets.install(app, static)
    for concern in (visit, language, guards, quota, errors, templating):
        concern.install(app)
    for area in _ROUTES:
        app.register_blueprint(area.blueprint)
