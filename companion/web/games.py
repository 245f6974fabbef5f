"""Finds a game's own part of the pages: the modules in the folder named after its kind."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol, cast

from companion.rules.sheet import Round, Sheet
from companion.web.forms import Fields, Form
from companion.web.options import Option


class Words(Protocol):
    NAME: str
    TAGLINE: str
    NEW_GAME: str
    PARTS: Mapping[str, str]
    SCHEMES: Mapping[str, str]
    REFUSALS: Mapping[str, str]
    PROBLEMS: Mapping[str, str]

    def describe(self, value: Any, names: Mapping[str, str]) -> str:
        """What was entered for a round, on one line."""


class Options(Protocol):
    PRESETS: tuple[Option, ...]
    """Asked only when a game starts. Each sets several house rules at once."""
    HOUSE_RULES: tuple[Option, ...]
    DEAL: tuple[Option, ...]
    """The game's own fields of a `deal`, each named as on its rounds."""

    def starting_rules(self, chosen: dict[str, Any], players: int) -> dict[str, Any]:
        """The chosen house rules, with any preset spelled out."""


class RoundForms(Protocol):
    def player_fields(self, sheet: Sheet, player: str, name: str) -> Fields: ...

    def player_value(self, form: Form, player: str) -> Any:
        """None if that player's fields are blank."""

    def round_fields(self, sheet: Sheet, line: Round, names: Mapping[str, str]) -> Fields: ...

    def round_value(self, form: Form, line: Round) -> Any: ...

    def form_data(self, value: Any, drafts: Mapping[str, Any]) -> dict[str, Any]:
        """The fields filled in from the slot's value, or else from what players sent from their phones."""


@cache
def module(kind: str, name: str) -> ModuleType:
    return import_module(f"companion.web.{kind}.{name}")


def words(kind: str) -> Words:
    return cast(Words, module(kind, "words"))


def options(kind: str) -> Options:
    return cast(Options, module(kind, "options"))


def round_forms(kind: str) -> RoundForms:
    return cast(RoundForms, module(kind, "round_forms"))
