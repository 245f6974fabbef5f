"""Finds the rules that answer a question."""

from companion.rulebook.books import book
from companion.rulebook.files import games
from companion.rulebook.index import ELSEWHERE, index, name_of
from companion.rulebook.lexicon import Reading
from companion.rulebook.model import Rule

LONGEST_QUESTION = 200
MOST_RESULTS = 5
SHARE_OF_BEST = 0.5
EVERYDAY_SCORE = 0.3
QUESTION_WORDS = frozenset({"what", "which", "who", "how", "when", "why"})


def search(query: str, language: str, game: str | None = None) -> tuple[Rule, ...]:
    """The rules that answer `query`, best first, and none if it is about something else.

    The query may be in any language; `language` is that of the rules returned.
    Raises LookupError for a game or language that the rulebook lacks.
    """
    rules = {rule.id: rule for kind in ([game] if game else games()) for rule in book(kind, language).rules}
    reading = index().lexicon.read(query[:LONGEST_QUESTION])
    if ELSEWHERE in reading.concepts:
        return ()
    named = [kind for kind in games() if name_of(kind) in reading.concepts]
    game = game or (named[0] if len(named) == 1 else None)
    concepts = tuple(concept for concept in reading.concepts if concept not in map(name_of, named))
    scores = index().rankings[game].scores(concepts)
    if not scores:
        return book(game, language).rules[:1] if game in named and not reading.unknown else ()
    best = max(scores.values())
    if not named and not _is_about_cards(reading, best):
        return ()
    ranked = sorted(scores, key=lambda rule_id: -scores[rule_id])[:MOST_RESULTS]
    return tuple(rules[rule_id] for rule_id in ranked if scores[rule_id] >= SHARE_OF_BEST * best)


def _is_about_cards(reading: Reading, best_score: float) -> bool:
    """A card word excuses strange words, such as a player's name. Everyday words must fit a rule well."""
    cards = index().card_concepts
    if cards.intersection(reading.sure):
        return reading.unknown <= len(reading.concepts)
    if cards.intersection(reading.concepts) and not reading.unknown and best_score >= EVERYDAY_SCORE:
        return True
    strange = reading.unknown + reading.guessed / 2
    telling = sum(concept not in QUESTION_WORDS for concept in reading.concepts) or 1
    return best_score * (telling / (telling + strange)) ** 2 >= EVERYDAY_SCORE
