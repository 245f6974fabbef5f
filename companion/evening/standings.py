"""The evening's running standings, across its games."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.evening.snapshot import Evening
from companion.rules.seating import places


class Tally(NamedTuple):
    """Points are added up only within one kind of game and one scoring scheme."""

    kind: str
    scheme: str | None


@dataclass(frozen=True)
class EveningStanding:
    player: str
    place: int
    wins: int
    beaten: float
    points: Mapping[Tally, int]


def standings(evening: Evening) -> list[EveningStanding]:
    """By finished games won, then by opponents beaten in them, with a half for a tie."""
    wins: Counter[str] = Counter()
    beaten = dict.fromkeys(evening.names, 0.0)
    points: dict[str, Counter[Tally]] = defaultdict(Counter)
    for game in evening.games.values():
        sheet = game.sheet
        for row in sheet.standings:
            points[row.player][Tally(game.kind, sheet.scheme)] += row.total
        # A game that was ended before its first round has no winners and no losers.
        if sheet.finished and sheet.played:
            wins.update(sheet.leaders)
            for row in sheet.standings:
                below = sum(other.place > row.place for other in sheet.standings)
                level = sum(other.place == row.place for other in sheet.standings) - 1
                beaten[row.player] += below + level / 2
    ranked = places({player: (-wins[player], -beaten[player]) for player in evening.names})
    return [
        EveningStanding(player, place, wins[player], beaten[player], points[player])
        for player, place in ranked.items()
    ]
