"""Refusals and marked rounds, in words."""

from collections.abc import Mapping
from functools import cache

from companion.evening.errors import (
    Conflict,
    Forbidden,
    NotFound,
    TooLarge,
    TooOften,
    Unavailable,
    Unreadable,
)
from companion.rules.refusal import Refusal
from companion.rules.registry import RULESETS
from companion.web import games
from companion.web.files import file_words
from companion.web.language import N_, _

_STATUS = {
    Unreadable: 400,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooOften: 429,
    Unavailable: 503,
}

_SENTENCES = {
    "not-a-number": N_("“%(field)s” must be a whole number from %(low)s to %(high)s."),
    "not-a-choice": N_("“%(field)s” must be one of: %(choices)s."),
    "not-an-object": N_("“%(field)s” must be a JSON object."),
    "not-a-list": N_("“%(field)s” must be a list."),
    "not-text": N_("“%(field)s” must be text."),
    "not-an-id": N_("“%(field)s” must be 8 to 64 letters, digits, - or _."),
    "field-missing": N_("“%(field)s” is missing."),
    "unknown-field": N_("“%(field)s” does not belong here."),
    "unknown-house-rule": N_("This game has no house rule called “%(field)s”."),
    "unknown-player": N_("That player is not at this table."),
    "player-twice": N_("%(player)s is listed twice."),
    "player-missing": N_("Nothing is entered for %(player)s. A blank does not count as 0."),
    "player-number": N_("%(player)s needs a whole number from %(low)s to %(high)s."),
    "player-count": N_("This game takes %(low)s to %(high)s players."),
    "not-playing": N_("%(player)s is not playing in round %(round)s."),
    "too-few-playing": N_("At least two must play the round."),
    "out-of-order": N_("Finish round %(round)s first."),
    "game-over": N_("The game is over. Choose to play on if you want another round."),
    "name-missing": N_("Write a name."),
    "name-too-long": N_("A name can have at most %(most)s characters."),
    "name-taken": N_("There is already a player called %(name)s. Add an initial to tell them apart."),
    "title-too-long": N_("A title can have at most %(most)s characters."),
    "too-few-players": N_("It takes at least %(least)s players."),
    "too-many-players": N_("An evening can have at most %(most)s players."),
    "too-many-games": N_("An evening can have at most %(most)s games. Start a new evening."),
    "too-many-entries": N_("An evening can hold at most %(most)s entries. Start a new evening."),
    "too-many-evenings": N_("Too many evenings have been started from here. Try again in %(minutes)s min."),
    "unknown-key": N_("This link leads to no evening. It may have been replaced, or the evening deleted."),
    "unknown-game": N_("This game is not part of the evening. It may have been deleted."),
    "unknown-entry": N_("That entry is not in this game's history."),
    "not-allowed": N_("This link does not allow that. Ask whoever keeps the score."),
    "other-origin": N_("Changes can only be made from Card Companion's own pages."),
    "id-reused": N_("That id has already been used for something else."),
    "conflict": N_("Someone else has changed this in the meantime."),
    "undo-stale": N_("The sheet has changed since, so nothing was taken back. Have a look and try again."),
    "not-saved": N_("Not saved: the server cannot use its database just now. Try again in a moment."),
    "phones-off": N_("The score keeper has not opened the seats to phones."),
    "seat-taken": N_("%(player)s's seat is already taken. The score keeper can free it."),
    "not-your-seat": N_("Only %(player)s can enter that."),
    "unknown-card": N_("“%(field)s” needs cards written rank then suit, such as AS or 10H."),
    "too-many-cards": N_("“%(field)s” can hold at most %(high)s cards."),
    "too-many-copies": N_("There are not that many of %(card)s in play."),
    "not-in-hand": N_("The hand does not hold %(card)s."),
    "one-card-only": N_("“%(field)s” takes one card."),
    "unreadable-card": N_("“%(word)s” is not a card. Write it like “queen of spades” or “10h”."),
    "unreadable-suit": N_("“%(word)s” is not a suit. Write spades, hearts, diamonds or clubs."),
    "card-text-too-long": N_("Write the cards in at most %(high)s characters."),
    "question-too-long": N_("Ask in at most %(most)s characters. A few words are enough."),
    "drafts-closed": N_("The round has moved on. The sheet shows what counts."),
}

_PROBLEMS = {
    "after-end": N_("The game was already over. Clear this round, or correct what ended the game."),
    "seats-changed": N_(
        "This round was entered for other players. Correct it, or say who played it under Players and seats."
    ),
}

_LONGEST_FACT = 80


@cache
def sentences() -> Mapping[str, str]:
    own = (games.words(kind).REFUSALS for kind in RULESETS)
    return _SENTENCES | file_words.REFUSALS | {code: text for table in own for code, text in table.items()}


def status(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def sentence(refusal: Refusal, names: Mapping[str, str], **instead: str) -> str:
    facts = {name: _printable(value) for name, value in refusal.facts.items()} | instead
    if "player" in facts:
        facts["player"] = names.get(facts["player"], facts["player"])
    if "cause" in facts:
        facts["cause"] = sentence(refusal.facts["cause"], names)
    return _(sentences()[refusal.code], **facts)


def _printable(fact: object) -> str:
    """A fact can be any text that was sent."""
    return str(fact)[:_LONGEST_FACT].encode(errors="replace").decode()


def problems(kind: str) -> dict[str, str]:
    """What each mark on a round means, and what to do about it."""
    return {code: _(text) for code, text in {**_PROBLEMS, **games.words(kind).PROBLEMS}.items()}
