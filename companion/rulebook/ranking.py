"""Weighs the concepts of a question against what is written about each rule."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.rulebook.grammar import POWER_CARDS, join_cards, stacked
from companion.rulebook.lexicon import Concepts

Feature = str | tuple[str, str, str]

PAIR_REACH = 3
PAIR_WEIGHT = 0.4
STACK_WEIGHT = 1.0
PROSE_WEIGHT = 0.4
SATURATION = 1.5
LIKENESS_WEIGHT = 1.0
NEAREST = (0.6, 0.25, 0.15)
SUBJECT_SHARE = 0.75
STRAY_SHARE = 0.1
OFF_SUBJECT = 0.8


@dataclass(frozen=True)
class Entry:
    """What is written about one rule, in all languages."""

    rule_id: str
    phrasings: tuple[Concepts, ...]
    """Its titles, keywords and sample questions."""
    prose: tuple[Concepts, ...]


@dataclass(frozen=True)
class Subject:
    """What a rule is about, going by its phrasings."""

    expected: frozenset[str]
    """The concepts that most of them have."""
    stray: frozenset[str]
    """The power cards that hardly any of them name."""

    def fit(self, concepts: Concepts) -> float:
        """1, or less for each expected concept that a question lacks and each stray one that it has."""
        return OFF_SUBJECT ** (
            len(self.expected.difference(concepts)) + len(self.stray.intersection(concepts))
        )


def features(concepts: Concepts) -> dict[Feature, float]:
    """Each concept, each pair that stands close, and each card on a card."""
    concepts = join_cards(concepts)
    found: dict[Feature, float] = dict.fromkeys(concepts, 1.0)
    for place, first in enumerate(concepts):
        for second in concepts[place + 1 : place + 1 + PAIR_REACH]:
            found[first, "before", second] = PAIR_WEIGHT
            found[min(first, second), "near", max(first, second)] = PAIR_WEIGHT
    for lower, upper in stacked(concepts):
        found[lower, "under", upper] = STACK_WEIGHT
    return found


class Ranking:
    """Adds how typical of a rule the question is to how like it is to the nearest phrasings."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        counts = {entry.rule_id: _count(entry) for entry in entries}
        spread = Counter(feature for count in counts.values() for feature in count)
        self._rarity = {feature: math.log(1 + len(entries) / rules) for feature, rules in spread.items()}
        self._subjects = {entry.rule_id: _subject(entry) for entry in entries}
        self._typical: dict[Feature, list[tuple[str, float]]] = defaultdict(list)
        for rule_id, count in counts.items():
            for feature, times in count.items():
                self._typical[feature].append((rule_id, times / (times + SATURATION)))
        self._phrasings: dict[Feature, list[tuple[tuple[str, int], float]]] = defaultdict(list)
        for entry in entries:
            for number, phrasing in enumerate(dict.fromkeys(entry.phrasings)):
                for feature, weight in self._vector(phrasing).items():
                    self._phrasings[feature].append(((entry.rule_id, number), weight))

    def scores(self, concepts: Concepts) -> dict[str, float]:
        """From 0 to 1, for each rule that shares anything with the question."""
        vector = self._vector(concepts)
        total = sum(vector.values())
        scores: dict[str, float] = defaultdict(float)
        for feature, weight in vector.items():
            for rule_id, typical in self._typical[feature]:
                scores[rule_id] += typical * weight / total
        for rule_id, likeness in self._likeness(vector).items():
            scores[rule_id] += LIKENESS_WEIGHT * likeness
        return {
            rule_id: score / (1 + LIKENESS_WEIGHT) * self._subjects[rule_id].fit(concepts)
            for rule_id, score in scores.items()
        }

    def _likeness(self, vector: Mapping[Feature, float]) -> dict[str, float]:
        cosines: dict[tuple[str, int], float] = defaultdict(float)
        for feature, weight in vector.items():
            for phrasing, other in self._phrasings.get(feature, ()):
                cosines[phrasing] += weight * other
        by_rule: dict[str, list[float]] = defaultdict(list)
        for (rule_id, _), cosine in cosines.items():
            by_rule[rule_id].append(cosine)
        return {rule_id: _best_few(found) for rule_id, found in by_rule.items()}

    def _vector(self, concepts: Concepts) -> dict[Feature, float]:
        weights = {
            feature: weight * self._rarity[feature]
            for feature, weight in features(concepts).items()
            if feature in self._rarity
        }
        length = math.hypot(*weights.values())
        return {feature: weight / length for feature, weight in weights.items()}


def _count(entry: Entry) -> dict[Feature, float]:
    count: dict[Feature, float] = defaultdict(float)
    for texts, weight in ((entry.phrasings, 1.0), (entry.prose, PROSE_WEIGHT)):
        for text in texts:
            for feature in features(text):
                count[feature] += weight
    return count


def _subject(entry: Entry) -> Subject:
    uses = Counter(concept for phrasing in entry.phrasings for concept in set(phrasing))
    total = len(entry.phrasings)
    return Subject(
        expected=frozenset(concept for concept in uses if uses[concept] >= SUBJECT_SHARE * total),
        stray=frozenset(card for card in POWER_CARDS if uses[card] < STRAY_SHARE * total),
    )


def _best_few(cosines: Iterable[float]) -> float:
    return sum(share * cosine for share, cosine in zip(NEAREST, sorted(cosines, reverse=True), strict=False))
