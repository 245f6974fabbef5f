"""Reads a text as a row of concepts, which are the same in every language."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from companion.rulebook.spelling import Speller, Stems, masked, split

Phrase = tuple[str, ...]
Concepts = tuple[str, ...]

LONGEST_PHRASE = 4


@dataclass(frozen=True)
class Reading:
    concepts: Concepts
    sure: Concepts
    """The concepts that need no guess at a spelling."""
    unknown: int
    """How many words made no sense."""
    guessed: int


class Lexicon:
    def __init__(
        self,
        meanings: Iterable[tuple[str, str, Concepts]],
        texts: Iterable[tuple[str, str]],
    ) -> None:
        """Takes (stemmer, word or phrase, its concepts), and (stemmer, text) for other words to know."""
        self._meanings: dict[Phrase, Concepts] = {}
        stems = Stems()
        uses: Counter[str] = Counter()
        for stemmer, wording, concepts in meanings:
            phrase = _phrase(wording)
            self._meanings[phrase] = tuple(dict.fromkeys(self._meanings.get(phrase, ()) + concepts))
            uses.update(phrase)
            if len(phrase) == 1 and concepts:
                stems.add(phrase[0], stemmer)
        for stemmer, text in texts:
            for word in split(text):
                uses[word] += 1
                if (word,) not in self._meanings and (masked(word),) not in self._meanings:
                    root = stems.find(word, stemmer) or word
                    self._meanings[(word,)] = self._meanings.get((root,), (word,))
                    stems.add(word, stemmer)
        self._speller = Speller(uses, stems, lambda word: bool(self._meanings.get((word,))))

    def concepts(self, text: str) -> Concepts:
        """For the rulebook's own texts, where every word is known."""
        return tuple(self._translate(split(text)))

    def read(self, question: str) -> Reading:
        typed = split(question)
        words: list[str] = []
        sure: list[str] = []
        unknown = guessed = 0
        for place, word in enumerate(typed, start=1):
            if known := self._speller.recognise(word):
                words.append(known)
                sure.append(known)
            elif guess := self._speller.guess(word, place == len(typed) and question[-1].isalnum()):
                words.extend(guess)
                guessed += 1
            else:
                unknown += 1
        return Reading(tuple(self._translate(words)), tuple(self._translate(sure)), unknown, guessed)

    def _translate(self, words: Sequence[str]) -> Iterator[str]:
        start = 0
        while start < len(words):
            length, concepts = _longest_match(words[start : start + LONGEST_PHRASE], self._meanings)
            yield from concepts
            start += length


def _phrase(wording: str) -> Phrase:
    if "#" in wording:
        return tuple(masked(word) for word in split(wording.replace("#", "0")))
    return tuple(split(wording))


def _longest_match(words: Sequence[str], meanings: Mapping[Phrase, Concepts]) -> tuple[int, Concepts]:
    forms = [(word, masked(word)) if word[0].isdigit() else (word,) for word in words]
    for length in range(len(words), 0, -1):
        for phrase in product(*forms[:length]):
            if phrase in meanings:
                return length, meanings[phrase]
    return 1, ()
