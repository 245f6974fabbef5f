"""May this be played, what happens next, and would another table say otherwise?"""

from dataclasses import dataclass, replace
from typing import Any

from companion.rules import verdict
from companion.rules.cards import Card, Cards
from companion.rules.vandatta import moves
from companion.rules.vandatta.house_rules import ACE_ON_ACE, FLAGS
from companion.rules.vandatta.pile import ACE, EIGHT, but_eights
from companion.rules.vandatta.reasons import REASONS
from companion.rules.vandatta.situation import Answers, Situation, read
from companion.rules.verdict import LEGAL, Kind, Question

__all__ = ["REASONS", "Alternative", "Effects", "Situation", "Verdict", "alternatives", "judge", "read"]

PLAY_RULES: dict[str, tuple[bool | str, ...]] = {
    **dict.fromkeys(FLAGS, (False, True)),
    "ace_on_ace": ACE_ON_ACE,
}
"""The house rules that bear on what may be played, with their values."""

MAY_DRAW = {"draw-stuck": 3, "draw-freely": 3, "draw-for-last-card": 1}
SETTLED_BY = {
    "last-resort-unknown": "other_card_fits",
    "draw-unknown": "any_card_fits",
    "call-unknown": "lappen_called",
}


@dataclass(frozen=True)
class Effects:
    suit: str | None
    """None for an eight with no call."""
    opponents_draw: int
    continues: bool
    goes_out: bool | None
    must_call_lappen: bool | None


@dataclass(frozen=True, kw_only=True)
class Verdict(verdict.Verdict):
    top: Card
    """What `card` was laid on. Within a move, that is the card before it."""
    fitting: Cards
    """The cards of a deck that fit on `top`, for saying what to look for in a hand."""
    effects: Effects | None
    """Comes with a legal play of cards."""
    may_draw: int | None
    """Comes with a legal draw: the most cards that it may take."""
    penalty: int
    """The cards drawn for a missed Lappen at this table."""


@dataclass(frozen=True)
class Alternative:
    house_rule: str
    value: bool | str
    verdict: Verdict


def judge(situation: Situation) -> Verdict:
    play, hand, rules, known = situation.play, situation.hand, situation.rules, situation.known
    reason, index = moves.find(situation, known)
    kind, rule = REASONS[reason]
    pile = situation.pile_under(index)
    fitting = pile.fitting(rules)
    return Verdict(
        kind=kind,
        rule=rule,
        reason=reason,
        card=play[index] if play else None,
        suit=pile.suit,
        top=pile.top,
        fitting=but_eights(fitting) if rule == "vandatta.eight-last-resort" else fitting,
        playable=None if hand is None else situation.pile.playable(hand, rules),
        question=_question(situation, known, kind, reason),
        effects=_effects(situation, known) if play and kind == LEGAL else None,
        may_draw=MAY_DRAW.get(reason),
        penalty=rules.lappen_penalty,
    )


def alternatives(situation: Situation) -> tuple[Alternative, ...]:
    """Each change of a single house rule that would give another kind of verdict."""
    kind = judge(situation).kind
    tried = (
        Alternative(name, value, judge(_under(situation, name, value)))
        for name, values in PLAY_RULES.items()
        for value in values
    )
    return tuple(each for each in tried if each.verdict.kind != kind)


def _under(situation: Situation, house_rule: str, value: Any) -> Situation:
    """The same play at another table. An answer about what fits holds only if it must be true there too."""
    rules = replace(situation.rules, **{house_rule: value})
    pile = situation.pile_under(max(len(situation.play) - 1, 0))
    here, there = pile.fitting(situation.rules), pile.fitting(rules)
    said = situation.answers
    answers = replace(
        said,
        any_card_fits=_carried(said.any_card_fits, here, there),
        other_card_fits=_carried(said.other_card_fits, but_eights(here), but_eights(there)),
    )
    return replace(situation, rules=rules, answers=answers)


def _carried(holds_one: bool | None, asked: Cards, wanted: Cards) -> bool | None:
    follows = set(asked) <= set(wanted) if holds_one else set(wanted) <= set(asked)
    return holds_one if follows else None


def _effects(situation: Situation, known: Answers) -> Effects:
    last = situation.play[-1]
    continues = last.rank == ACE
    no_call_due = known.last_card or (continues and known.last_card is not None)
    return Effects(
        suit=situation.call if last.rank == EIGHT else last.suit,
        opponents_draw=sum(card.rank == ACE for card in situation.play),
        continues=continues,
        goes_out=known.last_card,
        must_call_lappen=False if no_call_due else known.one_rank_left and not continues,
    )


def _question(situation: Situation, known: Answers, kind: Kind | None, reason: str) -> Question | None:
    if reason in SETTLED_BY:
        return Question(SETTLED_BY[reason])
    if not situation.play:
        return Question("lone_eight_or_ace", assumed=False) if known.lone_eight_or_ace is None else None
    if kind != LEGAL or known.last_card:
        return None
    if known.last_card is None:
        return Question("last_card", assumed=False)
    if known.one_rank_left is None and situation.play[-1].rank != ACE:
        return Question("one_rank_left")
    return None
