"""Pages and JSON routes. They read a request, call `evening` or `rules`, and put the answer in words."""

from pathlib import Path

from flask import Flask

from companion.web import (
    api,
    assets,
    changes,
    errors,
    evenings,
    guards,
    history,
    home,
    language,
    phones,
    referee,
    rounds,
    rulebook,
    sharing,
    start,
    story,
    templating,
    visit,
)


def install(app: Flask, static: Path) -> None:
    assets.install(app, static)
    for concern in (visit, language, guards, errors, templating):
        concern.install(app)
    for area in (
        api,
        home,
        start,
        evenings,
        rounds,
        changes,
        history,
        sharing,
        phones,
        referee,
        rulebook,
        story,
    ):
        app.register_blueprint(area.blueprint)
