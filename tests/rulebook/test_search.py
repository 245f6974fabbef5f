import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.search import ask, sample_wordings, wordings
from companion.rulebook import book, games, languages, search

# Unseen questions that matched a sample word for word on the day they were written.
SAME_BY_CHANCE = 22


def first(query, game=None, language="sv"):
    found = search(query, language, game)
    return found[0].id if found else None


def test_every_acceptance_question_finds_its_rule():
    assert [outcome.question for outcome in ask("acceptance") if not outcome.right_within(1)] == []


def test_nine_in_ten_tuning_questions_find_their_rule():
    outcomes = ask("tuning")
    assert sum(outcome.right_within(1) for outcome in outcomes) >= 0.9 * len(outcomes)


def test_no_unseen_question_has_been_pasted_among_the_samples():
    samples = sample_wordings()
    assert sum(wording in samples for wording in wordings("unseen")) <= SAME_BY_CHANCE


@pytest.mark.parametrize("game", games())
@pytest.mark.parametrize("language", languages())
def test_a_common_dispute_finds_its_own_rule(game, language):
    for dispute in book(game, language).disputes:
        assert first(dispute.question, game) == dispute.rule.id


@pytest.mark.parametrize("typed", ["SMYGUTGÅNG", "smygutgang", "smygutgångar", "smyguttgång", "smygu"])
def test_a_word_may_be_shouted_unaccented_inflected_misspelt_or_half_typed(typed):
    assert first(typed) == "vandatta.sneak-out"


@pytest.mark.parametrize("eight", ["åtta", "8a", "8:an", "8"])
def test_word_order_tells_ace_on_eight_from_eight_on_ace(eight):
    assert first(f"ess på {eight}") == "vandatta.after-eight"
    assert first(f"{eight} på ess") == "vandatta.eight-on-ace"


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        ("åtta efter ess", "eight-on-ace"),
        ("ess och sedan åtta", "eight-on-ace"),
        ("ace of clubs, then the eight of hearts", "eight-on-ace"),
        ("ruter ess efter klöver åtta", "after-eight"),
        ("ace of clubs then ace of diamonds", "ace-on-ace"),
    ],
)
def test_cards_are_told_in_the_order_of_play_unless_a_word_turns_it(query, rule):
    assert first(query) == f"vandatta.{rule}"


def test_three_numbers_in_a_row_are_a_run():
    assert first("får jag lägga 9 10 11", "vandatta") == "vandatta.sets"


def test_a_question_in_one_language_is_answered_in_the_other():
    assert search("vad är trumf", "en")[0].title == "Trumps"


def test_a_game_named_in_the_question_counts():
    assert first("vem börjar i vänd8") == "vandatta.turn-order"
    assert first("vem börjar i pianot") == "pianot.first-lead"


def test_a_name_alone_finds_the_overview():
    assert first("vändåtta") == "vandatta.overview"


def test_a_given_game_keeps_the_other_out():
    assert {rule.game for rule in search("poäng i vändåtta", "sv", "pianot")} == {"pianot"}


def test_a_players_name_does_no_harm():
    assert first("Torbjörn glömde lappen") == "vandatta.lappen-penalty"


@pytest.mark.parametrize("query", ["", "  ", "?!", "vem är statsminister", "how many cards in poker"])
def test_something_else_altogether_finds_nothing(query):
    assert search(query, "sv") == ()


@settings(deadline=None)
@given(st.text(max_size=200) | st.text("åtesp 8#:'♥", max_size=200))
def test_any_text_gives_a_short_list_without_repeats(query):
    ids = [rule.id for rule in search(query, "en")]
    assert len(set(ids)) == len(ids) <= 5
