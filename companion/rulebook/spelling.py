"""Turns what was typed into words that the rulebook knows."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import snowballstemmer

WORD = re.compile(r"[^\W_]+|[♠♥♦♣]")
DIGITS = re.compile(r"\d+")
# Accents, once split from their letters, and the marks in "didn't" and "8:an".
MARKS = re.compile("[\u0300-\u036f'’`]|(?<=\\d):")

LONGEST_WORD = 30
SHORTEST_STEM = 3
SHORTEST_PART = 3
SHORTEST_TYPO = 4
CLOSE_ENOUGH = 0.8


def split(text: str) -> list[str]:
    """The words of a text, in lower case and without accents."""
    return WORD.findall(MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())))


def masked(word: str) -> str:
    """With "#" for a number, so that "7or" and "9or" are one word."""
    return DIGITS.sub("#", word)


@lru_cache(maxsize=20_000)
def stem(word: str, algorithm: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(algorithm).stemWord(word))


class Stems:
    """Finds a known word from any of its inflections."""

    def __init__(self) -> None:
        self._words: dict[str, dict[str, str]] = defaultdict(dict)

    def add(self, word: str, algorithm: str) -> None:
        root = stem(word, algorithm)
        if len(root) >= SHORTEST_STEM:
            self._words[algorithm].setdefault(root, word)

    def find(self, word: str, algorithm: str | None = None) -> str | None:
        for name in [algorithm] if algorithm else self._words:
            if known := self._words[name].get(stem(word, name)):
                return known
        return None


class Speller:
    def __init__(self, uses: Counter[str], stems: Stems, is_part: Callable[[str], bool]) -> None:
        self._stems = stems
        self._is_part = is_part
        self._uses: Mapping[str, int] = uses
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word, _ in uses.most_common():
            self._by_initial[word[0]].append(word)

    def recognise(self, word: str) -> str | None:
        """The known word that this is, or is an inflection of."""
        if word in self._uses or masked(word) in self._uses:
            return word
        return self._stems.find(word) if len(word) <= LONGEST_WORD else None

    def guess(self, word: str, unfinished: bool) -> tuple[str, ...]:
        """The known words most likely meant by a half-typed, misspelt or compound word."""
        if len(word) > LONGEST_WORD:
            return ()
        alike = self._by_initial.get(word[0], [])
        if unfinished and (whole := next((known for known in alike if known.startswith(word)), None)):
            return (whole,)
        if len(word) < SHORTEST_TYPO:
            return ()
        return _closest(word, alike) or self._parts(word)

    def _parts(self, word: str) -> tuple[str, ...]:
        for cut in range(len(word) - SHORTEST_PART, SHORTEST_PART - 1, -1):
            head, tail = word[:cut], word[cut:]
            for first in (head, head.removesuffix("s")):
                if self._is_part(first) and (second := self.recognise(tail)) and self._is_part(second):
                    return first, second
        return ()


def _closest(word: str, known: Iterable[str]) -> tuple[str, ...]:
    about_as_long = [other for other in known if abs(len(other) - len(word)) <= 2]
    close = difflib.get_close_matches(word, about_as_long, n=1, cutoff=CLOSE_ENOUGH)
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 1)}
    return tuple([other for other in about_as_long if other in swapped][:1] or close)
