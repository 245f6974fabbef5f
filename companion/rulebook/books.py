"""Joins a game's outline with its texts in one language."""

from functools import cache

from companion.rulebook.files import Table, games, languages, read
from companion.rulebook.model import Book, Dispute, Example, HouseRule, Paragraph, Rule, Section, Way


@cache
def book(game: str, language: str) -> Book:
    """Raises LookupError for a game or language that the rulebook lacks."""
    if game not in games() or language not in languages():
        raise LookupError(f"no rulebook for {game!r} in {language!r}")
    outline, texts = read(game, "book"), read(game, language)
    rules = {name: _rule(game, name, facts, texts) for name, facts in outline["rules"].items()}
    return Book(
        game=game,
        language=language,
        name=texts["name"],
        sections=tuple(
            Section(section, texts["sections"][section], tuple(rules[name] for name in names))
            for section, names in outline["sections"].items()
        ),
        disputes=tuple(Dispute(texts["rules"][name]["dispute"], rules[name]) for name in outline["disputes"]),
    )


def rule(rule_id: str, language: str) -> Rule | None:
    game = rule_id.partition(".")[0]
    if game not in games():
        return None
    return next((found for found in book(game, language).rules if found.id == rule_id), None)


def _rule(game: str, name: str, facts: Table, texts: Table) -> Rule:
    text = texts["rules"][name]
    return Rule(
        id=f"{game}.{name}",
        game=game,
        title=text["title"],
        answer=text["answer"],
        origin=facts["origin"],
        details=tuple(
            Paragraph(text["details"][key], origin) for key, origin in facts.get("details", {}).items()
        ),
        house_rules=tuple(
            _house_rule(key, texts["house_rules"][key]) for key in facts.get("house_rules", ())
        ),
        examples=tuple(
            Example(text["examples"][key], example["ask"], example.get("verdict"), example.get("winner"))
            for key, example in facts.get("examples", {}).items()
        ),
    )


def _house_rule(name: str, text: Table) -> HouseRule:
    ways = tuple(Way(value, way) for value, way in text["ways"].items())
    return HouseRule(name, text["title"], ways, text.get("with_number"))
