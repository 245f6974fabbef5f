"""Databases as earlier versions left them. Never remake one: add another when the tables change."""

import shutil
from pathlib import Path

import pytest

from companion.app import create_app
from companion.config import Settings
from companion.evening.schema import migrate

FIXTURES = Path(__file__).parent.parent / "fixtures"
KEEPER, VIEWER, SEAT = (f"/api/evenings/stored-{role}-key" for role in ("keeper", "view", "seat"))


@pytest.fixture
def client(tmp_path):
    settings = Settings(data=tmp_path)
    shutil.copy(FIXTURES / "database-0001.sqlite3", settings.database_file)
    app = create_app(settings)
    engine = app.extensions["store"].engine
    migrate(engine)
    yield app.test_client()
    engine.dispose()


def totals(sheet):
    return {sheet["names"][row["player"]]: row["total"] for row in sheet["standings"]}


def test_the_first_format_opens_with_its_corrections_and_house_rules_counted(client):
    pianot, vandatta, _ = (f"{VIEWER}/games/{game['id']}" for game in client.get(VIEWER).json["games"])
    # With a bonus of 5, corrected tricks, and a penalty of 2 that was raised to 9 and taken back.
    assert totals(client.get(pianot).json) == {"Åsa": 6 + 6, "Bo": 6 - 2 + 0, "李": 5 + 5}
    # Stepped scoring, from counted hands and typed totals.
    assert totals(client.get(vandatta).json) == {"Åsa": 0 + 35, "Bo": 55 + 45, "李": 10 + 0}
    assert client.get("/e/stored-keeper-key").status_code == 200


def test_a_round_of_sealed_bids_goes_on_from_where_it_was_left(client):
    evening = client.get(SEAT).json
    asa, bo, li = (player["id"] for player in evening["players"])
    for player in (asa, li):
        draft = {"round": 1, "attempt": 0, "player": player, "value": 0}
        answer = client.post(f"{KEEPER}/games/{evening['playing']}/drafts", json=draft)
    assert answer.json["rounds"][0]["bids"] == {asa: 0, bo: 2, li: 0}
