"""What every template can use."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from babel.dates import format_date
from flask import Flask, request
from jinja2 import StrictUndefined

from companion.evening.ids import new_key
from companion.evening.snapshot import Evening
from companion.rules.registry import RULESETS
from companion.web import assets, games, language, lettering, visit
from companion.web.language import _


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "ensure_ascii": False,
        "sort_keys": False,
    }
    # Jinja chains each template's globals to these, and walking that chain took a tenth of a page's time.
    jinja.make_globals = lambda d: {**jinja.globals, **(d or {})}  # type: ignore[method-assign]
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(language.gettext, language.ngettext, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(
        asset=assets.url,
        preloads=assets.preloads,
        kinds=tuple(RULESETS),
        words=games.words,
        column_names=lettering.column_names,
        new_token=new_key,
        other_languages=other_languages,
        evening_title=evening_title,
    )
    jinja.filters.update(day=day, listed=listed, typeset=typeset)
    app.context_processor(_context)


def _context() -> dict[str, Any]:
    evening = visit.evening() if visit.in_evening() else None
    return {
        "language": language.current(),
        "access": visit.access() if evening else None,
        "evening": evening,
        "names": evening.names if evening else {},
        "game": visit.game() if visit.in_game() else None,
    }


def other_languages() -> list[tuple[str, str, str]]:
    """(code, name, this page's address in it) for each language but the current."""
    query: dict[str, Any] = request.args.to_dict()
    return [
        (code, language.own_name(code), "?" + urlencode(query | {"lang": code}))
        for code in language.LANGUAGES
        if code != language.current()
    ]


def listed(players: Iterable[str], names: Mapping[str, str]) -> str:
    return ", ".join(names[player] for player in players)


def typeset(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def day(moment: datetime) -> str:
    """The date where the server stands, which is at the table or near it."""
    return format_date(moment.astimezone(), "d MMMM y", locale=language.current())


def evening_title(evening: Evening) -> str:
    weekday = format_date(evening.created_at.astimezone(), "EEEE", locale=language.current())
    return evening.title or _("%(weekday)s evening", weekday=weekday.capitalize())
