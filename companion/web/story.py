"""The story of a game."""

from flask import Blueprint, render_template

from companion.web import visit

blueprint = Blueprint("story", __name__)


@blueprint.get(f"{visit.GAME}/result")
def result() -> str:
    return render_template("base.html")
