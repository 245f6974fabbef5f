import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.card_text import MAX_LENGTH, parse_cards, parse_suit
from companion.rules.card_words import ENGLISH, SIGNS, SWEDISH, VOCABULARIES
from companion.rules.cards import DECK, Card
from companion.rules.refusal import Refusal


def meant(text):
    return " ".join("|".join(map(str, reading.candidates)) for reading in parse_cards(text))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("hjärter ess", "AH"),
        ("HJÄRTER ESS", "AH"),
        ("hja\u0308rter-ess", "AH"),
        ("♥E", "AH"),
        ("♥\ufe0fE", "AH"),
        ("10 ♠\ufe0f", "10S"),
        ("klöver knäckt", "JC"),
        ("10h", "10H"),
        ("the queen of spades", "QS"),
        ("ruter 8", "8D"),
        ("ruter 8:an", "8D"),
        ("spader kn", "JS"),
        ("spaderdam", "QS"),
        ("hjarter atta", "8H"),
        ("dam i ruter", "QD"),
        ("kk", "KC"),
        ("hj", "JH"),
        ("hj 10", "10H"),
        ("h10, s4 och klöver dam", "10H 4S QC"),
        ("AH 4H 4S", "AH 4H 4S"),
        ("♥4♠4", "4H 4S"),
        ("hjärter 4 spader 4", "4H 4S"),
        ("four of hearts and four of clubs.", "4H 4C"),
        ("  ", ""),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards):
    assert meant(text) == cards


@pytest.mark.parametrize("language", [SWEDISH, ENGLISH])
def test_every_name_for_a_card_is_read_in_either_order(language):
    for card in DECK:
        for rank in language.ranks[card.rank].split():
            for suit in (language.suits[card.suit] + " " + SIGNS.suits[card.suit]).split():
                for text in (f"{suit} {rank}", f"{rank} {suit}", suit + rank):
                    (reading,) = parse_cards(text)
                    assert card in reading.candidates, text


def test_kd_is_the_king_of_diamonds_or_klover_dam():
    (reading,) = parse_cards("KD")
    assert (reading.text, reading.card) == ("KD", None)
    assert reading.candidates == (Card("K", "D"), Card("Q", "C"))


def test_a_rank_with_no_suit_could_be_any_of_four():
    assert meant("4 h5") == "4S|4H|4D|4C 5H"


def test_a_lone_rank_word_is_never_taken_for_a_whole_card():
    for words in VOCABULARIES:
        for rank, names in words.ranks.items():
            for name in names.split():
                assert meant(name) == f"{rank}S|{rank}H|{rank}D|{rank}C"


def test_a_comma_keeps_a_suit_and_a_rank_apart():
    assert [len(reading.candidates) for reading in parse_cards("hjärter, 4")] == [13, 4]


@pytest.mark.parametrize(
    ("text", "word"), [("hjärter Räv", "Räv"), ("4h, 11s", "11s"), ("joker", "joker"), ("1X", "1X")]
)
def test_an_unreadable_word_is_named(text, word):
    with pytest.raises(Refusal) as refusal:
        parse_cards(text)
    assert (refusal.value.code, refusal.value.facts) == ("unreadable-card", {"word": word})


@pytest.mark.parametrize(
    ("text", "suit"), [("Klöver", "C"), ("hearts", "H"), ("♦\ufe0f", "D"), (" s ", "S"), ("", None)]
)
def test_a_suit_is_read_alone(text, suit):
    assert parse_suit(text) == suit


@pytest.mark.parametrize("text", ["röd", "dam", "hjärter och spader"])
def test_anything_but_one_suit_is_refused(text):
    with pytest.raises(Refusal, match="unreadable-suit"):
        parse_suit(text)


def test_an_essay_is_refused():
    with pytest.raises(Refusal, match="card-text-too-long"):
        parse_cards("4h " * MAX_LENGTH)


@given(st.text() | st.text("hjkdsn108a♥\ufe0f ,:"))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(Refusal):
        assert all(reading.candidates for reading in parse_cards(text))
    with contextlib.suppress(Refusal):
        parse_suit(text)
