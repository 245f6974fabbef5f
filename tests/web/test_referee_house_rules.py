"""The house rules that the referee judges by, and adopting another in mid-dispute."""

import pytest

from tests.support.pages import Page
from tests.support.referee import answer, ask, headline, offers, questions, vandatta
from tests.support.table import Table


def adopt(page, key):
    form = page.html.select_one(f'[data-key="adopt:{key}"]').find_parent("form")
    fields = {field["name"]: field["value"] for field in form.select("input")}
    return page.client.post(form["action"], data=fields)


def test_with_no_game_open_house_rules_and_decks_can_be_chosen(client):
    chain = {"top": "9h", "play": "ah as"}
    page = vandatta(client, **chain)
    assert "Ace on ace: never Then it is not allowed." in offers(page)
    assert (
        headline(Page.open(client, page.html.select_one('[data-key="adopt:ace_on_ace:never"]')["href"]))
        == "No"
    )
    assert headline(vandatta(client, top="9h", play="9h", decks="2")) == "Yes"


def test_an_open_game_decides_house_rules_and_decks_under_any_key(client):
    table = Table(client, "vandatta", names="ABCDEF", ace_on_ace="never")
    for key in (table.key, table.view_key):
        assert headline(ask(client, table.page(key), top="9h", play="ah as", ace_on_ace="any")) == "No"
        assert headline(ask(client, table.page(key), top="9h", play="9h")) == "Yes"
    assert table.key not in str(client.get(f"{table.page(table.view_key)}/referee?top=9h&play=4h").data)


def test_an_offer_names_the_doubt_that_the_other_table_would_have(client):
    page = vandatta(client, top="9h", play="4h 4s", hand="none", sneak_out="True")
    assert offers(page) == ["Sneaking out: no Then it depends on whether “Lappen!” was called."]


def test_the_keeper_adopts_a_house_rule_once_and_the_rest_of_the_game_stands(client):
    table = Table(client, "vandatta", rounds=7)
    page = ask(client, table.page(), top="9h", play="as")
    table.enter(0, "house_rules", {"sneak_out": True})
    revision = table.sheet["revision"]
    for _ in range(2):
        response = adopt(page, "ace_anywhere:True")
        assert headline(Page.open(client, response.location)) == "Yes"
    assert table.sheet["revision"] == revision + 1
    assert (
        table.sheet["house_rules"].items() >= {"ace_anywhere": True, "sneak_out": True, "rounds": 7}.items()
    )


def test_undo_takes_an_adopted_rule_back(client):
    table = Table(client, "vandatta")
    adopt(ask(client, table.page(), top="9h", play="as"), "ace_anywhere:True")
    client.post(f"{table.page()}/undo", data={"undoes": table.sheet["undo"][-1]["id"]})
    assert headline(ask(client, table.page(), top="9h", play="as")) == "No"


def test_adopting_a_rule_asks_again_where_other_cards_now_fit(client):
    table = Table(client, "vandatta")
    page = answer(ask(client, table.page(), top="9h", draw="yes"), "No")
    page = Page.open(client, adopt(page, "ace_anywhere:True").location)
    assert (headline(page), "an ace" in questions(page)[0]) == ("It depends", True)


@pytest.mark.parametrize("move", [{"draw": "yes"}, {"play": "8c"}])
def test_an_answer_about_what_fits_lasts_until_another_phone_makes_other_cards_fit(client, move):
    table = Table(client, "vandatta", eight_last_resort=True)
    answered = answer(ask(client, table.page(), top="9h", **move), "No").url
    table.enter(0, "house_rules", {"sneak_out": True})
    assert headline(Page.open(client, answered)) == "Yes"
    table.enter(0, "house_rules", {"ace_anywhere": True})
    page = Page.open(client, answered)
    assert (headline(page), "an ace" in questions(page)[0]) == ("It depends", True)
    assert headline(answer(page, "Yes")) == "No"


def test_a_watcher_sees_the_other_rule_but_cannot_adopt_it(client):
    table = Table(client, "vandatta")
    page = ask(client, table.page(table.view_key), top="9h", play="as")
    assert (len(offers(page)), page.html.select(".offers .button")) == (1, [])
    rule = {"house_rule": "ace_anywhere", "value": "True"}
    assert client.post(f"{table.page(table.view_key)}/referee", data=rule).status_code == 403


@pytest.mark.parametrize(
    "rule", [{}, {"house_rule": "scoring", "value": "wins"}, {"house_rule": "sneak_out"}]
)
def test_only_a_rule_of_play_can_be_adopted(client, rule):
    assert client.post(f"{Table(client, 'vandatta').page()}/referee", data=rule).status_code == 400
