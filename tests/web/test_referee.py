"""The referee's verdicts and questions, as a browser with no scripts gets them."""

import pytest

from tests.support.pages import Page
from tests.support.referee import answer, ask, headline, offers, questions, vandatta
from tests.support.table import Table


def test_a_verdict_links_to_its_rule_and_names_the_origin(client):
    page = vandatta(client, top="9h", play="♠E", lang="sv")
    assert "Nej Ett ess måste följa färgen som gäller, och det är hjärter. Esset · grundregel" in page.text
    assert page.follow("Esset").url == "/rules/vandatta.ace"


def test_an_eight_on_top_asks_for_the_called_suit_and_a_new_form_forgets_it(client):
    page = vandatta(client, top="8 ruter", play="5 spader")
    assert questions(page) == ["Which suit was called?"]
    page = answer(page, "spades")
    assert (headline(page), page.html.select('[name="called"]')) == ("Yes", [])


def test_going_out_asks_about_the_call_only_then(client):
    page = vandatta(client, top="9h", play="4h")
    assert "The answer assumes that cards remain." in page.text
    page = answer(page, "Yes")
    assert (headline(page), questions(page)[1]) == ("It depends", "Did the player call “Lappen!” in time?")
    page = answer(page, "No")
    assert (headline(page), "the player draws 3 cards" in page.text) == ("No", True)


def test_a_player_left_with_one_rank_must_call_lappen(client):
    page = answer(answer(vandatta(client, top="9h", play="4h"), "No"), "Yes")
    assert "The player must call “Lappen!” now." in page.text


def test_an_answer_that_was_not_asked_for_does_not_count(client):
    assert headline(vandatta(client, top="9h", play="4h", last_card="yes", hand="4h 5s 6s")) == "Yes"


@pytest.mark.parametrize(
    ("top", "wanted"),
    [
        ({"top": "9h"}, "an eight, a nine, or a heart"),
        ({"top": "8h", "called": "s"}, "a spade (not an eight or an ace)"),
    ],
)
def test_drawing_asks_for_exactly_the_cards_that_would_fit(client, top, wanted):
    page = answer(vandatta(client, **top), "May the player draw?")
    assert questions(page)[-1] == f"Does the player hold {wanted}?"
    assert (headline(answer(page, "Yes")), headline(answer(page, "No"))) == ("No", "Yes")


def test_whose_ace_it_is_is_asked_only_when_it_matters(client):
    whose = "Did the same player just lay the ace?"
    assert whose not in questions(vandatta(client, top="ess hj", play="4h"))
    page = vandatta(client, top="ess hj", play="8c")
    assert (headline(page), questions(page)) == ("It depends", [whose])
    assert (headline(answer(page, "Yes")), headline(answer(page, "No"))) == ("No", "Yes")


def test_a_play_that_fits_on_anyones_ace_does_not_depend_on_it(client):
    assert headline(vandatta(client, top="ess hj", play="4h", hand="4h 8c 9s")) == "Yes"


@pytest.mark.parametrize("hand", ["4h 8c ks", "8c ks"])
def test_a_hand_shows_what_can_be_played_with_or_without_the_played_card_in_it(client, hand):
    page = vandatta(client, top="9h", play="4h", hand=hand)
    playable = {face["aria-label"] for face in page.html.select(".playable .face")}
    assert playable == {"the four of hearts", "the eight of clubs"}


def test_a_link_that_leads_to_no_game_has_no_referee(client):
    table = Table(client)
    assert ask(client, table.page("x" * 22)).status == 404
    assert client.get(f"{table.api('x' * 22)}/verdict").status_code == 404


def test_the_game_that_was_switched_to_is_remembered(client):
    assert "Which card was led?" in ask(client).text
    ask(client).follow("⇄ Vändåtta")
    assert "Which card is on top of the pile?" in ask(client).text


def test_pianot_names_the_winning_card_with_and_without_a_trump(client):
    trick = {"game": "pianot", "trick": "9h, hjärter dam, spader 2"}
    assert "If everyone has played, the queen of hearts takes the trick" in ask(client, **trick).text
    assert "the two of spades takes the trick" in ask(client, **trick, trump="spader").text
    assert "the queen of hearts takes the trick" in ask(client, **trick, trump="ingen").text


def test_pianot_asks_whether_the_player_holds_the_suit_led(client):
    page = ask(client, game="pianot", trick="9h", play="as")
    assert questions(page) == ["Does the player hold a heart?"]
    assert (headline(answer(page, "Yes")), headline(answer(page, "No"))) == ("No", "Yes")


def test_pianot_knows_the_open_rounds_trump_decks_and_players(client):
    table = Table(client, names="ABC", trumps=True, decks=2)
    table.enter(1, "deal", {"trump": "S"})
    assert "The two of spades is winning so far" in ask(client, table.page(), trick="9h 2s", trump="h").text
    full = ask(client, table.page(), trick="9h qh qh")
    assert "The queen of hearts takes the trick, as the first of two equal cards." in full.text
    assert "each of the 3 players" in ask(client, table.page(), trick="9h qh 2h 3h").text


def test_with_two_decks_a_twin_left_in_hand_is_not_going_out(client):
    twin = {"top": "9h", "play": "4h", "hand": "4h"}
    assert "must call “Lappen!” now" in vandatta(client, **twin, decks="2").text
    assert "going out takes" in vandatta(client, **twin).text
    assert "going out takes" in vandatta(client, **twin | {"hand": "inga"}, decks="2").text


def test_a_forgotten_call_is_caught_at_once_without_showing_the_hand(client):
    page = answer(answer(answer(vandatta(client, top="9h", play="4h"), "No"), "Yes"), "No")
    assert (headline(page), "The penalty is to draw 3 cards." in page.text) == ("Yes", True)
    assert page.html.select_one(".source a")["href"] == "/rules/vandatta.lappen-penalty"
    assert "Penalty for a forgotten “Lappen!”: one card Then it costs 1 card." in offers(page)


def test_changing_an_answer_takes_back_those_that_followed_from_it(client):
    page = vandatta(client, top="9h", play="4h", last_card="no", one_rank_left="yes", lappen_called="no")
    page = Page.open(client, page.html.select_one('[data-key="answer:last_card:yes"]')["href"])
    assert headline(page) == "It depends"


def test_a_game_with_no_referee_says_which_game_is_judged(client):
    page = ask(client, Table(client, "points").page(), game="vandatta", top="9h", play="4h")
    assert "does not know the game you are playing. This is for Vändåtta." in page.text
    assert headline(page) == "Yes"
