"""Sixteen writers at once, through two server processes on one database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.server import Server
from tests.support.table import Table

WRITERS = 16


@pytest.fixture
def race(server, database_url):
    """Runs `write(client, number)` for every writer at the same moment, and returns what they return."""
    with Server(server.data, database_url=database_url) as second, ThreadPoolExecutor(WRITERS) as pool:
        start = Barrier(WRITERS)

        def writer(write, number):
            start.wait()
            return write((server, second)[number % 2].client, number)

        yield lambda write: list(pool.map(writer, [write] * WRITERS, range(WRITERS)))


def adjust(table, client, entry_id, points, replaces=None):
    value = {table.ids["Åsa"]: points}
    entry = {"id": entry_id, "round": 1, "part": "adjust", "value": value, "replaces": replaces}
    return client.post(f"{table.api()}/entries", json=entry).status_code


def test_writers_who_each_add_to_one_number_lose_no_update(server, race):
    table = Table(server.client)
    asa = table.ids["Åsa"]

    def add_one_three_times(client, number):
        answers = Counter()
        while answers[200] < 3 and set(answers) <= {200, 409}:
            sheet = client.get(table.api()).json
            # Each writer's own mark, since two who write the very same value do not conflict.
            value = {asa: sheet["rounds"][0]["adjust"].get(asa, 0) + 1, table.ids["Bo"]: number}
            entry = {"id": f"writer-{number}-{answers[200]}", "round": 1, "part": "adjust", "value": value}
            entry["replaces"] = sheet["slots"].get("1/adjust")
            answers[client.post(f"{table.api()}/entries", json=entry).status_code] += 1
        return answers

    assert set(sum(race(add_one_three_times), Counter())) == {200, 409}
    assert table.totals["Åsa"] == 3 * WRITERS


def test_one_of_those_who_disagree_wins_and_a_retry_counts_once(server, race):
    table = Table(server.client)
    answers = race(lambda client, number: adjust(table, client, f"writer-{number}", number + 1))
    assert Counter(answers) == {200: 1, 409: WRITERS - 1}
    assert table.totals["Åsa"] == answers.index(200) + 1

    before = table.sheet
    answers = race(lambda client, _: adjust(table, client, "the-same-entry", 99, before["slots"]["1/adjust"]))
    assert (set(answers), table.sheet["revision"]) == ({200}, before["revision"] + 1)


def test_sixteen_tables_play_at_once(race):
    def play(client, number):
        table = Table(client, names=("Åsa", "Bo"), first_cards=5, bonus=number)
        for cards in range(5, 0, -1):
            table.play((cards, 1), (cards, 0))
        return table.totals

    assert race(play) == [{"Åsa": 15 + 5 * bonus, "Bo": 0} for bonus in range(WRITERS)]
