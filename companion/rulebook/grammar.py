"""The little grammar that search has: which cards a question names, and which of them lies on which."""

from collections.abc import Iterator
from itertools import pairwise

from companion.rulebook.lexicon import Concepts

POWER_CARDS = frozenset({"ace", "eight"})
CARDS = POWER_CARDS | {"rank"}
NAMED_SUIT = "named-suit"
LOOKING_BACK = frozenset({"on", "after"})


def join_cards(concepts: Concepts) -> Concepts:
    """Makes one card of "hjärter ess" or "ace of hearts", which is no question about suits."""
    joined: list[str] = []
    rest = list(concepts)
    while rest:
        match rest:
            case ["suit", "named-suit", card, *after] if card in CARDS or card == "number":
                joined += [card if card in CARDS else "rank", NAMED_SUIT]
            case [card, "suit", "named-suit", *after] if card in CARDS:
                joined += [card, NAMED_SUIT]
            case ["number", "number", "number", *after]:
                joined.append("run")
            case [concept, *after]:
                joined.append(concept)
        rest = after
    return tuple(joined)


def stacked(concepts: Concepts) -> Iterator[tuple[str, str]]:
    """(Lower, upper) for cards named one after the other.

    People tell cards in the order of play ("ace, then an eight"), unless a word turns it round
    ("eight on an ace").
    """
    places = [place for place, concept in enumerate(concepts) if concept in CARDS]
    for first, second in pairwise(places):
        turned = LOOKING_BACK.intersection(concepts[first:second][-2:])
        yield (concepts[second], concepts[first]) if turned else (concepts[first], concepts[second])
