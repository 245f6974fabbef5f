"""With no game open, the referee and the rulebook go by the group's latest game."""

from urllib.parse import urlencode

import pytest

from tests.support.groups import Group
from tests.support.pages import Page

EIGHT_ON_EIGHT = "/referee?game=vandatta&top=8H&called=H&play=8S"


@pytest.fixture
def evening(client):
    group = Group(client)
    client.get(f"/g/{group.key}")
    evening = group.evening("Åsa", "Bo")
    evening.start("vandatta", scoring="stepped", eight_on_eight=True)
    evening.start("pianot")
    return evening


def verdict(client, address):
    return Page.open(client, address).html.select_one(".verdict").get_text(" ", strip=True).lstrip("✓✕ ")


def best_answer(client, **asked):
    return Page.open(client, f"/rules?{urlencode(asked)}").html.select_one(".best .answer").get_text()


def test_the_referee_judges_by_the_latest_game_of_its_kind(app, client, evening):
    assert verdict(client, EIGHT_ON_EIGHT).startswith("Yes")
    assert verdict(app.test_client(), EIGHT_ON_EIGHT).startswith("No")

    evening.start("vandatta")
    assert verdict(client, EIGHT_ON_EIGHT).startswith("No")


def test_a_setting_on_the_referees_page_overrules_the_latest_game(client, evening):
    assert verdict(client, f"{EIGHT_ON_EIGHT}&eight_on_eight=False").startswith("No")


@pytest.mark.parametrize("chosen", [{}, {"game": "vandatta"}, {"game": "pianot"}])
def test_the_rulebook_answers_as_the_group_plays_whichever_book_is_open(app, client, evening, chosen):
    question = "how many points is an eight left in hand worth in Vändåtta"
    assert best_answer(client, q=question, **chosen).startswith("An eight counts 25")
    assert "25" not in best_answer(app.test_client(), q=question, **chosen)


def test_an_answer_that_follows_a_house_rule_says_whose_it_is(client, evening):
    assert best_answer(client, q="may an eight go on an eight", game="vandatta").endswith("as you play")


def test_the_json_routes_answer_every_browser_alike(app, client, evening):
    address = "/api/rules?game=vandatta&q=points"
    assert client.get(address).json == app.test_client().get(address).json
