"""The games on offer. A game's pages, templates, scripts and rulebook are found by its kind."""

from companion.rules import pianot, vandatta

RULESETS = {game.RULESET.kind: game.RULESET for game in (pianot, vandatta)}
