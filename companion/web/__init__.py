"""Pages and JSON routes. They read a request, call `evening` or `rules`, and put the answer in words."""

from pathlib import Path

from flask import Flask

from companion.web import (
    api,
    assets,
    changes,
    errors,
    evenings,
    files,
    guards,
    history,
    home,
    language,
    phones,
    quota,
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
    for concern in (visit, language, guards, quota, errors, templating):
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
        files,
    ):
        app.register_blueprint(area.blueprint)
