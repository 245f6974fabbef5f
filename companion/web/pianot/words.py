"""Pianot in words."""

from collections.abc import Mapping

from companion.web.language import N_

NAME = "Pianot"
TAGLINE = N_("Bid your tricks exactly, or plump")
NEW_GAME = N_("Play Pianot")
PARTS = {"bids": N_("Bids"), "tricks": N_("Tricks")}
SCHEMES: dict[str, str] = {}

REFUSALS = {
    "bids-first": N_("Enter the bids before the tricks."),
    "even-bids": N_("The bids may not add up to %(cards)s at this table."),
    "tricks-total": N_("The tricks add up to %(total)s, but the round has %(cards)s."),
}

PROBLEMS = {
    "tricks-total": N_("The tricks do not add up to the number of cards. Count again and correct them."),
    "bid-too-high": N_("A bid is higher than the number of cards. Correct the bid or the hand size."),
    "bids-missing": N_("The bids are missing, so the round does not score. Enter them again."),
}


def describe(value: Mapping[str, int], names: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {value[player]}" for player, name in names.items() if player in value)
