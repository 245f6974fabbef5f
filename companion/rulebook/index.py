"""Gathers the data files into what a search needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from companion.rulebook.files import Table, games, languages, read
from companion.rulebook.lexicon import Concepts, Lexicon
from companion.rulebook.ranking import Entry, Ranking

ELSEWHERE = "subject:elsewhere"


@dataclass(frozen=True)
class Index:
    lexicon: Lexicon
    card_concepts: frozenset[str]
    rankings: Mapping[str | None, Ranking]
    """One for each game, and under None one for all of them."""


def name_of(game: str) -> str:
    """The concept that a game's names stand for."""
    return f"game:{game}"


@cache
def index() -> Index:
    vocabularies = {language: read("vocabulary", language) for language in languages()}
    texts = {game: {language: read(game, language) for language in languages()} for game in games()}
    lexicon = Lexicon(_meanings(vocabularies, texts), _all_wording(vocabularies, texts))
    entries = {game: _entries(game, list(texts[game].values()), lexicon) for game in games()}
    rankings: dict[str | None, Ranking] = {game: Ranking(entries[game]) for game in games()}
    rankings[None] = Ranking([entry for game in games() for entry in entries[game]])
    tables = [*vocabularies.values(), *(text for game in games() for text in texts[game].values())]
    card_concepts = frozenset(key.split()[0] for table in tables for key in table["card_words"])
    return Index(lexicon, card_concepts, rankings)


def _meanings(
    vocabularies: Mapping[str, Table], texts: Mapping[str, Mapping[str, Table]]
) -> Iterator[tuple[str, str, Concepts]]:
    for language, vocabulary in vocabularies.items():
        tables = [vocabulary["card_words"], vocabulary["everyday_words"]]
        for game, text in texts.items():
            tables += [text[language]["card_words"], {name_of(game): text[language]["names"]}]
        tables.append({"": vocabulary["ignored"], ELSEWHERE: vocabulary["elsewhere"]})
        for table in tables:
            for concepts, wordings in table.items():
                for wording in wordings:
                    yield vocabulary["stemmer"], wording, tuple(concepts.split())


def _all_wording(
    vocabularies: Mapping[str, Table], texts: Mapping[str, Mapping[str, Table]]
) -> Iterator[tuple[str, str]]:
    for by_language in texts.values():
        for language, text in by_language.items():
            for rule in text["rules"].values():
                for wording in _phrasings(rule) + _prose(rule):
                    yield vocabularies[language]["stemmer"], wording


def _entries(game: str, texts: list[Table], lexicon: Lexicon) -> list[Entry]:
    def concepts(wording: str) -> Concepts:
        return tuple(concept for concept in lexicon.concepts(wording) if concept != name_of(game))

    return [
        Entry(
            f"{game}.{name}",
            tuple(concepts(wording) for text in texts for wording in _phrasings(text["rules"][name])),
            tuple(concepts(wording) for text in texts for wording in _prose(text["rules"][name])),
        )
        for name in texts[0]["rules"]
    ]


def _phrasings(rule: Table) -> list[str]:
    dispute = [rule["dispute"]] if "dispute" in rule else []
    return [rule["title"], *dispute, *rule["keywords"], *rule["asked"]]


def _prose(rule: Table) -> list[str]:
    return [rule["answer"], *rule.get("details", {}).values()]
