"""Finding the reason why a move stands, falls, or cannot yet be judged."""

from typing import NamedTuple

from companion.rules.vandatta.pile import ACE, EIGHT, is_ordinary
from companion.rules.vandatta.situation import Answers, Situation


class Finding(NamedTuple):
    reason: str
    at: int = 0
    """Indexes the card in the play that the reason is about."""


def find(situation: Situation, known: Answers) -> Finding:
    if not situation.play:
        return Finding(_draw(situation, known))
    # A certain fault anywhere in the move comes before any doubt.
    for index in range(len(situation.play)):
        if fault := _fault(situation, known, index):
            return Finding(fault, index)
    last = len(situation.play) - 1
    if known.last_card:
        return Finding(_going_out(situation, known), last)
    if situation.play[last].rank == EIGHT:
        return Finding(_eight(situation, known), last)
    return _aces_and_ordinary_cards(situation)


def _draw(situation: Situation, known: Answers) -> str:
    if known.lone_eight_or_ace:
        return "draw-for-last-card"
    if known.any_card_fits is False:
        return "draw-stuck"
    if situation.rules.draw_freely:
        return "draw-freely"
    return "draw-could-play" if known.any_card_fits else "draw-unknown"


def _fault(situation: Situation, known: Answers, index: int) -> str | None:
    card, pile, rules = situation.play[index], situation.pile_under(index), situation.rules
    misfit = pile.misfit(card, rules)
    if pile.top.rank == EIGHT:
        return "eight-ends-move" if index else misfit
    if known.last_card and index == len(situation.play) - 1 and not is_ordinary(card):
        return "out-on-ace" if card.rank == ACE else "out-on-eight"
    if index and is_ordinary(pile.top):
        return None if card.rank == pile.top.rank else "set-mixed-ranks"
    if card.rank == EIGHT and rules.eight_last_resort and known.other_card_fits:
        return misfit or "not-last-resort"
    if is_ordinary(card) and not pile.own_ace:
        return _set_fault(situation) or misfit
    return misfit


def _set_fault(situation: Situation) -> str | None:
    """What is wrong with the first card of the play, as the opener of a set."""
    first, *rest = situation.play
    pile, rules = situation.pile, situation.rules
    if not rest or rest[0].rank != first.rank or first.suit == pile.suit:
        return None
    if first.rank == pile.top.rank and not rules.set_must_follow_suit:
        return None
    if any(card.rank == first.rank and card.suit == pile.suit for card in rest):
        return "set-wrong-order"
    return "set-off-suit" if rules.set_must_follow_suit else None


def _going_out(situation: Situation, known: Answers) -> str:
    if situation.pile.own_ace or situation.play[0].rank == ACE:
        return "out-after-ace"
    if known.lappen_called:
        return "out-after-call"
    if situation.rules.sneak_out and len(situation.play) > 1:
        return "sneaks-out"
    return "call-unknown" if known.lappen_called is None else "call-missed"


def _eight(situation: Situation, known: Answers) -> str:
    if situation.rules.eight_last_resort:
        return "last-resort-unknown" if known.other_card_fits is None else "last-resort"
    pile = situation.pile_under(len(situation.play) - 1)
    if pile.own_ace:
        return "eight-on-own-ace"
    return "eight-on-ace" if pile.top.rank == ACE else "eight"


def _aces_and_ordinary_cards(situation: Situation) -> Finding:
    play, pile = situation.play, situation.pile
    aces = sum(card.rank == ACE for card in play)
    if aces and situation.pile_under(aces - 1).top.rank == ACE:
        return Finding("ace-on-ace", aces - 1)
    if aces == len(play):
        return Finding("ace")
    if aces or pile.own_ace:
        return Finding("ace-covered", aces)
    if pile.top.rank == EIGHT:
        return Finding("called-suit")
    if len(play) > 1:
        return Finding("set")
    return Finding("same-suit" if play[0].suit == pile.suit else "same-rank")
