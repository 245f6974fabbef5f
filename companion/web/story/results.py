"""The story: how a game ended, a picture of that, and each player's evening in figures."""

from flask import Blueprint, Response, render_template

from companion.evening.standings import standings
from companion.web import games, lettering, refusals, visit
from companion.web.files.downloads import download, file_name
from companion.web.story import printout, stories
from companion.web.story.chart import chart

blueprint = Blueprint("story", __name__)


@blueprint.get(f"{visit.GAME}/result")
def result() -> str:
    game = visit.game()
    return render_template(
        "story/result.html",
        chart=chart(game.sheet, visit.evening().names),
        problems=refusals.problems(game.kind),
        printed=printout.fit(game.sheet),
        picture_name=_picture_name("png"),
    )


@blueprint.get(f"{visit.GAME}/result.svg")
def picture() -> Response:
    drawn = chart(visit.game().sheet, visit.evening().names)
    svg = render_template("story/picture.html", chart=drawn, lettering=lettering)
    return download(svg, "image/svg+xml; charset=utf-8", _picture_name("svg"))


@blueprint.get(f"{visit.EVENING}/figures")
def figures() -> str:
    evening = visit.evening()
    portraits = stories.portraits(evening)
    return render_template("story/figures.html", standings=standings(evening), portraits=portraits)


def _picture_name(extension: str) -> str:
    return file_name(visit.evening(), extension, games.words(visit.game().kind).NAME)
