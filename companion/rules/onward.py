"""Going on after the end: more of the same game, or a rematch."""

from typing import Any

from companion.rules.ruleset import Ruleset
from companion.rules.seating import MIN_PLAYERS, clockwise_from
from companion.rules.sheet import Setup, Sheet, Slot, Values

LIMIT_STEP = 50


def play_on(sheet: Sheet, values: Values) -> tuple[Slot, Any]:
    """The one entry that makes a finished game go on."""
    number = len(sheet.rounds) + 1
    if Slot(number, "end") in values:
        return Slot(number, "end"), None
    totals = [row.total for row in sheet.standings if row.status != "left"]
    if sheet.limit is None or sum(row.status == "in" for row in sheet.standings) >= MIN_PLAYERS:
        return Slot(number, "deal"), {}
    # The next step above the runner-up, so that at least two are in again.
    runner_up = sorted(totals)[MIN_PLAYERS - 1]
    return Slot(number, "deal"), {"limit": (runner_up // LIMIT_STEP + 1) * LIMIT_STEP}


def rematch(ruleset: Ruleset, setup: Setup, sheet: Sheet) -> Setup:
    """Those still at the table, under the same rules, with the first deal moved on one seat."""
    seats = sheet.seated
    order = clockwise_from(seats if setup.dealer in seats else setup.seats, setup.dealer)
    dealer = next((player for player in order if player in seats), seats[0])
    return Setup(seats, dealer, ruleset.agree({}, len(seats), sheet.house_rules))
