"""Starting, naming and deleting an evening, and who is at it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from sqlalchemy import delete, insert, update

from companion.evening import rows
from companion.evening.ids import new_id, new_key
from companion.evening.limits import MAX_PLAYERS
from companion.evening.models import EveningRow, PlayerRow
from companion.evening.names import likeness, read_names, read_title
from companion.evening.snapshot import Evening, Key, Role
from companion.evening.store import Change
from companion.rules.refusal import Refusal
from companion.rules.seating import MIN_PLAYERS


def new_evening(names: Sequence[object], title: object = None, keeper_key: str | None = None) -> Evening:
    """An evening that is not yet stored. Whoever knows its keeper key beforehand can store it only once."""
    if len(names) < MIN_PLAYERS:
        raise Refusal("too-few-players", least=MIN_PLAYERS)
    return Evening(
        id=new_key(),
        title=read_title(title),
        revision=1,
        created_at=datetime.now(UTC),
        names={new_id(): name for name in read_names(names)},
        games={},
        keys=(Key(keeper_key or new_key(), Role.KEEPER), Key(new_key(), Role.VIEWER)),
    )


def players_called(change: Change, names: Sequence[object]) -> list[str]:
    """The ids of the players with these names. A new name becomes a new player."""
    evening_id = change.evening.id
    known = {likeness(name): player for player, name in change.evening.names.items()}
    players = []
    for name in read_names(names):
        if likeness(name) not in known:
            if len(known) >= MAX_PLAYERS:
                raise Refusal("too-many-players", most=MAX_PLAYERS)
            player = new_id()
            change.write(insert(PlayerRow), rows.player_row(evening_id, len(known), player, name))
            known[likeness(name)] = player
        players.append(known[likeness(name)])
    return players


def rename(change: Change, title: object, names: Mapping[str, object]) -> None:
    """Name the evening and its players. Two players can swap names."""
    evening = change.evening
    wanted = [names.get(player, name) for player, name in evening.names.items()]
    for (player, old), new in zip(evening.names.items(), read_names(wanted), strict=True):
        if new != old:
            change.write(update(PlayerRow).filter_by(evening_id=evening.id, id=player).values(name=new))
    if read_title(title) != evening.title:
        change.write(update(EveningRow).filter_by(id=evening.id).values(title=read_title(title)))


def delete_evening(change: Change) -> None:
    change.write(delete(EveningRow).filter_by(id=change.evening.id))
