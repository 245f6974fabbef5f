"""The rulebook's pages."""

from flask import Blueprint, render_template

from companion.web import visit

blueprint = Blueprint("rulebook", __name__)


@blueprint.get("/rules")
@blueprint.get(f"{visit.GAME}/rules")
def page() -> str:
    return render_template("base.html")
