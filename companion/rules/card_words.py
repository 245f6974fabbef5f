"""What people call the cards. Case and the marks on å, ä and ö make no difference when reading."""

from collections.abc import Mapping
from typing import NamedTuple


class Words(NamedTuple):
    """Each string is a list of words with spaces between."""

    ranks: Mapping[str, str]
    suits: Mapping[str, str]
    joiners: str
    """Words that stand between two cards."""
    fillers: str
    """Words that mean nothing here."""


SWEDISH = Words(
    ranks={
        "2": "två tvåa tvåan",
        "3": "tre trea trean",
        "4": "fyra fyran",
        "5": "fem femma femman",
        "6": "sex sexa sexan",
        "7": "sju sjua sjuan",
        "8": "åtta åttan",
        "9": "nio nia nian",
        "10": "tio tia tian",
        "J": "kn knekt knekten knäckt knäckten knäkt kneckt",
        "Q": "d dam damen drottning",
        "K": "k kung kungen",
        "A": "e ess esset äss ässet",
    },
    suits={
        "S": "s sp spader",
        "H": "h hj hjärter hjerter hjärta hjärtan",
        "D": "r ru ruter",
        "C": "k kl klöver",
    },
    joiners="och sen sedan samt",
    fillers="i en ett",
)

ENGLISH = Words(
    ranks={
        "2": "two deuce",
        "3": "three",
        "4": "four",
        "5": "five",
        "6": "six",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "10": "t ten",
        "J": "j jack knave",
        "Q": "q queen",
        "K": "k king",
        "A": "a ace",
    },
    suits={"S": "s spade spades", "H": "h heart hearts", "D": "d diamond diamonds", "C": "c club clubs"},
    joiners="and then",
    fillers="of the an",
)

SIGNS = Words(
    ranks={str(number): str(number) for number in range(2, 11)},
    suits={"S": "♠ ♤", "H": "♥ ♡ ❤", "D": "♦ ♢", "C": "♣ ♧"},
    joiners=", ; . + & /",
    fillers="",
)

VOCABULARIES = (SWEDISH, ENGLISH, SIGNS)
