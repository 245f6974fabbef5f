"""The referee, from a phone at the table."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.table import Table

VERDICTS = "**/verdict?*"


def lay(phone, *cards):
    """Each is a card, a suit alone, or the name of a key."""
    for card in cards:
        halves = [f"suit:{card[-1]}", *([f"rank:{card[:-1]}"] if card[:-1] else [])]
        for key in halves if card.isupper() else [card]:
            phone.tap(f'.referee [data-key="{key}"]')
    expect(phone.page.locator(".verdict[aria-busy]")).to_have_count(0)


def is_told(phone, headline):
    expect(phone.page.locator(".verdict:not([aria-busy]) h2")).to_contain_text(headline)


def on_the_table(phone):
    return phone.page.locator(".laid [role=img]").evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def open_referee(phone, table):
    phone.open(table.page()).tap_on("Referee")
    phone.page.wait_for_selector(".spot button")
    phone.taps = 0


def held_in(phone, place):
    cards = phone.page.get_by_role("group", name=place).get_by_role("img")
    return cards.evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def visit_the_sheet(phone):
    phone.tap('[data-tab="sheet"]')
    phone.page.wait_for_selector("#pad [data-key]")
    phone.tap('[data-tab="referee"]')
    phone.page.wait_for_selector(".spot button")


def test_a_pianot_dispute_takes_five_taps_and_half_entered_bids_are_still_there(phone, server):
    phone.open(Table(server.client).page()).numbers(3, 5)
    phone.tap_on("Referee")
    phone.taps = 0
    lay(phone, "9H", "AS")
    is_told(phone, "It depends")
    phone.sees("Does the player hold a heart?")
    lay(phone, "answer:holds_suit:yes")
    is_told(phone, "No")
    assert phone.taps == 5
    phone.tap_on("Following suit")
    expect(phone.page.locator("h1:visible")).to_have_text("Following suit")
    phone.page.go_back()
    is_told(phone, "No")
    phone.tap_on("Sheet")
    expect(phone.page.locator("tbody.open .box.filled")).to_have_text(["3", "5"])


def test_a_vandatta_dispute_takes_four_taps_by_the_games_house_rules_and_five_on_an_eight(phone, server):
    open_referee(phone, Table(server.client, "vandatta", ace_on_ace="never"))
    lay(phone, "AH", "AS")
    is_told(phone, "No")
    assert phone.taps == 4
    lay(phone, "clear")
    phone.taps = 0
    lay(phone, "8D", "S", "AS")
    phone.sees("An ace may not go on an eight")
    assert phone.taps == 5


def test_pianot_disputes_in_a_row_each_stand_alone(phone, server):
    table = Table(server.client, names="XYZ", trumps=True)
    table.enter(1, "deal", {"trump": "S"})
    open_referee(phone, table)
    lay(phone, "AD", "2S", "answer:holds_suit:yes")
    is_told(phone, "No")
    lay(phone, "4D")
    phone.sees("The ace of diamonds is winning so far")
    assert on_the_table(phone) == ["the ace of diamonds", "the four of diamonds", "spades"]

    # The second player's hand has a diamond, but that says nothing about the third's.
    lay(phone, "place:hand", "9D", "next", "3S")
    is_told(phone, "It depends")
    lay(phone, "answer:holds_suit:no")
    phone.sees("The three of spades takes the trick, as the highest trump.")

    lay(phone, "KH", "QH")
    assert on_the_table(phone) == ["the king of hearts", "the queen of hearts", "spades"]

    table.enter(1, "deal", {"trump": "C"})
    visit_the_sheet(phone)
    expect(phone.page.locator(".laid [role=img]")).to_have_attribute("aria-label", "clubs")


def test_a_refused_card_is_replaced_also_when_the_verdict_is_slow(phone):
    lay(phone.open("/referee?game=pianot"), "AD", "2S")
    held = []
    phone.page.route(VERDICTS, lambda route: held.append(route), times=1)
    with phone.page.expect_request(VERDICTS):
        phone.press("answer:holds_suit:yes", "suit:D", "rank:4")
    held[0].continue_()
    is_told(phone, "Yes")
    assert on_the_table(phone) == ["the ace of diamonds", "the four of diamonds"]


def test_vandatta_disputes_in_a_row_each_stand_alone(phone, server):
    open_referee(phone, Table(server.client, "vandatta", names="ABCDEF", eight_last_resort=True))
    lay(phone, "9H", "4S")
    is_told(phone, "No")
    lay(phone, "place:play:0", "4H")
    is_told(phone, "Yes")
    lay(phone, "place:hand", "4H")
    phone.sees("The player must call “Lappen!” now.")

    visit_the_sheet(phone)
    assert on_the_table(phone) == []
    lay(phone, "KD", "8C")
    phone.tap('[data-key^="answer:other_card_fits:no"]')
    lay(phone, "place:call", "S")
    phone.sees("The turn passes, with spades in force.")

    phone.page.reload()
    phone.sees("The turn passes, with spades in force.")
    assert on_the_table(phone) == ["the king of diamonds", "the eight of clubs", "spades"]
    visit_the_sheet(phone)
    assert on_the_table(phone) == []


def test_a_card_that_is_laid_leaves_the_hand_and_one_that_is_taken_back_returns(phone):
    lay(phone.open("/referee?game=vandatta"), "9H", "4S", "place:hand", "KH", "place:play:0", "KH")
    assert held_in(phone, "Left in hand") == ["the four of spades"]
    lay(phone, "place:top", "4D")
    assert held_in(phone, "Left in hand") == []


def test_the_keeper_adopts_a_house_rule_with_one_tap_and_the_dispute_goes_on(phone, server):
    table = Table(server.client, "vandatta")
    open_referee(phone, table)
    lay(phone, "9H", "AS")
    is_told(phone, "No")
    phone.tap_on("Do you play it differently?")
    phone.tap_on("That is how we play")
    is_told(phone, "Yes")
    phone.sees("From now on: An ace goes on any suit: yes")
    assert table.sheet["house_rules"]["ace_anywhere"] is True
    visit_the_sheet(phone)
    lay(phone, "2C", "AD")
    is_told(phone, "Yes")


def test_with_no_game_open_an_adopted_rule_becomes_the_pages_setting(phone):
    lay(phone.open("/referee?game=vandatta"), "8D", "S", "8C")
    phone.tap(".offers summary")
    lay(phone, "adopt:eight_on_eight:True")
    is_told(phone, "Yes")
    lay(phone.open("/").open("/referee?game=vandatta"), "8H", "C", "8S")
    is_told(phone, "Yes")


def test_a_setting_kept_in_the_phone_gives_way_when_the_group_has_played_by_other_rules(phone):
    lay(phone.open("/referee?game=vandatta"), "8D", "S", "8C")
    phone.tap(".offers summary")
    lay(phone, "adopt:eight_on_eight:True")
    is_told(phone, "Yes")
    phone.open("/").start("Vändåtta", ["Åsa", "Bo"])
    lay(phone.open("/referee?game=vandatta"), "8H", "C", "8S")
    is_told(phone, "No")


def test_a_whole_trick_is_tapped_card_after_card_and_the_trump_outlasts_it(phone):
    lay(phone.open("/referee"), "place:trump", "S", "9H", "QH", "2S", "4H")
    phone.sees("the two of spades takes the trick")
    lay(phone, "clear")
    assert on_the_table(phone) == ["spades"]


def test_a_new_top_card_forgets_the_called_suit_and_the_answers_and_begins_a_new_move(phone):
    lay(phone.open("/referee?game=vandatta"), "8D", "S", "5S", "answer:last_card:yes")
    is_told(phone, "It depends")
    lay(phone, "place:top", "8H")
    phone.sees("Which suit was called?")
    assert on_the_table(phone) == ["the eight of hearts", "the five of spades"]
    lay(phone, "S")
    is_told(phone, "Yes")
    lay(phone, "9S", "9H")
    assert held_in(phone, "The player lays") == ["the nine of spades", "the nine of hearts"]


def test_a_card_goes_in_rank_first_too_and_erase_steps_back(phone):
    lay(phone.open("/referee?game=vandatta"), "rank:9", "suit:H", "4H", "4S", "suit:C", "erase")
    assert len(on_the_table(phone)) == 3
    lay(phone, "erase", "erase", "erase", "KC")
    assert on_the_table(phone) == ["the king of clubs"]


def test_a_hand_shows_which_cards_can_be_played(phone):
    lay(phone.open("/referee?game=vandatta"), "9H", "place:hand", "9C", "KS", "AS", "8D")
    expect(phone.page.locator(".playable .face b")).to_have_text(["9", "8"])


def test_cards_can_be_laid_from_a_keyboard(new_phone):
    laptop = new_phone(size=(1280, 800), locale="sv-SE").open("/referee?game=vandatta")
    laptop.page.wait_for_selector(".spot button")
    laptop.page.keyboard.type("kkh1")
    assert on_the_table(laptop) == ["klöver kung", "hjärter tio"]


def test_with_no_game_open_the_cards_survive_a_reload_and_house_rules_a_new_visit(phone):
    lay(phone.open("/referee?game=vandatta"), "AH", "AS")
    phone.tap(".settings summary")
    phone.page.get_by_label("Never", exact=True).check()
    is_told(phone, "No")
    phone.page.reload()
    is_told(phone, "No")
    lay(phone.open("/referee"), "AH", "AS")
    is_told(phone, "No")


def test_a_slow_answer_never_replaces_a_newer_one(phone):
    lay(phone.open("/referee?game=vandatta"), "9H")
    held = []
    phone.page.route(VERDICTS, lambda route: held.append(route), times=1)
    with phone.page.expect_request(VERDICTS) as slow:
        phone.press("suit:H", "rank:4")
    lay(phone, "5H")
    is_told(phone, "No")
    held[0].fulfill(json={"html": "<h2>Too late</h2>"})
    assert slow.value.response() is None
    is_told(phone, "No")


def test_with_no_connection_the_referee_says_so_and_answers_when_it_is_back(phone, server):
    open_referee(phone, Table(server.client, "vandatta"))
    phone.context.set_offline(True)
    lay(phone, "9H", "4H")
    phone.sees("The referee needs a connection", ".verdict")
    phone.context.set_offline(False)
    is_told(phone, "Yes")


def test_without_scripts_the_cards_are_typed(new_phone):
    phone = new_phone(java_script_enabled=False).open("/referee?game=vandatta")
    phone.page.get_by_label("Top card").fill("hjärter nia")
    phone.page.get_by_label("The player lays").fill("queen")
    phone.tap_on("Ask the referee")
    phone.page.get_by_role("link", name="the queen of hearts").tap()
    is_told(phone, "Yes")


@pytest.mark.parametrize("size", [(390, 844), (320, 568), (844, 390)], ids=str)
def test_a_verdict_its_question_and_the_pad_are_in_view_without_scrolling(new_phone, size):
    phone = new_phone(size=size, locale="sv-SE").open("/referee?game=vandatta")
    lay(phone, "9H", "AH", "4H")
    is_told(phone, "Ja")
    for part in phone.page.locator(".spot, .ruling, .question, .key, .tabs a").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    clipped = (
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
    )
    assert phone.page.locator(".referee :is(.key, .caption, .paper)").evaluate_all(clipped) == []
    assert phone.page.evaluate("document.documentElement.scrollHeight") == size[1]


@pytest.mark.parametrize(("theme", "locale"), [("light", "sv-SE"), ("dark", "en-GB")])
def test_the_referee_has_no_axe_violation(new_phone, server, theme, locale):
    phone, found = new_phone(color_scheme=theme, locale=locale), {}

    def check(where):
        for violation in Axe().run(phone.page).response["violations"]:
            found[where, violation["id"]] = [node["html"][:150] for node in violation["nodes"][:2]]

    phone.open(f"{Table(server.client, 'vandatta').page()}/referee")
    lay(phone, "8D", "S", "8S", "suit:H")
    phone.tap(".offers summary")
    check("refused, with an offer")
    lay(phone.open("/referee?game=vandatta"), "9H", "4H", "place:hand", "KS", "answer:lappen_called:yes")
    phone.tap(".settings summary")
    check("allowed, with the settings")
    lay(phone.open(f"{Table(server.client, 'points').page()}/referee?game=pianot"), "9H", "AS")
    check("in doubt")
    assert found == {}
