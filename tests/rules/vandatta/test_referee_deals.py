"""Seeded deals, played out under every mix of the house rules that bear on play."""

import itertools
import random
from dataclasses import replace

import pytest

from companion.rules.cards import DECK, SUITS, without
from companion.rules.vandatta.house_rules import HouseRules
from companion.rules.vandatta.pile import Pile
from companion.rules.vandatta.referee import PLAY_RULES, Situation, judge
from companion.rules.vandatta.situation import Answers
from companion.rules.verdict import DEPENDS, LEGAL

MIXES = [dict(zip(PLAY_RULES, values, strict=True)) for values in itertools.product(*PLAY_RULES.values())]
TURNS = 40


def attempts(hand, chance):
    """A draw, each card alone, each set, and a few longer moves that may well be wrong."""
    aces = tuple(card for card in hand if card.rank == "A")
    sets = [tuple(card for card in hand if card.rank == first.rank) for first in hand]
    chains = [aces + cards for cards in sets if cards[0].rank != "A"]
    jumble = tuple(chance.sample(hand, min(2, len(hand))))
    return list(dict.fromkeys([(), *((card,) for card in hand), *sets, *chains, jumble]))


def honest_answer(field, shown, verdict):
    """What the player says after a look at the hand, knowing only what the verdict asks."""
    left = without(shown.hand, shown.play)
    ranks = {card.rank for card in left}
    return {
        "last_card": not left,
        "one_rank_left": len(ranks) == 1 and not ranks & {"8", "A"},
        "other_card_fits": any(card in verdict.fitting for card in left),
        "any_card_fits": any(card in verdict.fitting for card in left),
        "lone_eight_or_ace": len(left) == 1 and ranks <= {"8", "A"},
        "lappen_called": shown.answers.lappen_called,
    }[field]


def interview(shown):
    secret = replace(shown, hand=None, answers=Answers())
    while question := (verdict := judge(secret)).question:
        assert getattr(secret.answers, question.field) is None
        answer = honest_answer(question.field, shown, verdict)
        secret = replace(secret, answers=replace(secret.answers, **{question.field: answer}))
    return verdict


def legal_actions(pile, hand, rules, chance):
    answers, call = Answers(lappen_called=True), chance.choice(SUITS)
    legal = {}
    for play in attempts(hand, chance):
        shown = Situation(pile, play, call, hand, answers, rules)
        seen, told = judge(shown), interview(shown)
        assert seen.kind != DEPENDS
        assert seen.question is None
        assert (told.kind, told.effects, told.may_draw) == (seen.kind, seen.effects, seen.may_draw), shown
        if len(play) == 1:
            assert (seen.kind == LEGAL) == (play[0] in seen.playable), shown
        if seen.kind == LEGAL:
            legal[play] = seen
    return legal


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "-".join(map(str, mix.values())))
def test_a_player_always_has_a_legal_action_and_a_yes_or_no_is_as_good_as_the_hand(mix, decks):
    chance, rules = random.Random(f"{mix}{decks}"), HouseRules(**mix)
    stock = chance.sample(DECK * decks, len(DECK) * decks)

    def draw(count):
        return tuple(stock.pop() for _ in range(min(count, len(stock))))

    # Short hands, since the disputes gather at the end of a round.
    hands = [draw(4) for _ in range(3)]
    stock.remove(top := next(card for card in stock if card.rank != "8"))
    pile = Pile(top, top.suit)
    for _ in range(TURNS):
        hand, *others = hands
        legal = legal_actions(pile, hand, rules, chance)
        assert legal, (pile, hand)
        play = chance.choice([play for play in legal if play] or [()])
        effects = legal[play].effects
        if not play:
            hands, pile = [*others, hand + draw(1)], replace(pile, own_ace=False)
            continue
        stock[:0] = (pile.top, *play[:-1])
        hand, pile = without(hand, play), Pile(play[-1], effects.suit, effects.continues)
        assert effects.goes_out == (not hand)
        if effects.goes_out:
            break
        others = [other + draw(effects.opponents_draw) for other in others]
        hands = [hand, *others] if effects.continues else [*others, hand]
