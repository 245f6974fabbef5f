"""The referee's pages."""

from flask import Blueprint, render_template

from companion.web import visit

blueprint = Blueprint("referee", __name__)


@blueprint.get("/referee")
@blueprint.get(f"{visit.GAME}/referee")
def page() -> str:
    return render_template("base.html")
