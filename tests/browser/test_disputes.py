"""The referee and the rulebook, from a phone at the table."""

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
    phone.page.wait_for_selector("button.spot")
    phone.taps = 0


def open_sheet_and_wait_for_panels(phone, table):
    phone.open(table.page())
    for name in ("referee", "rulebook"):
        phone.page.wait_for_selector(f'link[href$="{name}.css"]', state="attached")
    phone.tap_on("Referee")
    phone.page.wait_for_selector("button.spot")
    phone.tap_on("Rules")
    phone.page.wait_for_selector("[role=search]")
    phone.tap_on("Sheet")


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
    assert phone.open_cells()[:2] == ["3", "5"]


def test_a_vandatta_dispute_takes_four_taps_by_the_games_house_rules_and_five_on_an_eight(phone, server):
    open_referee(phone, Table(server.client, "vandatta", ace_on_ace="never"))
    lay(phone, "AH", "AS")
    is_told(phone, "No")
    phone.sees("With the house rule “Ace on ace: any ace” it would be allowed.")
    assert phone.taps == 4
    lay(phone, "clear")
    phone.taps = 0
    lay(phone, "8D", "S", "AS")
    phone.sees("An ace may not go on an eight")
    assert phone.taps == 5


def test_a_whole_trick_is_tapped_card_after_card_and_the_trump_outlasts_it(phone):
    lay(phone.open("/referee"), "place:trump", "S", "9H", "QH", "2S", "4H")
    phone.sees("The two of spades is winning the trick")
    lay(phone, "clear")
    assert on_the_table(phone) == ["spades"]


def test_a_new_top_card_forgets_the_called_suit_and_the_answers(phone):
    lay(phone.open("/referee?game=vandatta"), "8D", "S", "5S", "answer:last_card:yes")
    is_told(phone, "It depends")
    lay(phone, "place:top", "8H")
    phone.sees("Which suit was called?")
    assert on_the_table(phone) == ["the eight of hearts", "the five of spades"]
    lay(phone, "S")
    is_told(phone, "Yes")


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
    laptop.page.wait_for_selector("button.spot")
    laptop.page.keyboard.type("kkh1")
    assert on_the_table(laptop) == ["klöver kung", "hjärter tio"]


def test_with_no_game_open_the_cards_survive_a_reload_and_house_rules_a_new_visit(phone):
    lay(phone.open("/referee?game=vandatta"), "AH", "AS")
    phone.tap("summary")
    phone.page.get_by_label("Never").check()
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


def test_with_the_server_gone_the_referee_says_so_and_answers_when_it_is_back(phone, server):
    open_sheet_and_wait_for_panels(phone, Table(server.client, "vandatta"))
    server.stop()
    phone.tap_on("Referee")
    lay(phone, "9H", "4H")
    phone.sees("The referee needs the server", ".verdict")
    server.start()
    lay(phone, "retry")
    is_told(phone, "Yes")


def test_the_rules_can_be_read_and_searched_with_the_server_gone(phone, server):
    open_sheet_and_wait_for_panels(phone, Table(server.client, "vandatta"))
    phone.context.set_offline(True)
    phone.tap_on("Rules")
    phone.tap_on("May I play an ace on an ace?")
    expect(phone.page.locator("h3", has_text="Ace on ace")).to_be_in_viewport()
    phone.page.get_by_role("searchbox").fill("sneaking")
    phone.sees("The full search needs the server.")
    phone.tap(".answers a")
    expect(phone.page.locator("h3", has_text="Sneaking out")).to_be_in_viewport()
    phone.tap_on("Sheet")
    phone.sees("Who went out?")


def test_the_best_answer_shows_as_a_question_is_typed(new_phone, server):
    phone = new_phone(locale="sv-SE").open(Table(server.client, "vandatta", lappen_penalty=1).page())
    phone.tap_on("Regler")
    phone.page.get_by_role("searchbox").press_sequentially("glomde saga lappen")
    phone.sees("Om du glömmer Lappen", ".best")
    phone.sees("I ert spel: Ett straffkort", ".best")
    phone.page.get_by_role("searchbox").fill("")
    expect(phone.page.locator(".best")).to_have_count(0)


def test_without_scripts_the_cards_are_typed(new_phone):
    phone = new_phone(java_script_enabled=False).open("/referee?game=vandatta")
    phone.page.get_by_label("On top").fill("hjärter nia")
    phone.page.get_by_label("Laid").fill("queen")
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
    assert phone.page.evaluate("document.documentElement.scrollHeight") == size[1]


@pytest.mark.parametrize(("theme", "locale"), [("light", "sv-SE"), ("dark", "en-GB")])
def test_the_referee_and_the_rulebook_have_no_axe_violation(new_phone, server, theme, locale):
    phone, found = new_phone(color_scheme=theme, locale=locale), {}

    def check(where):
        for violation in Axe().run(phone.page).response["violations"]:
            found[where, violation["id"]] = [node["html"][:150] for node in violation["nodes"][:2]]

    phone.open(Table(server.client, "vandatta").page()).tap('[data-tab="referee"]')
    for keys in (["8D"], ["S", "AS", "suit:H"], ["erase", "erase", "5S"], ["answer:last_card:yes"]):
        lay(phone, *keys)
        check(keys[0])
    phone.tap('[data-tab="rules"]')
    phone.page.get_by_role("searchbox").fill("ess på ess")
    phone.page.wait_for_selector(".best")
    check("search")
    lay(phone.open("/referee?game=vandatta"), "9H", "place:hand", "4H", "KS")
    phone.tap("summary")
    check("house rules")
    for url in ("/referee?game=pianot&trick=9h,qh", "/rules?q=pannkakor", "/rules/pianot.trumps"):
        phone.open(url)
        check(url)
    assert found == {}
