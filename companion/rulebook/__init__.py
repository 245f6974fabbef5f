"""The rules of each game in words, and a search over them. The texts are the TOML files in this folder."""

from companion.rulebook.books import book, rule
from companion.rulebook.files import games, languages
from companion.rulebook.finder import LONGEST_QUESTION, search
from companion.rulebook.model import Book, Dispute, Example, HouseRule, Origin, Paragraph, Rule, Section, Way

__all__ = [
    "LONGEST_QUESTION",
    "Book",
    "Dispute",
    "Example",
    "HouseRule",
    "Origin",
    "Paragraph",
    "Rule",
    "Section",
    "Way",
    "book",
    "games",
    "languages",
    "rule",
    "search",
]
