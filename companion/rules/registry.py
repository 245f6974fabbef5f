"""The games on offer. A game's pages, templates, scripts and rulebook are found by its kind."""

from companion.rules import pianot, vandatta

RULESETS = {ruleset.kind: ruleset for ruleset in (pianot.RULESET, vandatta.RULESET)}
