"""A saved group: its people, its rulings and its evenings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.evening.group.details import read_ruling
from companion.evening.group.people import COLOUR_COUNT
from companion.evening.group.snapshot import GroupRuling, Person
from companion.evening.limits import MAX_EVENINGS, MAX_FORMER, MAX_PEOPLE, MAX_RULINGS
from companion.evening.names import likeness, read_name, read_title
from companion.evening.snapshot import Evening
from companion.files.export import VERSION
from companion.files.importing.evenings import read_evening
from companion.files.importing.fields import placed_at, read_list, read_player_id, require, unused_id
from companion.rules import shapes
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class SavedGroup:
    name: str
    people: Sequence[Person]
    rulings: Sequence[GroupRuling]
    listed: Sequence[Any]
    """Its evenings as they stand in the file."""

    def evenings(self) -> Iterator[Evening]:
        """Each is read when its turn comes, so that they are never all in memory."""
        for index, item in enumerate(self.listed):
            with placed_at(place := f"evenings[{index}]"):
                evening = read_evening(item, VERSION, f"{place}.")
            yield evening


def read_group(file: Mapping[str, Any]) -> SavedGroup:
    given = require(file, "$", "name", "people", "rulings", "evenings")
    group = SavedGroup(
        name=read_title(given["name"], "name"),
        people=_read_people(given["people"]),
        rulings=_read_rulings(given["rulings"]),
        listed=read_list(given["evenings"], "evenings", MAX_EVENINGS, "group-full"),
    )
    # A fault in the last evening is found now, and not while other tables wait for the database.
    for _evening in group.evenings():
        pass
    return group


def _read_people(value: object) -> list[Person]:
    people: dict[str, Person] = {}
    ids: set[str] = set()
    for index, item in enumerate(read_list(value, "people", MAX_PEOPLE, "too-many-people")):
        with placed_at(f"people[{index}]"):
            person = _read_person(item, ids)
            if likeness(person.name) in people:
                raise Refusal("name-taken", name=person.name)
            people[likeness(person.name)] = person
            ids.add(person.id)
    return list(people.values())


def _read_person(item: object, earlier: Collection[str]) -> Person:
    given = require(item, "person", "id", "name", "colour", "hidden", "former_ids", "former_names")
    former_ids = read_list(given["former_ids"], "former_ids", MAX_FORMER, "too-many-former")
    former_names = read_list(given["former_names"], "former_names", MAX_FORMER, "too-many-former")
    return Person(
        id=read_player_id(given["id"], earlier),
        name=read_name(given["name"]),
        colour=shapes.whole(given["colour"], 0, COLOUR_COUNT - 1, "colour"),
        hidden=shapes.flag(given["hidden"], "hidden"),
        former_ids=tuple(read_player_id(each, ()) for each in former_ids),
        former_names=tuple(map(read_name, former_names)),
    )


def _read_rulings(value: object) -> list[GroupRuling]:
    rulings: dict[str, GroupRuling] = {}
    for index, item in enumerate(read_list(value, "rulings", MAX_RULINGS, "too-many-rulings")):
        with placed_at(f"rulings[{index}]"):
            given = require(item, "ruling", "id", "text", "kind")
            ruling = read_ruling(given["text"], given["kind"], unused_id(given["id"], rulings))
            rulings[ruling.id] = ruling
    return list(rulings.values())
