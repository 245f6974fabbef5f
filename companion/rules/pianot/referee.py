"""May this card be played, which cards may be, and who takes the trick?"""

from dataclasses import dataclass, fields

from companion.rules import cards, shapes, verdict
from companion.rules.cards import RANKS, Card, Cards
from companion.rules.pianot.house_rules import MAX_CARDS, MAX_PLAYERS
from companion.rules.verdict import DEPENDS, ILLEGAL, LEGAL, Question, Reasons, read_answer

REASONS: Reasons = {
    "leads": (LEGAL, "pianot.follow-suit"),
    "follows-suit": (LEGAL, "pianot.follow-suit"),
    "cannot-follow": (LEGAL, "pianot.follow-suit"),
    "must-follow": (ILLEGAL, "pianot.follow-suit"),
    "off-suit": (DEPENDS, "pianot.follow-suit"),
    "any-card-may-lead": (None, "pianot.follow-suit"),
    "hand-must-follow": (None, "pianot.follow-suit"),
    "hand-cannot-follow": (None, "pianot.follow-suit"),
    "highest-of-suit-wins": (None, "pianot.trick-winner"),
    "highest-trump-wins": (None, "pianot.trumps"),
}


@dataclass(frozen=True)
class Situation:
    trick: Cards = ()
    hand: Cards | None = None
    play: Card | None = None
    trump: str | None = None
    holds_suit: bool | None = None
    """Does the player hold a card of the suit led? A hand overrules the answer."""

    @property
    def led(self) -> str | None:
        return self.trick[0].suit if self.trick else None


@dataclass(frozen=True, kw_only=True)
class Verdict(verdict.Verdict):
    winner: int | None
    """Indexes the trick and then the play, unless that is illegal."""
    winning_card: Card | None


def read(ask: object) -> Situation:
    given = shapes.without_nulls(shapes.record(ask, "ask", [field.name for field in fields(Situation)]))
    play = cards.read_card(given["play"], "play") if "play" in given else None
    played = (play,) if play else ()
    trick = cards.read_cards(given.get("trick", []), "trick", MAX_PLAYERS - len(played))
    hand = cards.read_cards(given["hand"], "hand", MAX_CARDS) if "hand" in given else None
    cards.require_possible(trick, played, hand, decks=1)
    trump = cards.read_suit(given.get("trump"), "trump")
    return Situation(trick, hand, play, trump, read_answer(given.get("holds_suit"), "holds_suit"))


def judge(situation: Situation) -> Verdict:
    play, hand = situation.play, situation.hand
    reason = _play_reason(situation, play) if play else _table_reason(situation)
    kind, rule = REASONS[reason]
    trick = (*situation.trick, play) if play and kind != ILLEGAL else situation.trick
    best = winning_card(trick, situation.trump)
    return Verdict(
        kind=kind,
        rule=rule,
        reason=reason,
        card=play,
        suit=situation.led,
        playable=None if hand is None else _of_suit(hand, situation.led) or hand,
        question=Question("holds_suit") if kind == DEPENDS else None,
        winner=trick.index(best) if best else None,
        winning_card=best,
    )


def winning_card(trick: Cards, trump: str | None) -> Card | None:
    if not trick:
        return None
    contenders = _of_suit(trick, trump) or _of_suit(trick, trick[0].suit)
    return max(contenders, key=lambda card: RANKS.index(card.rank))


def _play_reason(situation: Situation, play: Card) -> str:
    if not situation.trick:
        return "leads"
    if play.suit == situation.led:
        return "follows-suit"
    hand = situation.hand
    holds_suit = situation.holds_suit if hand is None else bool(_of_suit(hand, situation.led))
    if holds_suit is None:
        return "off-suit"
    return "must-follow" if holds_suit else "cannot-follow"


def _table_reason(situation: Situation) -> str:
    if not situation.trick:
        return "any-card-may-lead"
    if situation.hand:
        return "hand-must-follow" if _of_suit(situation.hand, situation.led) else "hand-cannot-follow"
    return "highest-trump-wins" if _of_suit(situation.trick, situation.trump) else "highest-of-suit-wins"


def _of_suit(held: Cards, suit: str | None) -> Cards:
    return tuple(card for card in held if card.suit == suit)
