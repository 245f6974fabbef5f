"""Bringing in a spreadsheet of old results: at once through the API, and after a preview on the page."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from companion.evening.group import people
from companion.evening.group.snapshot import Group
from companion.files.old_results import Sorted, look_at, store_results
from companion.files.paper.grids import read_grids
from companion.files.paper.reader import read_results
from companion.files.paper.reading import Choices, Reading
from companion.rules.refusal import Refusal
from companion.web.http import quota, visit
from companion.web.http.json_io import answer
from companion.web.pages.files import choices, preview, uploads
from companion.web.pages.saving import redirect_to
from companion.web.words import refusals

blueprint = Blueprint("old_results", __name__)
blueprint.before_request(visit.group_keeper_only)


@blueprint.post(f"{visit.API_GROUP}/results")
def add_from_body() -> Response:
    asked = choices.from_address(visit.group())
    reading = read_results(read_grids(uploads.from_body(uploads.SPREADSHEET)), asked)
    if reading.faults:
        raise reading.faults[0]
    stored = _store(reading, same_as={})
    counts = {"added": len(stored.new), "known": stored.known}
    return answer({**counts, "ignored_columns": reading.ignored_columns})


@blueprint.get(f"{visit.GROUP}/old-results")
def page() -> str:
    added = request.args.get("added", type=int)
    return render_template("files/old_results.html", added=added, message=None, pasted="")


@blueprint.post(f"{visit.GROUP}/old-results")
def upload() -> Response:
    pasted = ""
    try:
        file = uploads.from_form(uploads.SPREADSHEET)
        pasted = request.form.get("pasted", "")
        if file is None and not pasted.strip():
            raise Refusal("sheet-missing")
        return _preview_or_save(file, "" if file is not None else pasted)
    except Refusal as refusal:
        message = refusals.sentence(refusal, {})
        refused = render_template("files/old_results.html", added=None, message=message, pasted=pasted)
        return make_response(refused, refusals.status(refusal))


def _preview_or_save(file: bytes | None, pasted: str) -> Response:
    """Only what the preview showed is saved. Changed answers get a new preview."""
    group = visit.group()
    asked, wrong_answers = choices.from_form(group)
    reading = read_results(read_grids(pasted.encode() if file is None else file), asked)
    reading.faults += wrong_answers
    same_as = choices.same_people(group)
    shown = sha256(repr((reading.results, same_as)).encode()).hexdigest()
    if not reading.faults and request.form.get("save") == shown:
        try:
            return redirect_to(".page", added=len(_store(reading, same_as).new))
        except Refusal as refusal:
            reading.faults.append(refusal)
    found = look_at(visit.store(), _knowing(group, same_as), [] if reading.faults else reading.results)
    carried = "" if file is None else uploads.to_carry(file)
    return _preview_page(asked, reading, found, same_as=same_as, shown=shown, carried=carried, pasted=pasted)


def _preview_page(asked: Choices, reading: Reading, found: Sorted, **in_form: object) -> Response:
    errors = [refusals.sentence(fault, {}) for fault in reading.faults if fault.code not in preview.QUESTIONS]
    html = render_template(
        "files/preview.html",
        asked=asked,
        reading=reading,
        found=found,
        errors=errors,
        columns=preview.column_chips(reading),
        sheets={sheet: sheet not in asked.sheets_left_out for sheet in reading.sheets},
        date_orders=preview.date_orders(reading),
        changed="save" in request.form,
        newcomers=preview.newcomers(reading, visit.group()),
        games=preview.games(found),
        titles=choices.usual_titles(visit.group()),
        **in_form,
    )
    return make_response(html, 422 if errors else 200)


def _knowing(group: Group, same_as: Mapping[str, str]) -> Group:
    """The group as it would be with these other names for its people."""
    persons = dict(group.people)
    for name, person in same_as.items():
        persons[person] = people.also_known_as(persons[person], (), (name,))
    return replace(group, people=persons)


def _store(reading: Reading, same_as: Mapping[str, str]) -> Sorted:
    quota.spend()
    with visit.change_group() as change:
        for name, person in same_as.items():
            people.save(change, people.also_known_as(people.known(change.group, person), (), (name,)))
        return store_results(change, reading.results)
