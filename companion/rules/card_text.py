"""Cards as people type them: "hjärter ess", "♥E", "10h", "queen of spades"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from companion.rules.card_words import VOCABULARIES
from companion.rules.cards import DECK, Card, Cards
from companion.rules.refusal import Refusal

MAX_LENGTH = 1000

CHUNK = re.compile(r"[,;.+&/]|[^\s,;.+&/!?\"()–-]+")
TOKEN = re.compile(r"\d+|[a-z]+|.")
NUMBER_ENDING = re.compile(r"(?<=\d):?an?$")
"""As in "8a" and "8:an"."""


@dataclass(frozen=True)
class Reading:
    """One card as it was typed, and every card that it could mean."""

    text: str
    candidates: Cards

    @property
    def card(self) -> Card | None:
        """None if the typist must be asked which."""
        return self.candidates[0] if len(self.candidates) == 1 else None


def _fold(text: str) -> str:
    """Lower case without marks. An emoji's variation selector is a mark too."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def _meanings(tables: Iterable[Mapping[str, str]]) -> dict[str, str]:
    return {word: code for table in tables for code, words in table.items() for word in _fold(words).split()}


RANK_WORDS = _meanings(words.ranks for words in VOCABULARIES)
SUIT_WORDS = _meanings(words.suits for words in VOCABULARIES)
JOINERS = {word for words in VOCABULARIES for word in _fold(words.joiners).split()}
FILLERS = {word for words in VOCABULARIES for word in _fold(words.fillers).split()}


@dataclass(frozen=True)
class _Piece:
    text: str
    word: str | None
    """A single folded word, which may yet find its other half."""
    cards: Cards = ()


def parse_cards(text: str) -> tuple[Reading, ...]:
    """Every card in a field, in the order typed."""
    return tuple(
        Reading(piece.text, piece.cards or _cards_in_word(piece.word or ""))
        for phrase in _phrases(text)
        for piece in _paired([piece for chunk in phrase for piece in _pieces(chunk)], " ")
    )


def parse_suit(text: str) -> str | None:
    """The one suit that a field names, or None if it is blank."""
    words = [chunk for phrase in _phrases(text) for chunk in phrase]
    suits = {SUIT_WORDS.get(_fold(word)) for word in words}
    if None in suits or len(suits) > 1:
        raise Refusal("unreadable-suit", word=" ".join(words))
    return next(iter(suits), None)


def _phrases(text: str) -> list[list[str]]:
    """The unspaced chunks of the text, grouped between commas and the like."""
    if len(text) > MAX_LENGTH:
        raise Refusal("card-text-too-long", high=MAX_LENGTH)
    phrases: list[list[str]] = [[]]
    for chunk in CHUNK.findall(text):
        word = _fold(chunk)
        if word in JOINERS:
            phrases.append([])
        elif word and word not in FILLERS:
            phrases[-1].append(chunk)
    return phrases


def _pieces(chunk: str) -> list[_Piece]:
    """Halves that touch belong together, so "4 h5" is some four and the five of hearts."""
    words = TOKEN.findall(NUMBER_ENDING.sub("", _fold(chunk)))
    if not all(map(_cards_in_word, words)):
        raise Refusal("unreadable-card", word=chunk)
    pieces = list(_paired([_Piece(word, word) for word in words], ""))
    return [_Piece(chunk, pieces[0].word, pieces[0].cards)] if len(pieces) == 1 else pieces


def _paired(pieces: list[_Piece], gap: str) -> Iterator[_Piece]:
    """Join each rank and suit that stand side by side, from the left."""
    while pieces:
        first, *pieces = pieces
        if pieces and (cards := _cards_in_pair(first.word, pieces[0].word)):
            yield _Piece(first.text + gap + pieces.pop(0).text, None, cards)
        else:
            yield first


def _cards_in_pair(one: str | None, other: str | None) -> Cards:
    orders = ((one, other), (other, one))
    found = (
        Card(RANK_WORDS[rank], SUIT_WORDS[suit])
        for rank, suit in orders
        if rank in RANK_WORDS and suit in SUIT_WORDS
    )
    return tuple(dict.fromkeys(found))


def _cards_in_word(word: str) -> Cards:
    """A rank and a suit run together, else every card of a lone rank or suit."""
    joined = (card for cut in range(1, len(word)) for card in _cards_in_pair(word[:cut], word[cut:]))
    return (
        tuple(dict.fromkeys(joined))
        or tuple(card for card in DECK if card.rank == RANK_WORDS.get(word))
        or tuple(card for card in DECK if card.suit == SUIT_WORDS.get(word))
    )
