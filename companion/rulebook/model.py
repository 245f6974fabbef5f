"""A game's rulebook in one language."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

Origin = Literal["core", "common", "suggested"]

ANY_NUMBER = "number"


@dataclass(frozen=True)
class Paragraph:
    text: str
    origin: Origin


@dataclass(frozen=True)
class Example:
    caption: str
    ask: Mapping[str, Any]
    """The body of a request to the game's referee."""
    verdict: str | None
    winner: int | None
    """The index of the card that takes the trick, in an example that is about that."""


@dataclass(frozen=True)
class Way:
    value: str
    """The house rule's value as text ("never", "true", "null", "3"), or ANY_NUMBER for all other numbers."""
    text: str
    agreed: bool = False


@dataclass(frozen=True)
class HouseRule:
    name: str
    title: str
    ways: tuple[Way, ...]
    with_number: str | None
    """The text of the ANY_NUMBER way once a game has agreed on the number `{n}`."""

    def marked(self, house_rules: Mapping[str, Any]) -> tuple[Way, ...]:
        """Every way, with `agreed` set on the one that these house rules choose."""
        if self.name not in house_rules:
            return self.ways
        value = house_rules[self.name]
        chosen = self._way_for(value)
        return tuple(chosen if chosen and way.value == chosen.value else way for way in self.ways)

    def _way_for(self, value: object) -> Way | None:
        written = value if isinstance(value, str) else json.dumps(value)
        for way in self.ways:
            if way.value == written:
                return replace(way, agreed=True)
        if self.with_number and type(value) is int:
            return Way(ANY_NUMBER, self.with_number.format(n=value), agreed=True)
        return None


@dataclass(frozen=True)
class Rule:
    id: str
    game: str
    title: str
    answer: str
    origin: Origin
    """Of the answer. Each detail has its own."""
    details: tuple[Paragraph, ...]
    house_rules: tuple[HouseRule, ...]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Dispute:
    question: str
    rule: Rule


@dataclass(frozen=True)
class Book:
    game: str
    language: str
    name: str
    sections: tuple[Section, ...]
    disputes: tuple[Dispute, ...]

    @property
    def rules(self) -> tuple[Rule, ...]:
        """In the order that teaches the game."""
        return tuple(rule for section in self.sections for rule in section.rules)
