"""What the sender of a spreadsheet says about it: in the address, or in the preview's form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict

from companion.evening.evenings import read_date
from companion.evening.group.snapshot import Group
from companion.evening.names import read_name
from companion.files.paper import dates
from companion.files.paper.reading import Choices
from companion.files.paper.results import LOW_WINS, MAX_GAME_NAME_LENGTH
from companion.rules import shapes
from companion.rules.refusal import Refusal
from companion.web.http.seasons import season_of

_TRUTH = {"true": True, "false": False, "1": True, "0": False}


def from_address(group: Group) -> Choices:
    answers, faults = _answers(request.args)
    if faults:
        raise faults[0]
    low_wins = shapes.choice(request.args.get("low_wins", "").lower() or "false", _TRUTH, "low_wins")
    # Either `ignore=A&ignore=B` or `ignore=A,B`.
    ignored = [name for given in request.args.getlist("ignore") for name in (given, *given.split(","))]
    return replace(answers, low_wins=_TRUTH[low_wins], left_out=ignored, people=_names(group))


def from_form(group: Group) -> tuple[Choices, list[Refusal]]:
    """The choices, and what is wrong with the answers that could not be used."""
    form = request.form
    answers, faults = _answers(form)
    directions = {
        name.removeprefix("wins-"): value == "lowest"
        for name, value in form.items()
        if name.startswith("wins-")
    }
    chosen = replace(
        answers,
        low_wins_by_game=usual_titles(group) | directions,
        left_out=set(form.getlist("offered-column")) - set(form.getlist("column")),
        sheets_left_out=set(form.getlist("offered-sheet")) - set(form.getlist("sheet")),
        people=[*_names(group), *form.getlist("column")],
    )
    return chosen, faults


def same_people(group: Group) -> dict[str, str]:
    """A name in the spreadsheet → the person in the group that it was said to be."""
    answers = {
        name.removeprefix("is-"): value for name, value in request.form.items() if name.startswith("is-")
    }
    included = set(request.form.getlist("column"))
    return {
        read_name(name): person
        for name, person in answers.items()
        if name in included and person in group.people and not group.called(name, formerly=True)
    }


def usual_titles(group: Group) -> dict[str, bool]:
    """The games to suggest, and whether low wins in each."""
    played = {result.title: result.contest.low_wins for result in season_of(group.id).results if result.title}
    return played | LOW_WINS


def _names(group: Group) -> list[str]:
    return [name for person in group.people.values() for name in (person.name, *person.former_names)]


def _answers(given: MultiDict[str, str]) -> tuple[Choices, list[Refusal]]:
    readers: dict[str, Callable[[str], Any]] = {
        "game": lambda text: shapes.text(text, MAX_GAME_NAME_LENGTH, "game"),
        "dates": lambda text: shapes.choice(text.lower(), dates.ORDERS, "dates"),
        "year": _read_year,
        "date": read_date,
    }
    read, faults = {}, []
    for name, reader in readers.items():
        try:
            if text := given.get(name, "").strip():
                read[name] = reader(text)
        except Refusal as refusal:
            faults.append(refusal)
    return Choices(**read), faults


def _read_year(text: str) -> int:
    if len(text) != 4 or dates.year_in(text) is None:
        raise Refusal("not-a-year")
    return int(text)
