"""Which bids and tricks can be entered."""

from collections.abc import Collection, Mapping
from typing import Any

from companion.rules import shapes
from companion.rules.cards import read_suit
from companion.rules.pianot.house_rules import MAX_CARDS, most_cards
from companion.rules.pianot.scoring import PianotRound
from companion.rules.refusal import Refusal
from companion.rules.seating import require_everyone
from companion.rules.sheet import Points, Round, Sheet


def read(_part: str, value: object, known: Collection[str]) -> Points:
    return shapes.numbers(value, known, 0, MAX_CARDS)


def read_hand_size(value: object) -> int:
    return shapes.whole(value, 1, MAX_CARDS, "cards")


def read_trump(value: object) -> str | None:
    return read_suit(value, "trump")


def check_deal(sheet: Sheet, line: Round, deal: Mapping[str, Any]) -> None:
    shapes.whole(deal.get("cards", 1), 1, most_cards(len(line.seats), sheet.decks), "cards")


def check(sheet: Sheet, line: Round, part: str, value: Any, force: bool) -> Any:
    assert isinstance(line, PianotRound)
    if part == "tricks" and line.bids is None:
        raise Refusal("bids-first")
    require_everyone(line, value)
    total = sum(shapes.numbers(value, line.seats, 0, line.cards).values())
    if part == "bids" and total == line.cards and not sheet.house_rules["allow_even_bids"]:
        raise Refusal("even-bids", cards=line.cards)
    if part == "tricks" and total != line.cards and not force:
        raise Refusal("tricks-total", total=total, cards=line.cards)
    return value


def check_bid(_sheet: Sheet, line: Round, player: str, value: object) -> int:
    assert isinstance(line, PianotRound)
    return shapes.numbers({player: value}, line.seats, 0, line.cards)[player]
